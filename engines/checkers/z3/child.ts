/** The Z3 process: requests on stdin, a message a line on stdout. It is a process so that it can be killed. */
import { once } from 'node:events';
import { json } from 'node:stream/consumers';
import z3 from 'z3-solver';
import { answerOf, type Message, type Reply, type Request } from './protocol.js';

/** The Emscripten module's internals, which is why the package's version is exact. */
interface Internals {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  async_call(start: () => void): Promise<string>;
  _Z3_eval_smtlib2_string(context: unknown, pointer: number): number;
  _async_Z3_eval_smtlib2_string(context: unknown, pointer: number): void;
}

const LONGEST_REPLY = 2 ** 18;
/** These neither solve nor recurse far, so they can do without a thread, which costs 2 ms a call. */
const QUICK = /^\((declare-const|declare-fun|define-fun|assert|get-info)\s[^]{0,2000}$/;
/** In Z3's own units of work, which unlike time are the same on every machine. This much takes about 0.1 s. */
const LEAST_WORK_ON_PREMISES = 30_000;
const LARGEST_RLIMIT = 2 ** 32 - 1;

const loaded = await z3.init();
const { Z3 } = loaded;
const internals = loaded.em as Internals;
const context = Z3.mk_context(Z3.mk_config());
await send({ version: Z3.get_full_version().replace(/^Z3 /, '') });

/** The work that each check took, by its index, if it was unsat. */
const workOnProof = new Map<number, number>();

for (const [index, request] of ((await json(process.stdin)) as Request[]).entries()) {
  if (request.premisesOfChecks) {
    const proofs = request.premisesOfChecks.flatMap((check) => workOnProof.get(check) ?? []);
    if (proofs.length === 0) continue;
    const limit = LEAST_WORK_ON_PREMISES + 2 * proofs.reduce((most, work) => Math.max(most, work));
    await evaluate(`(set-option :rlimit ${Math.min(limit, LARGEST_RLIMIT)})`);
  }
  const workBefore = request.after ? await workSoFar() : 0;
  const reply: Reply = { index, ...(await evaluate(request.text)), after: [] };
  const answer = answerOf(reply);
  if (request.after && answer === 'unsat') workOnProof.set(index, Math.max(0, (await workSoFar()) - workBefore));
  for (const text of answer && answer !== 'unsat' ? (request.after?.[answer] ?? []) : []) {
    const more = await evaluate(text);
    reply.after.push(more.failed ? null : more.text);
  }
  if (reply.failed || request.after || !/^(success\n)?$/.test(reply.text)) await send(reply);
}
await send({ done: true });

/** The package's own string call hands the solver's thread a stack frame that has been released, so this uses the heap. */
async function evaluate(command: string): Promise<Pick<Reply, 'text' | 'failed'>> {
  const bytes = Buffer.from(`${command}\0`);
  const pointer = internals._malloc(bytes.length);
  internals.HEAPU8.set(bytes, pointer);
  const text = QUICK.test(command)
    ? internals.UTF8ToString(internals._Z3_eval_smtlib2_string(context, pointer))
    : await internals.async_call(() => internals._async_Z3_eval_smtlib2_string(context, pointer));
  internals._free(pointer);
  return { text: text.slice(0, LONGEST_REPLY), failed: Z3.get_error_code(context) !== z3.Z3_error_code.Z3_OK };
}

async function workSoFar(): Promise<number> {
  return Number(/\d+/.exec((await evaluate('(get-info :rlimit)')).text)?.[0] ?? 0);
}

async function send(message: Message): Promise<void> {
  if (!process.stdout.write(`${JSON.stringify(message)}\n`)) await once(process.stdout, 'drain');
}
