/** A temporal property of a system, in the shape that its author gave it. Its functions may throw a Failure. */
import type { Coverage, State } from './system.js';

export interface FairAction {
  op: 'fair';
  site: number;
  /** That of the first action in it that has one. */
  name: string | undefined;
  strong: boolean;
  /** Visits each way to take the action. It may leave variables open, so a way is a test of the state that follows. */
  ways: (from: State, visit: (leadsTo: (to: State) => boolean) => void) => Coverage;
  /** Present where a way does not say which state follows. */
  isTaken?: (from: State, to: State) => boolean;
}

export type Property =
  | { op: 'state'; holds: (state: State) => boolean }
  | { op: 'step'; holds: (from: State, to: State) => boolean }
  | FairAction
  | { op: 'not' | 'always' | 'eventually'; site: number; part: Property }
  | { op: 'and' | 'or'; site: number; parts: Property[] }
  | { op: 'implies'; site: number; premise: Property; conclusion: Property };
