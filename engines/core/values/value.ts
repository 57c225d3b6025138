/** The values that generated code computes with. */

/** An integer is a number while it is small, and otherwise a bigint. */
export type Integer = number | bigint;
export type Value = Integer | boolean | Compound;

/** What a language with no types can compare with one another, as a message says it. */
export type Sort = 'an integer' | 'a Boolean' | 'a string' | 'a model value' | 'a set' | 'a function';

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

const ABOVE_EVERY_CODE = 2 ** 31 - 1;
const NO_ITEMS: Value[] = [];

/**
 * Searches make these by the million. Strings and lazy sets have the same fields without extending it,
 * because V8 makes an object several times sooner if its constructor only ever sees one class.
 */
export class Compound {
  readonly kind: number;
  head: Compound | undefined;
  items: Value[];
  /** Zero until a store gives it one. From then on the value belongs to that store. */
  code: number;
  /** The code of the first member of a set whose codes are known to follow one another. */
  lowest: number;
  /** A set's members in the language's order, once that has been needed. */
  sorted: Value[] | undefined;
  /** See `assertStorable`. */
  isStorable: boolean;

  constructor(kind: number, head: Compound | undefined, items: Value[]) {
    this.kind = kind;
    this.head = head;
    this.items = items;
    this.code = 0;
    this.lowest = ABOVE_EVERY_CODE;
    this.sorted = undefined;
    this.isStorable = false;
  }
}

/** A compound whose content is not in its items. */
abstract class Opaque implements Compound {
  readonly kind: number;
  head: Compound | undefined;
  items: Value[];
  code: number;
  lowest: number;
  sorted: Value[] | undefined;
  isStorable: boolean;

  constructor(kind: number) {
    this.kind = kind;
    this.head = undefined;
    this.items = NO_ITEMS;
    this.code = 0;
    this.lowest = ABOVE_EVERY_CODE;
    this.sorted = undefined;
    this.isStorable = false;
  }
}

/** A string or an atom. */
export class Text extends Opaque {
  /** A model value's name may give it a type, as `p_1` has the type `p`. */
  readonly type: string | undefined;

  constructor(
    kind: typeof STRING | typeof ATOM,
    readonly text: string,
    /** The place of its first appearance in the spec. */
    readonly rank: number,
  ) {
    super(kind);
    this.type = kind === ATOM && text.length > 2 && text[1] === '_' ? text[0] : undefined;
  }
}

/** A compound that stands for another, which is built when it is needed. */
export abstract class Deferred extends Opaque {
  /** Only an endless one has one. */
  readonly name?: string;

  abstract built(): Compound;
}

export function list(items: Value[]): Compound {
  return new Compound(LIST, undefined, items);
}
