/**
 * What a front end hands to the core: plain JSON, with every name resolved to a number. It has one kind of expression
 * for values, actions and temporal formulas alike, as TLA+ does. An argument means what its text would mean in the
 * parameter's place, and normalise.ts works out where passing its value comes to the same.
 */
import type { SourceLocation } from '../../evidence.js';
import type { Primitive } from './primitives.js';

export type Literal = boolean | string | { integer: string };

/** `tabulate` makes a map from the set's members, and `image` the set of its values. */
export type Binder = 'exists' | 'forall' | 'filter' | 'image' | 'tabulate';

/**
 * The forms that normalising leaves as they are. A `thorough` one evaluates every alternative even once its answer is
 * known, so that one with no value is an error whatever the order.
 */
export type CommonForm<Of extends { part: unknown }> =
  | { kind: 'literal'; value: Literal }
  | { kind: 'lambda'; params: number[]; body: Of['part'] }
  | { kind: 'primitive'; name: Primitive; args: Of['part'][] }
  | { kind: 'if'; condition: Of['part']; whenTrue: Of['part']; whenFalse: Of['part'] }
  | { kind: 'implies'; premise: Of['part']; conclusion: Of['part'] }
  | { kind: 'and'; parts: Of['part'][] }
  | { kind: 'or'; parts: Of['part'][]; thorough: boolean }
  | { kind: 'binder'; binder: Binder; symbol: number; set: Of['part']; body: Of['part']; thorough: boolean }
  | { kind: 'enabled'; action: Of['part'] }
  /** The second action starts where the first ends. If it only `observes`, the first one's step is the result. */
  | { kind: 'sequence'; first: Of['part']; second: Of['part']; observes: boolean }
  /** The action so many times in sequence, with the number of the round, from 0, in the symbol. */
  | { kind: 'repeat'; count: Of['part']; symbol: number; action: Of['part'] }
  | { kind: 'always' | 'eventually'; body: Of['part'] }
  /** Its action says itself what must change. */
  | { kind: 'fair'; strong: boolean; action: Of['part'] };

export type Expression = { site: number } & (
  | CommonForm<{ part: Expression }>
  | { kind: 'variable'; index: number }
  /** With no arguments, it may stand for an operator. */
  | { kind: 'name'; symbol: number; args: Expression[] }
  /** The symbols have bodies, which may use one another. */
  | { kind: 'let'; symbols: number[]; body: Expression }
  | { kind: 'prime'; body: Expression }
  /** An equation. Where its target is a primed variable that has no value yet, an action gives it this one. */
  | { kind: 'assign'; target: Expression; value: Expression }
  /** Whether a step changes the value. A variable that the step says nothing of keeps its own. */
  | { kind: 'changes'; body: Expression }
);

/** A definition, a parameter or a bound name. A definition that no `let` introduces is global. */
export interface SymbolEntry {
  /** As the author wrote it. It never enters generated code. */
  name: string;
  /** What to call an action whose name another has too. */
  qualifiedName?: string;
  /** A lambda, for an operator. */
  body?: Expression;
}

export interface Named<Body> {
  name: string;
  body: Body;
}

/** What a check is about. The initial action assigns primed variables, as a step does. */
export interface Roots<Body> {
  init: Named<Body>;
  step: Named<Body>;
  invariants: Named<Body>[];
  temporal: Named<Body>[];
  /** Conditions that some state should meet. */
  witnesses: Named<Body>[];
}

export interface Specification extends Roots<Expression> {
  /** In the order in which a trace shows them. */
  variables: string[];
  symbols: SymbolEntry[];
  /** By site. Null for what no file holds. */
  locations: (SourceLocation | null)[];
}
