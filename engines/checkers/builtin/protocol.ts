/** What rsm and the process that searches tell one another. */
import type { LoweredModel } from '../../core/front-end.js';
import type { Evidence } from '../../evidence.js';
import type { Subject } from '../../languages/quint/source.js';
import type { Question } from '../../question.js';
import type { Sampling } from './sampling.js';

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
  sampling?: Sampling;
  heap?: string;
  /** Reports a deadlock where Apalache would. */
  reportsStandstill?: boolean;
}

export interface LoweredRequest {
  model: LoweredModel;
  maxSteps?: number;
  graphUpTo?: number;
  question?: Question;
  sampling?: Sampling;
  heap?: string;
  isMutant: boolean;
  wantsProfile?: boolean;
  /** Asks only which actions never fire. Those that it names need not. */
  actions?: { optional: string[] };
}

/** The line that says that the reply has been written. */
export const DONE = 'done';

const SO_FAR = 'so far ';

export function progressLine(soFar: Evidence): string {
  return SO_FAR + JSON.stringify(soFar);
}

export function progressIn(line: string): Evidence | undefined {
  return line.startsWith(SO_FAR) ? (JSON.parse(line.slice(SO_FAR.length)) as Evidence) : undefined;
}
