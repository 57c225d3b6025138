/** What the writers of values, actions and formulas share. Each writes statements, and names what they compute. */
import type { Program, Term } from '../ir/program.js';
import type { Memory } from '../memory.js';
import type { State } from '../system.js';
import type { Compound, Value } from '../values/value.js';
import type { Implementations } from './primitives.js';
import type { Continuation, Runtime } from './runtime.js';
import type { Script } from './script.js';

/** For each local name, and each term that has been taken out of a loop, a writer of the code that reads it. */
export type Scope = ReadonlyMap<number | Term, () => string>;

/** What generated code asks at each choice. */
export interface Ordering {
  /** Generated code keeps the symbol of the innermost action that names the step at hand here. */
  action: number;
  /** `places` has the number of each branch. */
  branches(term: Term, places: number[]): Iterable<Value | undefined>;
  /** Generated code clears `isRead` of the result at each member, and sets it on reading that member. */
  members(term: Term, set: Compound): Iterable<Value | undefined>;
}

/** How an action uses the variables, by their indexes. */
export interface Footprint {
  read: number[];
  /** It only says that these are unchanged. */
  carried: number[];
  /** All that are not carried. */
  written: number[];
}

/** The actions whose steps are remembered. The continuation of each writes `row`, and then does as `visit` does. */
export interface Cached {
  actions: Map<Term, Footprint>;
  row: State;
  visit: Continuation;
}

export interface Emitter {
  program: Program;
  script: Script;
  memory: Memory;
  runtime: Runtime;
  primitives: Implementations;
  /** Whether steps leave a trail. */
  traced: boolean;
  /** Where there is one, it gives the order in which an action's ways are tried. */
  chooser?: Ordering;
  /** Where there is one, it holds the symbol of the action for which the step at hand counts. */
  credit?: { action: number };
  /** The actions whose steps are remembered. A step that comes from memory leaves no trail and earns no credit. */
  cached?: Cached;
  /** The implications to watch, and whether the premise of each has been true. */
  premises: Map<Term, { met: boolean }>;
  /** By symbol, the actions to watch, and whether each has been part of a step. */
  actions: Map<number, { fired: boolean }>;
  /** Values and actions contain one another, so each of the two writers reaches the other through here. */
  value: (term: Term, scope: Scope) => string;
  truth: (term: Term, scope: Scope) => string;
  /** The code of a function of the type `Action`, which goes through its ways in order, whatever the chooser. */
  action: (term: Term, scope: Scope) => string;
}

/** The scope with these symbols standing for these names of the script. */
export function extended(scope: Scope, symbols: number[], names: string[]): Scope {
  return new Map([...scope, ...symbols.map((symbol, at) => [symbol, () => names[at]!] as const)]);
}
