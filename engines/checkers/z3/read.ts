/** Turns Z3's replies into evidence. Each check is one claim, which holds if it is unsat, or sat for Horn clauses. */
import type { Counterexample, Evidence, Gap, Problem } from '../../evidence.js';
import { abnormalEnd, opening, outOfMemory, unrecognised } from '../../kit/endings.js';
import { locationOf, type SourceFile } from '../../kit/source.js';
import { isCheck, type ScriptCommand } from '../../languages/smt/command.js';
import { buildsOn, type Check } from '../../languages/smt/scopes.js';
import type { Script } from '../../languages/smt/script.js';
import { traceOfModel } from './model.js';
import { contradictionUnder, type PremiseChecks } from './premises.js';
import { answerOf, type Reply } from './protocol.js';
import { complaintIn, reasonUnknownIn, type Conversation } from './solver.js';

/** These print what the script tells them to, which may be any word. */
const FREE_SPEAKERS = new Set(['echo', 'simplify', 'display', 'eval']);
const SILENT = /^(assert|declare-|define-|push|pop)/;
const MEMORY = /out of memory|memout|\bOOM\b/;

type Outcome = 'proved' | 'refuted' | 'unknown';

interface Claim extends Check {
  name: string;
  reply: Reply | undefined;
}

export function evidenceOf(
  file: SourceFile,
  script: Script,
  premises: PremiseChecks,
  conversation: Conversation,
): Evidence {
  const { version, run, complete } = conversation;
  const replies = new Map(conversation.replies.map((reply) => [reply.index, reply]));
  const claims: Claim[] = [];
  let exhausted = run.stoppedBy === 'memory';
  for (const [index, command] of script.commands.entries()) {
    const reply = replies.get(index);
    if (reply?.failed && MEMORY.test(complaintIn(reply)) && isCheck(command)) exhausted = true;
    const fault = reply && !exhausted && faultIn(command, reply, claims.at(-1));
    if (fault) return { version, fault: { ...fault, location: locationOf(file, command.offset) } };
    const check = script.checks[claims.length];
    if (check?.command === command) claims.push({ ...check, name: `claim ${claims.length + 1}`, reply });
  }

  const ending = (outcome: Outcome): Claim[] => claims.filter((claim) => outcomeOf(claim) === outcome);
  const refuted = ending('refuted').map((claim) => counterexampleOf(claim, file, script));
  const inherited = inheritedProofs(claims, file);
  const unsat = ending('proved').filter((claim) => !inherited.has(claim));
  const contradictions = unsat.map((claim) => contradictionUnder(claim, premises, replies, file));
  const proved = new Set(unsat.filter((_, at) => !contradictions[at]?.gaps));
  const finished = complete && claims.every(({ reply }) => reply && answerOf(reply));
  const cutShort: Evidence | undefined = exhausted
    ? { gaps: [outOfMemory('Z3 has 2 GiB here: split the claim.')] }
    : (abnormalEnd('Z3', run) ?? (finished ? undefined : { failure: unrecognised('Z3 left a check unanswered', run) }));
  return {
    version,
    proof: true,
    finished,
    properties: claims.map((claim) => ({
      name: claim.name,
      holds: proved.has(claim),
      trace: refuted.find(({ violated }) => violated[0] === claim.name)?.trace ?? undefined,
    })),
    counterexample: refuted[0] && { ...refuted[0], violated: refuted.flatMap(({ violated }) => violated) },
    failure: cutShort?.failure,
    vacuity: { otherSigns: contradictions.flatMap(({ vacuity }) => vacuity?.otherSigns ?? []) },
    gaps: [
      ...ending('unknown').map((claim) => gapOf(claim, file)),
      ...inherited.values(),
      ...contradictions.flatMap(({ gaps = [] }) => gaps),
      ...script.unchecked.slice(0, 1).map((assertion) => neverChecked(assertion, file)),
      ...(cutShort?.gaps ?? []),
    ],
  };
}

function outcomeOf({ reply, horn }: Claim): Outcome | undefined {
  const answer = reply && answerOf(reply);
  if (answer === undefined || answer === 'unknown') return answer;
  return answer === (horn ? 'sat' : 'unsat') ? 'proved' : 'refuted';
}

/** The claims that are unsat while an earlier negated claim, which was not satisfied, still stands. */
function inheritedProofs(claims: Claim[], file: SourceFile): Map<Claim, Gap> {
  const gaps = new Map<Claim, Gap>();
  const spent: Claim[] = [];
  for (const claim of claims.filter((each) => !each.horn && outcomeOf(each) !== 'refuted')) {
    const earlier = spent.find((each) => buildsOn(claim, each));
    if (!earlier) spent.push(claim);
    else if (outcomeOf(claim) === 'proved') {
      gaps.set(claim, {
        reason: 'property-skipped',
        message: `${claim.name} proves nothing, as the negation of ${earlier.name} is still asserted`,
        advice: 'Put (push) before each negated claim, and (pop) after its check.',
        location: locationOf(file, claim.command.offset),
      });
    }
  }
  return gaps;
}

function neverChecked({ offset }: ScriptCommand, file: SourceFile): Gap {
  const location = locationOf(file, offset);
  return {
    reason: 'property-skipped',
    message: `the assertion on line ${location.line} is never checked`,
    advice: 'Put (check-sat) after it, before any pop or reset, or remove it.',
    location,
  };
}

function faultIn(command: ScriptCommand, reply: Reply, latest: Claim | undefined): Problem | undefined {
  const { name } = command;
  if (reply.failed) {
    const complaint = complaintIn(reply);
    const noModel = complaint === 'model is not available' && latest?.reply && answerOf(latest.reply) !== 'sat';
    if (noModel && name === 'get-model') return undefined;
    const advice = noModel ? `Remove the ${name}: rsm shows the model whenever there is one.` : undefined;
    return { reason: isCheck(command) ? 'evaluation-error' : 'parse-error', message: `${name}: ${complaint}`, advice };
  }
  if (reply.text.startsWith('unsupported\n') && !FREE_SPEAKERS.has(name)) {
    return { reason: 'parse-error', message: `Z3 does not support ${opening(command.text).split('\n', 1).join()}` };
  }
  if (SILENT.test(name) || (isCheck(command) && !answerOf(reply))) {
    return { reason: 'output-unrecognised', message: `${name} got an unexpected reply`, output: opening(reply.text) };
  }
  return undefined;
}

function counterexampleOf({ name, command, reply, horn }: Claim, file: SourceFile, { macros }: Script): Counterexample {
  const model = reply?.after[0];
  return {
    reason: 'claim-refuted',
    message: horn ? 'the Horn clauses reach a state that they rule out' : 'its negation is satisfiable',
    violated: [name],
    trace: model ? traceOfModel(model, macros) : null,
    location: locationOf(file, command.offset),
  };
}

function gapOf({ name, command, reply }: Claim, file: SourceFile): Gap {
  const why = reply ? reasonUnknownIn(reply) : '';
  const limited = /^(timeout|canceled|max\. resource)/.test(why);
  return {
    reason: limited ? 'timeout' : 'solver-unknown',
    message: `Z3 answered unknown for ${name} (${why})`,
    advice: limited
      ? "Raise or remove the script's own :timeout or :rlimit."
      : 'State the claim in a fragment that Z3 decides, such as linear arithmetic or bit-vectors.',
    location: locationOf(file, command.offset),
  };
}
