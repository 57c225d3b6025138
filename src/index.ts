/** The library. The command line is built on these functions, and none of them rejects. */
import { checkSpec } from './check.js';
import type { CheckOptions } from './options.js';
import type { Result } from './result.js';

export type { ItfValue, SourceLocation, Trace, TraceState } from '../engines/evidence.js';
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
