/** Reads one run of `apalache-mc check`. Its exit code is the same for a pass and for a solver that gave up. */
import type { ErrorReason, Evidence, Problem, Trace } from '../../evidence.js';
import type { Run } from '../../host.js';
import { abnormalEnd, MORE_HEAP, opening, outOfMemory, unrecognised } from '../../kit/endings.js';
import { isObject } from '../../kit/json.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { depthIn } from '../apalache/logs.js';
import { traceOf } from '../quint/trace.js';

export interface ApalacheRun {
  run: Run;
  invariants: string[];
  length: number;
  /** The names of the files that it left. */
  files: string[];
  itf: unknown;
}

const EXITS: Record<number, ErrorReason> = { 75: 'unsupported', 120: 'parse-error', 150: 'parse-error' };
const NO_SOLUTION = 'Found a deadlock. No SMT model.';

export function readAttempt(attempt: ApalacheRun, model: TlaModel): Evidence {
  const { run } = attempt;
  const log = run.stdout.replace(/ *[IW]@[\d:.]+$/gm, '');
  return { version: /^# APALACHE version: v?(\S+)/m.exec(log)?.[1], ...outcomeOf(attempt, log, model) };
}

function outcomeOf(attempt: ApalacheRun, log: string, model: TlaModel): Evidence {
  const { run, itf } = attempt;
  const outcome = [...log.matchAll(/^The outcome is: (\w+)/gm)].map(([, word]) => word).join();
  const depth = depthIn(log);
  const trace = traceIn(itf);
  if (outcome === 'Deadlock' && depth === undefined) {
    const message = 'an assumption of the spec is false, or no constants fit';
    return log.includes(NO_SOLUTION)
      ? { failure: { reason: 'assumption-false', message } }
      : { hasInitialState: false };
  }
  if (outcome === 'Deadlock') {
    const message = 'deadlock: no path can take another step';
    return { extent: { depth }, counterexample: { reason: 'deadlock', message, violated: [], trace } };
  }
  if (outcome === 'Error' || trace) {
    return {
      counterexample: { reason: 'invariant-violated', message: 'the invariant is violated', violated: [], trace },
    };
  }
  if (/^(SmtTimeout|RuntimeError)$/.test(outcome)) {
    const message = 'the solver gave up on a part of the search';
    return {
      gaps: [{ reason: 'solver-unknown', message, advice: 'Avoid non-linear arithmetic, or shrink the model.' }],
    };
  }
  if (/OutOfMemoryError|Ran out of heap memory/.test(log + run.stderr))
    return { gaps: [outOfMemory(MORE_HEAP)], extent: { depth } };
  const failure = run.stoppedBy === 'exit' && run.exitCode !== 0 && problemIn(log, run, model);
  const ended = failure ? { failure } : abnormalEnd('Apalache', run, MORE_HEAP);
  if (ended) return { ...ended, extent: { depth } };
  const lack = outcome === 'NoError' ? lackIn(attempt, log) : `its outcome is ${outcome || 'missing'}`;
  if (lack) return { failure: unrecognised(`Apalache exited 0, but ${lack}`, run) };
  return { finished: true, hasInitialState: true };
}

function lackIn({ invariants, length, files }: ApalacheRun, log: string): string | undefined {
  const unchecked = invariants.find((name) => !log.includes(`verification conditions from the invariant ${name}\n`));
  if (unchecked) return `it did not check ${unchecked}`;
  if (depthIn(log) !== length) return `it did not search to step ${length}`;
  if (!log.trimEnd().endsWith('\nEXITCODE: OK')) return 'its log is cut short';
  if (!files.includes('run.txt') || files.some((name) => name.startsWith('violation'))) return 'its files do not agree';
  return undefined;
}

/** Apalache repeats the constants in every state. */
function traceIn(itf: unknown): Trace | null {
  const trace = traceOf(itf, 'Next');
  const constants: unknown[] = isObject(itf) && Array.isArray(itf.params) ? itf.params : [];
  const states = trace?.states.map(({ action, values }) => ({
    action,
    values: Object.fromEntries(Object.entries(values).filter(([name]) => !constants.includes(name))),
  }));
  return states ? { states, loop: null } : null;
}

function problemIn(log: string, { exitCode }: Run, { modules }: TlaModel): Problem | undefined {
  const [first] = [...log.matchAll(/^(.*?) *E@[\d:.]+$/gm)];
  if (!first) return undefined;
  // A message of several lines has its mark on the last.
  const start = Math.min(first.index, log.search(/^(Error by TLA\+ parser|Parsing error|(?![^]))/m) >>> 0);
  const output = log.slice(start).replace(/ *E@[\d:.]+$/gm, '');
  const { stem, line, column } =
    (
      /(?<stem>\w+)\.tla:(?<line>\d+):(?<column>\d+)/.exec(output) ??
      /line (?<line>\d+), col(?:umn)? (?<column>\d+)[^]*?module (?<stem>\w+)/.exec(output)
    )?.groups ?? {};
  const file = modules.find((module) => module.stem === stem)?.file.path;
  const cause = (first[1] || output.split('\n', 1).join()).replace(/^\[?\S+\.tla:[\d:-]+\]?: /, '');
  const isConfig = /Configuration error/.test(output);
  return {
    reason: /type input error/.test(output)
      ? 'parse-error'
      : isConfig
        ? 'bad-config'
        : (EXITS[exitCode ?? 0] ?? 'engine-failed'),
    message: `Apalache cannot check the spec: ${cause}`,
    advice: /type annotation/.test(output)
      ? 'Apalache needs a comment such as "\\* @type: Int;" before each constant and variable.'
      : /canonical form/.test(output)
        ? 'Name INIT and NEXT in the configuration, in place of SPECIFICATION.'
        : undefined,
    location: file ? { file, line: Number(line), column: Number(column) } : undefined,
    output: opening(output),
  };
}
