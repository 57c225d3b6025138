/** What goes into, and comes out of, a replay. docs/conformance.md describes them. */
import type { ShardPlace } from '../check/shards.js';
import type { Result } from '../verdict/result.js';
import type { GraphOptions, Mismatch } from './types.js';

export interface ReplayOptions extends GraphOptions {
  /** Also tries, in each state, the steps that the model allows only elsewhere: all, or those of the named actions. */
  forbidden?: boolean | string[];
  /** For each reply. The default is 30 seconds. */
  replyTimeoutMs?: number;
  /** The folder in which a driver's command runs. The default is the working one. */
  cwd?: string;
  /** An ITF file. Only its path is replayed. */
  path?: string;
  /** Replays one of `count` shares of the edges. `merge` gives the verdict on the whole. */
  shard?: ShardPlace;
}

/** A variable that the driver left out after an action. */
export interface Omission {
  variable: string;
  action: string;
  /** Whether the action changed it. */
  changes: boolean;
}

/** With what `merge` needs to know. */
export interface ReplayShard extends ShardPlace {
  /** Those of the whole model. */
  edges: number;
  /** A digest of the graph and the options, which all the shards of a replay share. */
  replay: string;
  forbidden: boolean;
  omissions: Omission[];
  /** A few of the outcomes that the program never gave. */
  unseen: string[];
}

/** Its trace is the model's side of the way to the mismatch, or to the step at which the program broke down. */
export interface ReplayResult extends Result {
  /** The variables that the driver reported. */
  compared: string[];
  /**
   * `edges` counts those of the model, the shard or the path, and `tried` those that the program took. Of a step's
   * several outcomes it may take only some.
   */
  coverage: { edges: number; tried: number; forbidden: number };
  /** What the program was sent, with the forbidden steps and the search for a shorter path. */
  requests: { steps: number; resets: number };
  mismatch: Mismatch | null;
  /** The saved path, if only that was replayed. */
  path?: string;
  shard?: ReplayShard;
}
