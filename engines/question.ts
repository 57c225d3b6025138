/** What the built-in checker can be asked about a model, in place of whether its properties hold. */
import type { Specification } from './core/ir/specification.js';
import type { Evidence } from './evidence.js';

/** Whether each condition, an expression in the spec's own language, is true in some reachable state. */
export interface Reach {
  kind: 'reach';
  conditions: string[];
}

/** The model itself, to walk through. An expression of any type takes the place of its properties, as its one invariant. */
export interface Explore {
  kind: 'explore';
  expression?: string;
  /** Its tests are wanted too, and a spec that has only those is no fault. */
  withTests?: boolean;
  /** Only its initial condition and its step are wanted, as they are for a graph. */
  isStepsOnly?: boolean;
}

/** The answer to that. */
export interface Lowered extends Evidence {
  specification?: Specification;
  /** Each is the one invariant of a specification of its own. */
  tests?: Specification[];
  /** Those of its steps that the author did not write. */
  addedActions?: string[];
}

/** Whether a random run breaks a property. The flags say how many runs, how long, and with which seed. */
export interface Simulate {
  kind: 'simulate';
}

export type Question = Simulate | Reach | Explore;

/** What a result calls the claim that some state meets the condition. */
export function reachProperty(condition: string): string {
  return `reach ${condition}`;
}
