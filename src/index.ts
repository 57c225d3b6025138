/** The library. docs/library.md describes it; what is not exported here may change. */
import type { Mode } from '../engines/checker.js';
import type { Question } from '../engines/question.js';
import { BASELINE, CONSTRAINT_SET, DRIVER, EXPRESSION, LOGS, misuseIn, REPORTS, vetted } from './check/arguments.js';
import { checkSpec } from './check/check.js';
import * as helpers from './claims/helpers.js';
import type { Outcome, Unconfirmed } from './claims/outcome.js';
import { runClaim as runStages, type ClaimOptions, type ClaimResult, type Stages } from './claims/run.js';
import type { ConstraintSet, Solution, SolveOptions } from './constraints/solve.js';
import type { CheckOptions, Settings } from './check/options.js';
import { samplingArgs, type SamplingOptions } from './check/sampling.js';
import type { ConformOptions, ConformResult } from './conform/log-types.js';
import type { Driver } from './conform/types.js';
import type { ReplayOptions, ReplayResult } from './conform/replay-types.js';
import type { Baseline, DiffOptions, DiffResult } from './diff/types.js';
import type { ExploreOptions } from './explore/session.js';
import type { ExploreResult } from './explore/types.js';
import type { MutateOptions, MutationResult } from './mutate/types.js';
import type { Result } from './verdict/result.js';
import { failedSweep } from './sweep/summary.js';
import { sweep as sweepFolder } from './sweep/sweep.js';
import type { SweepOptions, SweepResult } from './sweep/types.js';

export type {
  Blocked,
  ItfValue,
  Phase,
  Profile,
  SimulationTally,
  SourceLocation,
  Trace,
  TraceState,
  TraceStep,
  Why,
} from '../engines/evidence.js';
export type { ConstraintSet, Solution, SolveOptions } from './constraints/solve.js';
export type { CheckOptions } from './check/options.js';
export type {
  AuditMark,
  BoundResult,
  MarkedLine,
  Method,
  PropertyResult,
  Reason,
  Result,
  Vacuity,
  Verdict,
} from './verdict/result.js';
export type { ConformOptions, ConformResult } from './conform/log-types.js';
export type { Driver, Reply } from './conform/types.js';
export type { ReplayOptions, ReplayResult, ReplayShard } from './conform/replay-types.js';
export type {
  Baseline,
  Changes,
  ChangesWithValues,
  DiffOptions,
  DiffResult,
  FolderDiff,
  ModelDiff,
  VersionSummary,
} from './diff/types.js';
export type { ExploreOptions } from './explore/session.js';
export type { CommandAnswer, ExploreResult, Position, PossibleStep } from './explore/types.js';
export type { MutantResult, MutantStatus, MutateOptions, MutationResult, PropertyCredit } from './mutate/types.js';
export type { Shard, SkippedFile, SweepEntry, SweepOptions, SweepResult } from './sweep/types.js';
export type { Breakpoint, Breakpoints, Hold, SampleSearch } from './claims/helpers.js';
export type { Marker, Outcome, Unconfirmed } from './claims/outcome.js';
export type { ClaimOptions, ClaimResult, Stages } from './claims/run.js';

export { assertPass, formatItf, formatResult } from './report/assertion.js';

function checked(mode: Mode, [path, settings]: [string, Settings], question?: Question): Promise<Result> {
  return checkSpec(path, mode, { ...settings, ...(question && { question }), findsProject: true });
}

/** Runs a spec on its checker. A Quint spec is only sampled, so it cannot PASS here: see {@link verify}. */
export function check(spec: string, options?: CheckOptions): Promise<Result> {
  return checked('check', vetted(['the spec', spec], options));
}

/** Like {@link check}, but a Quint spec goes to Apalache, or to the built-in checker where that is not installed. */
export function verify(spec: string, options?: CheckOptions): Promise<Result> {
  return checked('verify', vetted(['the spec', spec], options));
}

/** Looks for a shortest way to a state in which the expression is true. VIOLATION means that there is none. */
export function reach(spec: string, expression: string, options?: CheckOptions): Promise<Result> {
  const call = vetted(['the spec', spec], options, ['the expression', expression, EXPRESSION]);
  return checked('verify', call, { kind: 'reach', conditions: [expression] });
}

export type SimulateOptions = CheckOptions & SamplingOptions;

/** Looks for a violation in random runs. With none, the verdict is UNPROVEN, and the trace is one of the runs. */
export function simulate(spec: string, options?: SimulateOptions): Promise<Result> {
  const [path, settings] = vetted(['the spec', spec], options);
  const args = [...samplingArgs(settings), ...(settings.args ?? [])];
  return checked('verify', [path, { ...settings, args }], { kind: 'simulate' });
}

/** Steps through a model by the commands of `rsm explore`. A Result, which has a `verdict`, says why it could not. */
export async function explore(
  spec: string,
  commands: string[] = [],
  options?: ExploreOptions,
): Promise<ExploreResult | Result> {
  const [path, settings] = vetted(['the spec', spec], options);
  return (await import('./explore/session.js')).exploreSpec(path, commands, { ...settings, findsProject: true });
}

/** Checks every spec under a folder against what is expected of it. */
export function sweep(folder: string, options?: SweepOptions): Promise<SweepResult> {
  return sweepFolder(...vetted(['the folder', folder], options));
}

/** Breaks the model of a passing spec in many small ways, and tells which of them its properties catch. */
export async function mutate(spec: string, options?: MutateOptions): Promise<MutationResult> {
  const [path, settings] = vetted(['the spec', spec], options);
  return (await import('./mutate/mutate.js')).mutateSpec(path, { ...settings, findsProject: true });
}

/** Compares two specs or two folders by what they do. `{ base }` stands for the new one's own path at that git ref. */
export async function diff(old: Baseline, next: string, options?: DiffOptions): Promise<DiffResult> {
  const call = vetted(['the new version', next], options, ['the old version', old, BASELINE]);
  return (await import('./diff/diff.js')).diffVersions(old, ...call);
}

/** Walks every step of a model through a program: an object in this process, or a command that answers JSON lines. */
export async function replay(spec: string, driver: Driver | string, options?: ReplayOptions): Promise<ReplayResult> {
  const [path, settings] = vetted(['the spec', spec], options, ['the driver', driver, DRIVER]);
  return (await import('./conform/replay.js')).replaySpec(path, driver, settings);
}

/** Gives one verdict from the shards of a sweep or a replay. Each is a result, or the file of its JSON report. */
export async function merge(
  reports: (string | SweepResult | ReplayResult)[],
): Promise<SweepResult | ReplayResult | Result> {
  const misuse = misuseIn([['the reports', reports, REPORTS]], undefined);
  return misuse ? failedSweep(misuse.problem) : (await import('./sweep/merge.js')).merge(reports);
}

/** Decides whether the runs in a log, or in the logs of several processes, are behaviours of a model. */
export async function conform(spec: string, log: string | string[], options?: ConformOptions): Promise<ConformResult> {
  const [path, settings] = vetted(['the spec', spec], options, ['the log', log, LOGS]);
  return (await import('./conform/conform.js')).conformLog(path, LOGS.fits(log) ? log : '', settings);
}

/** Decides whether constraints, written as for Z3's Python API, can all hold. They are parsed, and never run. */
export async function solve(set: ConstraintSet, options?: SolveOptions): Promise<Solution> {
  const misuse = misuseIn([['the constraint set', set, CONSTRAINT_SET]], options);
  if (misuse) return { status: 'error', message: misuse.message };
  return (await import('./constraints/solve.js')).solve(set, { ...options });
}

type Trial<Given> = [claim: string, given: Given, options?: ClaimOptions];
type Inconclusive = Promise<ClaimResult<Unconfirmed>>;

/** Tries a predicate on samples. One for which it is true refutes the claim; none can confirm it. */
export const searchCounterexample: <T>(...trial: Trial<helpers.SampleSearch<T>>) => Inconclusive =
  helpers.searchCounterexample;

/** Tries assertions at chosen points. A false one refutes the claim; none can confirm it. */
export const assertBreakpoints: <C>(...trial: Trial<helpers.Breakpoints<C>>) => Inconclusive =
  helpers.assertBreakpoints;

/** Records that a claim stays open, and why. */
export const holdVerdict: (...trial: Trial<helpers.Hold>) => Inconclusive = helpers.holdVerdict;

/** Runs an action between a pre-check and a post-check, which gives the outcome. */
export const runClaim: <T, O extends Outcome>(...trial: Trial<Stages<T, O>>) => Promise<ClaimResult<O | Unconfirmed>> =
  runStages;
