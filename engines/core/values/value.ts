/** The values that generated code computes with. */

/** An integer is a number while it is small, and otherwise a bigint. */
export type Integer = number | bigint;
export type Value = Integer | boolean | Compound;

export const STRING = 0;
export const LIST = 1;
export const TUPLE = 2;
/** Its head is its label. */
export const VARIANT = 3;
/** The head of a record or a map is the set of its keys, and its items follow their order. */
export const RECORD = 4;
export const MAP = 5;
/** A value that is equal only to itself, as a model value of TLA+ is. */
export const ATOM = 6;
/** Its items are in the order of their codes. */
export const SET = 7;
/** A set that is known by its rule. See lazy-sets.ts. */
export const LAZY = 8;

/** A small integer is its own code, and all other codes are at least this. */
export const SMALL = 2 ** 30;

export class Compound {
  /** Zero until a store gives it one. From then on the value belongs to that store. */
  code = 0;
  /** The code of the first member of a set whose codes are known to follow one another. Else it is above every code. */
  lowest = 2 ** 31 - 1;
  /** A set's members in the language's order, once that has been needed. */
  sorted: Value[] | undefined = undefined;
  /** See `assertStorable`. */
  isStorable = false;

  constructor(
    readonly kind: number,
    public head: Compound | undefined,
    public items: Value[],
  ) {}
}

/** A string or an atom. */
export class Text extends Compound {
  constructor(
    kind: typeof STRING | typeof ATOM,
    readonly text: string /** The place of its first appearance in the spec. */,
    readonly rank: number,
  ) {
    super(kind, undefined, []);
  }
}

/** A compound that stands for another, which is built when it is needed. */
export abstract class Deferred extends Compound {
  /** Only an endless one has one. */
  readonly name?: string;

  abstract built(): Compound;
}

export function list(items: Value[]): Compound {
  return new Compound(LIST, undefined, items);
}
