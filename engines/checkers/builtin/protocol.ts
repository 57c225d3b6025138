/** What rsm and the process that searches tell one another. */
import type { LoweredModel } from '../../core/front-end.js';
import type { Progress } from '../../core/search/breadth-first.js';
import type { Subject } from '../../languages/quint/source.js';
import type { Question } from '../../question.js';

export type Request = QuintRequest | LoweredRequest;

/** Quint is slow to load and may print, so its specs are read by the process that searches. */
export interface QuintRequest extends Subject {
  /** The npm package of Quint to load. */
  root: string;
  /** Quint's analysis of these files from an earlier run, and where to write one that has to be made. */
  analysis?: { kept: string | undefined; newFile: string };
  /** Asks for the state graph, up to this many states, in place of a check. */
  graphUpTo?: number;
  question?: Question;
  heap?: string;
  /** Reports a deadlock where Apalache would. */
  reportsStandstill?: boolean;
}

export interface LoweredRequest {
  model: LoweredModel;
  maxSteps?: number;
  graphUpTo?: number;
  question?: Question;
  heap?: string;
  isMutant: boolean;
}

/** The line that says that the reply has been written. */
export const DONE = 'done';

export function progressLine({ states, depth, queued }: Progress): string {
  return `searched ${states} ${depth} ${queued}`;
}

export function progressIn(line: string): Progress[] {
  const [states, depth = 0, queued = 0] = /^searched (\d+) (\d+) (\d+)$/.exec(line)?.slice(1).map(Number) ?? [];
  return states === undefined ? [] : [{ states, depth, queued }];
}
