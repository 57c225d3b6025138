/** Sets. One that is known by its rule is built only when its members are needed. */
import { fail } from '../ir/failure.js';
import { CodeSet } from './code-set.js';
import type { ValueStore } from './store.js';
import { ATOM, Compound, Deferred, LAZY, SET, STRING, type Integer, type Sort, type Value } from './value.js';

const LARGEST_BUILT = 2 ** 22;
const LARGEST_SIFTED = 2 ** 31;
const LARGEST_BUILT_UNASKED = 2 ** 12;
/** Up to this many members are sorted by insertion. The library's sort is slow to start, and to call a comparison. */
export const FEW = 24;
const MOST_SCANNED = 32;

export abstract class LazySet extends Deferred {
  /** For a constant set, the codes of the values that have been found in it. */
  knownMembers: CodeSet | undefined;
  /** Undefined if its members need not be of one sort. */
  abstract readonly memberSort: Sort | undefined;
  /** Its members are found among those of larger sets, so it may have far fewer than it counts. */
  readonly isSifted: boolean = false;
  /** False where building it is known to fail. */
  readonly buildsUnasked: boolean = true;
  private whole: Compound | undefined;

  constructor(protected readonly store: ValueStore) {
    super(LAZY);
  }

  /** Roughly, and never too low. It is Infinity for an endless set, and for a finite one that is past counting. */
  abstract count(): number;
  abstract isFinite(): boolean;
  abstract size(site?: number): Integer;
  abstract has(value: Value): boolean;
  abstract members(): Iterable<Value>;

  /** With no types, the members in the language's order, if they can be made in it. Then none needs a code. */
  inOrder(): Value[] | undefined {
    return undefined;
  }

  built(): Compound {
    if (this.whole) return this.whole;
    const refuse = (): never => fail(`a set ${extentOf(this)} would have to be built`, undefined, 'too-large');
    if (this.count() > (this.isSifted ? LARGEST_SIFTED : LARGEST_BUILT)) refuse();
    const members: Value[] = [];
    for (const member of this.count() === 0 ? [] : this.members()) if (members.push(member) > LARGEST_BUILT) refuse();
    return (this.whole = setOf(this.store, members));
  }
}

export function extentOf(set: Compound): string {
  return countOf(set) === Infinity ? 'without end' : `of about ${countOf(set).toPrecision(2)} members`;
}

/** Takes the array over. */
export function setOf(store: ValueStore, values: Value[]): Compound {
  let ascending = true;
  for (let index = 1; index < values.length; index++)
    ascending &&= store.codeOf(values[index - 1]!) < store.codeOf(values[index]!);
  if (ascending) return new Compound(SET, undefined, values);
  const distinct: Value[] = [];
  if (values.length > FEW) {
    const codes = Int32Array.from(values.map((value) => store.codeOf(value))).sort();
    for (let index = 0; index < codes.length; index++)
      if (index === 0 || codes[index] !== codes[index - 1]) distinct.push(store.decode(codes[index]!));
    return new Compound(SET, undefined, distinct);
  }
  for (const value of values) {
    const code = store.codeOf(value);
    const place = ~bisect(store, distinct, code);
    if (place < 0) continue;
    for (let at = distinct.push(value) - 1; at > place; at--) distinct[at] = distinct[at - 1]!;
    distinct[place] = store.decode(code);
  }
  return new Compound(SET, undefined, distinct);
}

/** The set of all the members of these. */
export function unionOfAll(store: ValueStore, sets: Value[]): Compound {
  const members: Value[] = [];
  for (const set of sets) for (const member of built(set as Compound).items) members.push(member);
  return setOf(store, members);
}

/** `kind` is quicker to test than the class. */
export function lazy(set: Compound): LazySet {
  return set instanceof LazySet ? set : fail('a value that is not a set is used as one');
}

export function built(set: Compound): Compound {
  return set.kind === SET ? set : lazy(set).built();
}

export function countOf(set: Compound): number {
  return set.kind === SET ? set.items.length : lazy(set).count();
}

export function isFiniteSet(set: Compound): boolean {
  return set.kind === SET || lazy(set).isFinite();
}

export function size(set: Compound, site?: number): Integer {
  return set.kind === SET ? set.items.length : lazy(set).size(site);
}

/** The form that is quickest to use, for a value that is worked out once and used often. */
export function asConstant(store: ValueStore, value: Value): Value {
  if (!(value instanceof LazySet)) return store.canonical(value);
  if (isWorthBuilding(value)) return store.canonical(value.built());
  if (value.memberSort !== 'an integer') value.knownMembers = new CodeSet();
  return value;
}

export function isWorthBuilding(set: Compound): boolean {
  return set.kind === SET || (countOf(set) <= LARGEST_BUILT_UNASKED && lazy(set).buildsUnasked);
}

/** Goes through a large set without keeping it. */
export function membersOf(set: Compound): Iterable<Value> {
  // A constant is sifted only once.
  return isWorthBuilding(set) || (lazy(set).isSifted && lazy(set).knownMembers)
    ? built(set).items
    : lazy(set).members();
}

/** The value's place among a set's items, or the complement of the place where it would go. */
export function placeOf(store: ValueStore, set: Compound, value: Value): number {
  const code = store.codeOf(value);
  // Keys are often a range of integers, or names that were met one after another.
  const place = (code - set.lowest) >>> 0;
  return place < set.items.length ? place : bisect(store, set.items, code);
}

/** The value's place among a set's items, or a negative number. */
export function find(store: ValueStore, set: Compound, value: Value): number {
  if (typeof value !== 'object' || set.items.length > MOST_SCANNED) return placeOf(store, set, value);
  // A store has one copy of each name, and a set that it keeps has its copy of each member, so no member need be read.
  if (value.kind === STRING || value.kind === ATOM) return scan(set.items, value);
  if (set.code === 0) return placeOf(store, set, value);
  return scan((store.decode(set.code) as Compound).items, store.decode(store.codeOf(value)));
}

function scan(items: Value[], wanted: Value): number {
  for (let place = 0; place < items.length; place++) if (items[place] === wanted) return place;
  return -1;
}

function bisect(store: ValueStore, items: Value[], code: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = store.codeOf(items[middle]!);
    if (found === code) return middle;
    if (found < code) low = middle + 1;
    else high = middle;
  }
  return ~low;
}

/** `members` are some of the built set's items, in their order. The set itself may have its code already. */
export function subsetOf(set: Compound, members: Value[]): Compound {
  return members.length === set.items.length ? set : new Compound(SET, undefined, members);
}

export function union(store: ValueStore, a: Compound, b: Compound): Compound {
  const left = built(a).items;
  const right = built(b).items;
  if (right.length === 0 || (right.length === 1 && placeOf(store, built(a), right[0]!) >= 0)) return built(a);
  const merged: Value[] = [];
  let from = 0;
  let other = 0;
  while (from < left.length && other < right.length) {
    const mine = store.codeOf(left[from]!);
    const theirs = store.codeOf(right[other]!);
    merged.push(mine <= theirs ? left[from++]! : right[other]!);
    if (theirs <= mine) other++;
  }
  while (from < left.length) merged.push(left[from++]!);
  while (other < right.length) merged.push(right[other++]!);
  return merged.length === left.length ? built(a) : new Compound(SET, undefined, merged);
}
