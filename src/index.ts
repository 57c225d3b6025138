/** The library. The command line is built on these functions, and none of them rejects. */
import { checkSpec } from './check.js';
import type { ConstraintSet, Solution, SolveOptions } from './constraints/solve.js';
import type { CheckOptions } from './options.js';
import type { Result } from './result.js';

export type { ItfValue, SourceLocation, Trace, TraceState } from '../engines/evidence.js';
export type { ConstraintSet, Solution, SolveOptions } from './constraints/solve.js';
export type { CheckOptions } from './options.js';
export type { BoundResult, Method, PropertyResult, Reason, Result, Verdict } from './result.js';
export type { SkippedFile, SweepEntry, SweepOptions, SweepResult } from './sweep/types.js';
export { sweep } from './sweep/sweep.js';

/** Runs a spec on its checker. A Quint spec is only sampled, so it cannot PASS here: see {@link verify}. */
export function check(spec: string, options?: CheckOptions): Promise<Result> {
  return checkSpec(spec, 'check', options);
}

/** Like {@link check}, but a Quint spec goes to Apalache. */
export function verify(spec: string, options?: CheckOptions): Promise<Result> {
  return checkSpec(spec, 'verify', options);
}

/** Decides whether constraints, written as for Z3's Python API, can all hold. They are parsed, and never run. */
export async function solve(set: ConstraintSet, options?: SolveOptions): Promise<Solution> {
  return (await import('./constraints/solve.js')).solve(set, options);
}
