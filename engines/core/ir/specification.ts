/**
 * What a front end hands to the core: plain JSON, with every name resolved to a number. It has one kind of expression
 * for values, actions and temporal formulas alike, as TLA+ does. An argument means what its text would mean in the
 * parameter's place, and normalise.ts works out where passing its value comes to the same.
 */
import type { SourceLocation } from '../../evidence.js';
import type { Primitive } from './primitives.js';

export type Literal = boolean | string | { integer: string } | { atom: string };

/** `tabulate` makes a map from the set's members, and `image` the set of its values. `choose` gives the least that fits. */
export type Binder = 'exists' | 'forall' | 'filter' | 'image' | 'tabulate' | 'choose';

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
  /** A step of the first action and then one of the second, as one step. */
  | { kind: 'composition'; first: Of['part']; second: Of['part'] }
  /** The second action starts where the first ends. If it only `observes`, the first one's step is the result. */
  | { kind: 'sequence'; first: Of['part']; second: Of['part']; observes: boolean }
  /** The action so many times in sequence, with the number of the round, from 0, in the symbol. */
  | { kind: 'repeat'; count: Of['part']; symbol: number; action: Of['part'] }
  | { kind: 'always' | 'eventually'; body: Of['part'] };

export type Expression = { site: number } & (
  | CommonForm<{ part: Expression }>
  | { kind: 'variable'; index: number }
  /** With no arguments, it may stand for an operator. */
  | { kind: 'name'; symbol: number; args: Expression[] }
  /** The symbols have bodies, which may use one another. */
  | { kind: 'let'; symbols: number[]; body: Expression }
  | { kind: 'prime'; body: Expression }
  /**
   * The action of `fair` says itself what must change. `variables` are definitions that stand for the variables of an
   * instantiated module. The action is enabled if they could take some next values, whatever they are defined as.
   */
  | { kind: 'enabled'; action: Expression; variables?: number[] }
  | { kind: 'fair'; strong: boolean; action: Expression; variables?: number[] }
  /**
   * An equation or, if `isMember`, a test of membership. Where its target is a primed variable that has no value yet,
   * an action gives it one that fits. With `needsVariable`, any other target is a mistake, and no equation.
   */
  | { kind: 'assign'; target: Expression; value: Expression; isMember?: boolean; needsVariable?: boolean }
  /**
   * An `assign` for each variable in a tuple of them, and an equation for anything else. Where the author wrote it,
   * a step that fails it is probably a slip.
   */
  | { kind: 'unchanged'; body: Expression; isWritten?: boolean }
  /** An error only if the check can come to it. */
  | { kind: 'unsupported'; construct: string }
  /** Whether a step changes the value. A variable that the step says nothing of keeps its own. */
  | { kind: 'changes'; body: Expression }
);

/** A definition, a parameter or a bound name. A definition that no `let` introduces is global. */
export interface SymbolEntry {
  /** As the author wrote it. It never enters generated code. */
  name: string;
  /** What to call an action whose name another has too. */
  qualifiedName?: string;
  /** For a bound tuple, the names of its parts. */
  partNames?: string[];
  /** A lambda, for an operator. */
  body?: Expression;
}

export interface Named<Body> {
  name: string;
  body: Body;
}

/** What every check is about. */
export interface Roots<Body> {
  init: Named<Body>;
  step: Named<Body>;
  invariants: Named<Body>[];
  temporal: Named<Body>[];
  /** Conditions that some state should meet. */
  witnesses: Named<Body>[];
}

/** What a check may be about besides. */
export interface FurtherRoots<Body> {
  /** True of the constants. */
  assumptions: Named<Body>[];
  /** True of every step that the model can take. */
  stepProperties: Named<Body>[];
  /** The search leaves out a state, or a step, of which one is false. */
  constraints: Named<Body>[];
  stepConstraints: Named<Body>[];
  /** Temporal formulas that the model itself says of its behaviours. Every temporal property assumes them. */
  fairness: Named<Body>[];
  /** True once the search has ended. */
  postconditions: Named<Body>[];
  /**
   * States that differ only by a permutation count as one. With types, each is a constant set whose members are
   * interchangeable. With none there is at most one, a set of permutations of atoms, and it is taken on trust.
   */
  symmetry: Named<Body>[];
  /** At most one: states in which it has the same value count as one. */
  view: Named<Body>[];
}

export const FURTHER_ROOTS = [
  'assumptions',
  'stepProperties',
  'constraints',
  'stepConstraints',
  'fairness',
  'postconditions',
  'symmetry',
  'view',
] as const satisfies (keyof FurtherRoots<unknown>)[];

/** Where languages differ in more than their primitives. */
export interface Semantics {
  /** No checker of types has passed the spec, so values are checked as they are used. See values/untyped.ts. */
  isUntyped?: boolean;
  /** An argument that has no value is an error only if the operator uses it. */
  hasLazyArguments?: boolean;
  /** The initial condition is about unprimed variables. Otherwise it assigns primed ones, as a step does. */
  hasUnprimedInit?: boolean;
  /** Whether a state with no successor is a counterexample. False is the author's word that the model may end. */
  forbidsDeadlock?: boolean;
}

/** The number of a source, and the offsets in it of a text's start and end. */
export type Span = [source: number, start: number, end: number];

export interface Specification extends Roots<Expression>, Partial<FurtherRoots<Expression>>, Semantics {
  /** In the order in which a trace shows them. */
  variables: string[];
  symbols: SymbolEntry[];
  /** By site. Null for what no file holds. */
  locations: (SourceLocation | null)[];
  /** By site: where its text stands. Null for what the author did not write. */
  spans?: (Span | null)[];
  /** The texts that the spans are in. */
  sources?: string[];
  /** Strings and the names of atoms, for a language that orders them by their first appearance. */
  appearances?: string[];
}

/** The expressions directly within one. The bodies of a `let`'s definitions are in the table of symbols. */
export function partsOfExpression(expression: Expression): Expression[] {
  const isExpression = (field: unknown): field is Expression =>
    typeof field === 'object' && field !== null && 'site' in field;
  return Object.values(expression).flat().filter(isExpression);
}
