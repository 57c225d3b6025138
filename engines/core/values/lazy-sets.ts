/** The sets that are known by a rule, so that a test of membership builds nothing. */
import { fail } from '../ir/failure.js';
import { add, multiply, power, subtract } from './integers.js';
import { built, contains, countOf, isFiniteSet, LazySet, size } from './sets.js';
import type { ValueStore } from './store.js';
import { Compound, list, MAP, SET, TUPLE, type Integer, type Value } from './value.js';

export class Interval extends LazySet {
  constructor(
    store: ValueStore,
    readonly low: Integer,
    readonly high: Integer,
  ) {
    super(store);
  }

  count(): number {
    return Number(this.size());
  }

  isFinite(): boolean {
    return true;
  }

  size(): Integer {
    return this.high < this.low ? 0 : add(subtract(this.high, this.low), 1);
  }

  has(value: Value): boolean {
    return this.low <= (value as Integer) && (value as Integer) <= this.high;
  }

  *members(): Iterable<Value> {
    for (let at = this.low; at <= this.high; at = add(at, 1)) yield at;
  }
}

export class Endless extends LazySet {
  constructor(
    store: ValueStore,
    readonly name: string,
    readonly has: (value: Value) => boolean,
  ) {
    super(store);
  }

  count(): number {
    return Infinity;
  }

  isFinite(): boolean {
    return false;
  }

  size(site?: number): Integer {
    return fail(`${this.name} has no size`, site);
  }

  members(): Iterable<Value> {
    return fail(`${this.name} has no end`, undefined, 'too-large');
  }
}

export function listsOver(store: ValueStore, base: Compound): Compound {
  if (countOf(base) === 0) return new Compound(SET, undefined, [list([])]);
  return new Endless(store, 'allLists', (each) =>
    (each as Compound).items.every((item) => contains(store, base, item)),
  );
}

export class Powerset extends LazySet {
  constructor(
    store: ValueStore,
    readonly base: Compound,
  ) {
    super(store);
  }

  count(): number {
    return 2 ** countOf(this.base);
  }

  isFinite(): boolean {
    return isFiniteSet(this.base);
  }

  size(site?: number): Integer {
    return power(2, size(this.base, site), site);
  }

  has(value: Value): boolean {
    return isSubset(this.store, value as Compound, this.base);
  }

  *members(): Iterable<Value> {
    const { items } = built(this.base);
    for (const taken of combinations(items.map(() => [false, true]))) {
      const members = items.filter((_, index) => taken[index]);
      yield new Compound(SET, undefined, members);
    }
  }
}

/** The tuples whose parts come from these sets or, given their keys, the maps. */
export class Product extends LazySet {
  constructor(
    store: ValueStore,
    readonly factors: Compound[],
    readonly keys?: Compound,
  ) {
    super(store);
  }

  count(): number {
    const counts = this.factors.map(countOf);
    return counts.includes(0) ? 0 : counts.reduce((product, count) => product * count, 1);
  }

  isFinite(): boolean {
    return this.count() === 0 || this.factors.every(isFiniteSet);
  }

  size(site?: number): Integer {
    return this.factors.reduce<Integer>((product, factor) => multiply(product, size(factor, site)), 1);
  }

  has(value: Value): boolean {
    const { head, items } = value as Compound;
    if (this.keys && !this.store.equal(this.keys, head!)) return false;
    return this.factors.every((factor, index) => contains(this.store, factor, items[index]!));
  }

  *members(): Iterable<Value> {
    for (const items of combinations(this.factors.map((factor) => built(factor).items))) {
      yield new Compound(this.keys ? MAP : TUPLE, this.keys, items);
    }
  }
}

export function isSubset(store: ValueStore, a: Compound, b: Compound): boolean {
  if (a.kind !== SET && countOf(a) > 0) {
    if (a instanceof Interval && (b instanceof Interval || b instanceof Endless)) return b.has(a.low) && b.has(a.high);
    if (!isFiniteSet(a) && isFiniteSet(b)) return false;
    if (a instanceof Endless && b instanceof Endless && a.name !== 'allLists') return a === b || b.name === 'Int';
    if (a instanceof Powerset && b instanceof Powerset) return isSubset(store, a.base, b.base);
    if (a instanceof Product && b instanceof Product) {
      const hasSameKeys = !a.keys || store.equal(a.keys, b.keys!);
      return hasSameKeys && a.factors.every((each, at) => isSubset(store, each, b.factors[at]!));
    }
  }
  return built(a).items.every((member) => contains(store, b, member));
}

/** Each way to take one item from every list. */
export function* combinations<T>(lists: T[][]): Generator<T[]> {
  if (lists.some(({ length }) => length === 0)) return;
  const places = lists.map(() => 0);
  for (let wheel = 0; wheel <= lists.length;) {
    yield lists.map((each, index) => each[places[index]!]!);
    for (wheel = 0; wheel < lists.length && ++places[wheel]! === lists[wheel]!.length; wheel++) places[wheel] = 0;
    if (wheel === lists.length) return;
  }
}
