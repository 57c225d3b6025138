/** The sets that are known by a rule, so that a test of membership builds nothing. */
import { fail } from '../ir/failure.js';
import { add, multiply, power, subtract } from './integers.js';
import { contains } from './membership.js';
import { built, countOf, isFiniteSet, LazySet, membersOf, placeOf, size } from './sets.js';
import type { ValueStore } from './store.js';
import { ordered, sortOf } from './untyped.js';
import { Compound, LIST, list, MAP, SET, TUPLE, type Integer, type Sort, type Value } from './value.js';

export class Interval extends LazySet {
  readonly memberSort = 'an integer';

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
    override readonly name: string,
    readonly memberSort: Sort,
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

export class Lists extends Endless {
  constructor(
    store: ValueStore,
    readonly base: Compound,
  ) {
    const has = ({ kind, items }: Compound): boolean =>
      kind === LIST && items.every((item) => contains(store, base, item));
    super(store, store.isUntyped ? 'Seq(...)' : 'allLists', 'a function', (value) => has(value as Compound));
  }
}

export function listsOver(store: ValueStore, base: Compound): Compound {
  return countOf(base) === 0 ? new Compound(SET, undefined, [list([])]) : new Lists(store, base);
}

export class Powerset extends LazySet {
  readonly memberSort = 'a set';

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
    // It counts in binary, with the first item as the lowest digit.
    const taken = new Uint8Array(items.length);
    for (;;) {
      const members: Value[] = [];
      for (let index = 0; index < items.length; index++) if (taken[index] === 1) members.push(items[index]!);
      yield new Compound(SET, undefined, members);
      let digit = 0;
      for (; digit < items.length && taken[digit] === 1; digit++) taken[digit] = 0;
      if (digit === items.length) return;
      taken[digit] = 1;
    }
  }

  /** By size, and then by their members. */
  override inOrder(): Value[] {
    const base = built(this.base);
    const members = ordered(this.store, base);
    const bits = members.map((member) => 1 << placeOf(this.store, base, member));
    const subsets: Value[] = [];
    const chosen: Value[] = [];
    const extend = (taken: number, from: number, size: number): void => {
      if (chosen.length === size) {
        const subset = new Compound(
          SET,
          undefined,
          base.items.filter((_, place) => taken & (1 << place)),
        );
        subset.sorted = members === base.items ? subset.items : chosen.slice();
        return void subsets.push(subset);
      }
      for (let next = from; next + size - chosen.length <= members.length; next++) {
        chosen.push(members[next]!);
        extend(taken | bits[next]!, next + 1, size);
        chosen.pop();
      }
    };
    for (let size = 0; size <= members.length; size++) extend(0, 0, size);
    return subsets;
  }
}

/** The tuples whose parts come from these sets or, given their keys, the maps. */
export class Product extends LazySet {
  readonly memberSort: Sort = 'a function';

  constructor(
    store: ValueStore,
    readonly factors: Compound[],
    readonly keys?: Compound,
  ) {
    super(store);
  }

  count(): number {
    let product = 1;
    for (const factor of this.factors) {
      const count = countOf(factor);
      if (count === 0) return 0;
      product *= count;
    }
    return product;
  }

  isFinite(): boolean {
    return this.count() === 0 || this.factors.every(isFiniteSet);
  }

  size(site?: number): Integer {
    return this.factors.reduce<Integer>((product, factor) => multiply(product, size(factor, site)), 1);
  }

  has(value: Value): boolean {
    const { items } = value as Compound;
    const { factors, store } = this;
    if (!this.fits(value as Compound)) return false;
    for (let index = 0; index < factors.length; index++)
      if (!contains(store, factors[index]!, items[index]!)) return false;
    return true;
  }

  *members(): Iterable<Value> {
    for (const items of combinations(this.factors.map((factor) => built(factor).items))) yield this.memberWith(items);
  }

  protected fits({ head }: Compound): boolean {
    return !this.keys || this.store.equal(this.keys, head!);
  }

  memberWith(items: Value[]): Compound {
    return new Compound(this.keys ? MAP : TUPLE, this.keys, items);
  }
}

/** A set that is made from others, one of which is too large to build. */
abstract class Derived extends LazySet {
  readonly memberSort = undefined;
  override readonly isSifted = true;

  constructor(
    store: ValueStore,
    readonly sources: Compound[],
  ) {
    super(store);
  }

  count(): number {
    return this.sources.reduce((sum, source) => sum + countOf(source), 0);
  }

  size(): Integer {
    return this.built().items.length;
  }
}

export class Union extends Derived {
  isFinite(): boolean {
    return this.sources.every(isFiniteSet);
  }

  has(value: Value): boolean {
    // It may well be of another sort than the members of one part, and belong to the next.
    const mayHave = (set: Compound): boolean =>
      !(set instanceof LazySet) || (set.memberSort ?? sortOf(value)) === sortOf(value);
    const { store } = this;
    return this.sources.some((set) =>
      set.kind === SET ? placeOf(store, set, value) >= 0 : mayHave(set) && contains(store, set, value),
    );
  }

  *members(): Iterable<Value> {
    for (const source of this.sources) yield* membersOf(source);
  }
}

export class Filtered extends Derived {
  constructor(
    store: ValueStore,
    base: Compound,
    readonly test: (member: Value) => boolean,
    override readonly buildsUnasked = true,
  ) {
    super(store, [base]);
  }

  isFinite(): boolean {
    return (
      isFiniteSet(this.sources[0]!) || fail('a part of an endless set may or may not be finite', undefined, 'too-large')
    );
  }

  has(value: Value): boolean {
    return contains(this.store, this.sources[0]!, value) && this.test(value);
  }

  *members(): Iterable<Value> {
    const base = this.sources[0]!;
    // A constant is sifted only once, and to build a union for that would keep all that is sifted out.
    const candidates = this.knownMembers && base instanceof Union ? base.members() : membersOf(base);
    for (const member of candidates) if (this.test(member)) yield member;
  }
}

export function isSubset(store: ValueStore, a: Compound, b: Compound): boolean {
  if (a.kind !== SET && !(a instanceof Derived) && countOf(a) > 0) {
    if (a instanceof Interval && (b instanceof Interval || b instanceof Endless))
      return contains(store, b, a.low) && contains(store, b, a.high);
    if (a instanceof Endless && countOf(b) < Infinity) return false;
    if (a instanceof Endless && b instanceof Endless && a.memberSort === 'an integer')
      return a === b || b.name === 'Int';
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
