/** Talks to the program under test, in this process or in one of its own. Whatever it does wrong is a Refusal. */
import { PassThrough } from 'node:stream';
import { split } from 'shlex';
import { Refusal, type Problem } from '../../engines/evidence.js';
import type { Run } from '../../engines/host.js';
import { isObject } from '../../engines/kit/json.js';
import { clipped } from '../../engines/kit/text.js';
import { Family } from '../run/family.js';
import { runProcess, type Supervision } from '../run/process.js';
import { Lines, LONGEST_LINE, parseLine } from './lines.js';
import type { Driver, Fields, Step } from './types.js';

export type Request = { op: 'reset'; state: Fields } | ({ op: 'step' } & Step);

export interface Connection {
  /** Gives the reply as JSON data. */
  send(request: Request): Promise<unknown>;
  /** Ends a program of its own. The next request starts it again. */
  close(): Promise<Parting>;
}

/** The program threw, died or gave no proper reply, at the request that it was last sent. */
export class Breakdown extends Refusal {
  constructor(message: string, details?: Pick<Problem, 'advice' | 'output'>) {
    super('driver-failed', message, details);
  }
}

interface Parting {
  stderr?: string;
  /** It wrote more lines than it was asked for, so any reply may have been taken for another. */
  fault?: Problem;
  /** It failed as its input ended. */
  death?: Problem;
}

const UNASKED = 'wrote a line that nothing had asked for';
/** How long a program may take to end once its input has. */
const PARTING_MS = 2000;
/** How JavaScript, Python, the JVM, Ruby, Go and Rust announce what nobody caught. */
const UNCAUGHT =
  /^(?:Exception in thread "[^"]*" |Unhandled exception\. )?[\w.$]*(?:Error|Exception)\b.*|^.*\(\w*Error\)$|^panic: .*|(?<=panicked at .*\n).+/gm;
const SEARCHED_CHARACTERS = 16_000;
const LONGEST_QUOTE = 200;

export function connect(driver: Driver | string, supervision: Supervision, cwd?: string): Connection {
  if (typeof driver !== 'string') return inProcess(driver);
  const words = wordsOf(driver);
  let program: Program | undefined;
  return {
    send: (request) => (program ??= new Program(words, supervision, cwd)).send(request),
    close() {
      const parting = program?.close() ?? Promise.resolve({});
      program = undefined;
      return parting;
    },
  };
}

function wordsOf(command: string): [string, ...string[]] {
  try {
    const [program, ...args] = split(command);
    if (program) return [program, ...args];
  } catch (error) {
    throw new Refusal('bad-usage', `--driver cannot be split into words: ${(error as Error).message}`);
  }
  throw new Refusal('bad-usage', '--driver takes a command');
}

function inProcess(driver: Driver): Connection {
  return {
    async send(request) {
      try {
        const reply: unknown = await (request.op === 'reset'
          ? driver.reset(request.state)
          : driver.step(request.action, request.picks));
        return JSON.parse(JSON.stringify(reply ?? null, asJson)) as unknown;
      } catch (error) {
        // A database's client may reject with a plain object, or with an error of another realm.
        const { message } = (error ?? {}) as { message?: unknown };
        const thrown = error instanceof Error || typeof message !== 'string' ? String(error) : message;
        const output = error instanceof Error ? error.stack : undefined;
        throw new Breakdown(`the driver threw ${thrown.split('\n', 1).join()}`, { output });
      }
    },
    close: () => Promise.resolve({}),
  };
}

function asJson(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Map && ![...value.keys()].some((key) => typeof key === 'object'))
    return Object.fromEntries(value);
  return value instanceof Set || value instanceof Map ? [...value] : value;
}

class Program implements Connection {
  private readonly input = new PassThrough();
  private readonly killer = new AbortController();
  private readonly family = new Family();
  private isSurveyed = false;
  private readonly ended: Promise<Run>;
  private readonly lines: string[] = [];
  private readonly output = new Lines();
  /** The requests that no line has been taken for. */
  private unanswered = 0;
  private outcome: Run | Error | undefined;
  private wake: () => void = () => undefined;

  constructor(
    [program, ...args]: [string, ...string[]],
    private readonly supervision: Supervision,
    cwd: string | undefined,
  ) {
    const watch = (text: string): void => {
      // Two lines are enough to tell that it wrote one too many.
      if (this.lines.length >= 2) return;
      this.lines.push(
        ...this.output
          .add(text)
          .filter((line) => line.trim())
          .slice(0, 2),
      );
      if (this.output.unfinished.length > LONGEST_LINE) this.lines.push(this.output.unfinished.slice(0, 999));
      this.wake();
    };
    // Python would otherwise keep a reply in its buffer.
    const command = {
      program,
      args,
      cwd,
      input: this.input,
      env: { PYTHONUNBUFFERED: '1', ...this.family.env },
      watch,
    };
    this.ended = runProcess(command, { ...supervision, cutOff: this.killer.signal, beforeKill: this.family.end });
    const settle = (outcome: Run | Error): void => {
      this.outcome = outcome;
      this.wake();
    };
    this.ended.then(settle, settle);
  }

  async send(request: Request): Promise<unknown> {
    if (this.lines.length > 0) throw new Refusal('driver-failed', ...garbage(UNASKED, this.lines[0]));
    const text = `${JSON.stringify(request)}\n`;
    this.supervision.onOutput?.(`> ${text}`);
    this.input.write(text);
    this.unanswered++;
    while (this.lines.length === 0 && !this.outcome) await new Promise<void>((resolve) => (this.wake = resolve));
    const line = this.lines.shift();
    if (line === undefined) throw death(this.outcome);
    this.unanswered--;
    // By its first reply it has started its servers.
    if (!this.isSurveyed) this.family.survey();
    this.isSurveyed = true;
    try {
      return parseLine(line);
    } catch {
      throw new Breakdown(...garbage('wrote a line that is not JSON', line));
    }
  }

  async close(): Promise<Parting> {
    if (!this.outcome) this.family.survey();
    this.input.end();
    const timer = setTimeout(() => this.killer.abort(), PARTING_MS);
    const run = await this.ended.catch(() => undefined);
    clearTimeout(timer);
    await this.family.gone();
    const hasFailed = run && run.exitCode !== 0 && !(this.killer.signal.aborted && run.signal === 'SIGKILL');
    const advice = 'A driver must exit with code 0 when its input ends.';
    const surplus = this.lines[this.unanswered];
    return {
      stderr: run?.stderr,
      fault: surplus === undefined ? undefined : new Breakdown(...garbage(UNASKED, surplus)).problem,
      death: hasFailed ? { reason: 'driver-failed', message: `${endOf(run)} after its last reply`, advice } : undefined,
    };
  }
}

function death(outcome: Run | Error | undefined): Error {
  if (outcome instanceof Refusal) {
    const advice = 'The command is split into words and run with no shell.';
    return new Refusal('driver-failed', `the driver ${outcome.message}`, { advice });
  }
  if (outcome instanceof Error) return outcome;
  const said = outcome && ownMessage(outcome);
  return new Breakdown(endOf(outcome) + (said ? `: ${clipped(said, LONGEST_QUOTE)}` : ''));
}

function endOf(run: Run | undefined): string {
  return `the driver ${run?.signal ? `was killed by ${run.signal}` : `exited with code ${String(run?.exitCode)}`}`;
}

/** A program that fails by itself says why in its last words. Before a signal, they may be any line of its log. */
function ownMessage({ stderr, exitCode }: Run): string | undefined {
  const ending = stderr.slice(-SEARCHED_CHARACTERS).trimEnd();
  return (ending.match(UNCAUGHT)?.at(-1) ?? (exitCode ? ending.split('\n').at(-1) : undefined))?.trim();
}

function garbage(what: string, text = ''): [message: string, details: { advice: string }] {
  const advice =
    'Answer each request with one line, {"state":{...}} or {"refused":true}, and write all else to stderr.';
  return [`the driver ${what}: ${clipped(text, LONGEST_QUOTE)}`, { advice }];
}

export interface Answer {
  isRefused: boolean;
  state: Fields;
}

export function answerIn(reply: unknown): Answer {
  // A typed language may write the field that it has no use for as null.
  const fields = isObject(reply) ? reply : {};
  const refused = fields.refused ?? false;
  const state = fields.state ?? (refused === true ? {} : undefined);
  if (typeof refused === 'boolean' && isObject(state)) return { isRefused: refused, state: state as Fields };
  throw new Breakdown(...garbage('gave a reply that is neither a state nor a refusal', JSON.stringify(reply)));
}
