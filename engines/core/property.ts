/** A temporal property of a system, in the shape that its author gave it. Its functions may throw a Failure. */
import type { Coverage, State } from './system.js';

/** The place of a formula among the model's fairness and temporal properties, and that of a leaf within it. */
export type Origin = [formula: number, leaf: number];

/** Whether it may lead to the state whose codes start there. */
export type Way = (rows: Int32Array, start?: number) => boolean;

export interface FairAction {
  origin: Origin;
  op: 'fair';
  site: number;
  /** That of the first action in it that has one. */
  name: string | undefined;
  strong: boolean;
  /** Visits each way to take the action. It may leave variables open, so a way is a test of the state that follows. */
  ways: (from: State, visit: (leadsTo: Way) => void) => Coverage;
  /** Present where a way does not say which state follows. */
  isTaken?: (from: State, to: State) => boolean;
}

export type Leaf =
  | { op: 'state'; origin: Origin; holds: (state: State) => boolean }
  | { op: 'step'; origin: Origin; holds: (from: State, to: State) => boolean }
  | FairAction;

export type Property =
  | Leaf
  | { op: 'not' | 'always' | 'eventually'; site: number; part: Property }
  | { op: 'and' | 'or'; site: number; parts: Property[] }
  | { op: 'implies'; site: number; premise: Property; conclusion: Property };

export function leavesOf(property: Property): Leaf[] {
  if (property.op === 'implies') return [property.premise, property.conclusion].flatMap(leavesOf);
  if ('parts' in property) return property.parts.flatMap(leavesOf);
  return 'part' in property ? leavesOf(property.part) : [property];
}
