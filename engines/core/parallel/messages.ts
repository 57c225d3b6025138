/** What the main thread and a worker tell one another. */
import type { MessagePort } from 'node:worker_threads';
import type { Program } from '../ir/program.js';
import type { Definitions } from './dictionary.js';
import type { Batch, Outcome } from './scout.js';

export interface Setup {
  program: Program;
  /** The values whose codes give the order of picks, in that order. */
  firstValues: Definitions;
  /** The size in bytes that the process must stay under. */
  ceiling: number;
  port: MessagePort;
  /** A worker adds to its one word with each reply, which wakes the main thread. */
  bell: Int32Array;
}

export interface Request extends Batch {
  definitions: Definitions;
}

/** A worker answers its requests in order. */
export type Reply =
  | { kind: 'ready' }
  | ({ kind: 'done'; definitions: Definitions } & Outcome)
  | { kind: 'out-of-memory' }
  | { kind: 'crashed'; error: unknown };
