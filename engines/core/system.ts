/** What every search, walk and export asks of a model, whatever its language and whoever worked out its steps. */
import type { ItfValue } from '../evidence.js';
import type { Failure } from './ir/failure.js';

/**
 * Equal states have equal rows. A row that is handed to a visitor is only lent to it, and the visitor must not ask the
 * same system for other steps before it returns.
 */
export type State = Int32Array;

/** A step in the author's words. */
export interface Label {
  action: string;
  /** The action's parameters and choices. */
  picks: Record<string, ItfValue>;
  /** In a graph of a Quint model: all that the step chose, on the way to the action too, by the names of the choices. */
  choices?: Record<string, ItfValue>;
}

/** A Failure says why some steps were left out, as when one picks from an endless set. The others were visited. */
export type Coverage = 'complete' | 'stopped' | Failure;

/** Where the model has no value for an expression, or fails an assertion, a method throws a Failure. */
export interface System {
  /** The length of a state's row. */
  readonly width: number;
  /** Each of these three stops when `visit` returns false. They may visit a state more than once. */
  initial(visit: (state: State) => boolean): Coverage;
  successors(from: State, visit: (to: State) => boolean): Coverage;
  /** Slower than `successors`, and names each step. With no state, it gives the ways to the initial states. */
  steps(from: State | undefined, visit: (to: State, label: () => Label) => boolean): Coverage;
  show(state: State): Record<string, ItfValue>;
  /** The `choices` of the step that `steps` is visiting. */
  choices?(): Label['choices'];
}

/** A condition on states. `depth` is the number of steps that the search took to get there. */
export interface Predicate {
  name: string;
  holds: (state: State, depth: number) => boolean;
}

export interface StepPredicate {
  name: string;
  holds: (from: State, to: State, depth: number) => boolean;
}

/** Makes states with the same key count as one. */
export interface Reduction {
  width: number;
  /** It depends only on the structure of the state's values, so any thread can work it out. */
  keyOf: (state: State) => Int32Array;
}
