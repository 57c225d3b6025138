/** What goes into, and comes out of, the check of a log. docs/logs.md describes them. */
import type { SourceLocation } from '../../engines/evidence.js';
import type { Result } from '../verdict/result.js';
import type { Fields, GraphOptions, Step } from './types.js';

export interface ConformOptions extends GraphOptions {
  /** Actions that may happen without a line. */
  hidden?: string[];
  /** The field of each line that says which run it belongs to. */
  by?: string;
  /** By a constant set of the model, the picks whose values in the log are its members, as in `{ USERS: 'user' }`. */
  ids?: Record<string, string | string[]>;
  /** A run may start in any reachable state. */
  midRun?: boolean;
}

/** A line of a log that the model cannot take. */
export interface Impossibility {
  /** The value of its `by` field. */
  run: string | null;
  got: Partial<Step> & { state?: Fields };
  /** The steps that the model could have taken there, up to twenty, each with the state after it. */
  allowed: (Step & { state: Fields })[];
  /** With several logs: the next line of each other one that has not ended, which the model cannot take either. */
  waiting?: SourceLocation[];
}

export interface ConformResult extends Result {
  /** The variables that the log mentions. */
  compared: string[];
  /** With several logs, `path` is the first of `paths`. */
  log: { path: string; paths?: string[]; steps: number; runs: number };
  impossible: Impossibility | null;
}
