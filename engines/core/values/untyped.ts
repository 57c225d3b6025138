/**
 * Values in a language with no types. Two values of different sorts, such as 1 and "a", are neither equal nor unequal,
 * so comparing them is an error. The order is TLC's, on which the result of a CHOOSE depends.
 */
import { mixed } from '../hash.js';
import { fail } from '../ir/failure.js';
import { shown, type Notation } from './notation.js';
import { compare } from './order.js';
import { built, FEW, isWorthBuilding, lazy, placeOf } from './sets.js';
import { COMPARISONS, type ValueStore } from './store.js';
import { ATOM, LAZY, LIST, SET, STRING, type Compound, type Sort, type Text, type Value } from './value.js';

/** A value that is not found in a set of up to this size is compared with every member, part by part. */
const LARGEST_SEARCHED_DEEPLY = 3;

export function sortOf(value: Value): Sort {
  if (typeof value !== 'object') return typeof value === 'boolean' ? 'a Boolean' : 'an integer';
  const { kind } = value;
  return kind === STRING ? 'a string' : kind === ATOM ? 'a model value' : kind >= SET ? 'a set' : 'a function';
}

export function wrongSort(store: ValueStore, value: Value, wanted: string, site?: number): never {
  return fail(`${shown(notationOf(store), value)} is ${sortOf(value)}, where ${wanted} is needed`, site);
}

/** The members in the language's own order. */
export function ordered(store: ValueStore, set: Compound): Value[] {
  if (set.kind === LAZY && store.isUntyped && isWorthBuilding(set)) set.sorted ??= lazy(set).inOrder();
  if (set.sorted) return set.sorted;
  const whole = built(set);
  return (whole.sorted ??= sorted(store, whole.items));
}

export function notationOf(store: ValueStore): Notation {
  return { isUntyped: store.isUntyped, ordered: (set) => ordered(store, set) };
}

function sorted(store: ValueStore, items: Value[]): Value[] {
  if (items.length < 2 || typeof items[items.length - 1] === 'number') return items;
  const order = store.isUntyped ? compareUntyped : compareTyped;
  let inOrder = 1;
  while (inOrder < items.length && order(store, items[inOrder - 1]!, items[inOrder]!) < 0) inOrder++;
  if (inOrder === items.length) return items;
  if (items.length > FEW) return items.toSorted((a, b) => order(store, a, b));
  const result = items.slice();
  for (; inOrder < items.length; inOrder++) {
    const item = items[inOrder]!;
    let place = inOrder;
    for (; place > 0 && order(store, result[place - 1]!, item) > 0; place--) result[place] = result[place - 1]!;
    result[place] = item;
  }
  return result;
}

function compareTyped(_: ValueStore, a: Value, b: Value): number {
  return compare(a, b);
}

/** Sets and functions sort by size first. Strings and model values sort by their first appearance in the spec. */
export function compareUntyped(store: ValueStore, a: Value, b: Value): number {
  if (a === b) return 0;
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  if (typeof a !== 'object' || typeof b !== 'object' || a.code === 0 || b.code === 0) return compareAnew(store, a, b);
  const { comparisons } = store;
  const slot = 3 * (mixed(mixed(0, a.code), b.code) & (COMPARISONS - 1));
  if (comparisons[slot] !== a.code || comparisons[slot + 1] !== b.code) {
    comparisons[slot + 2] = compareAnew(store, a, b);
    comparisons[slot] = a.code;
    comparisons[slot + 1] = b.code;
  }
  return comparisons[slot + 2]!;
}

function compareAnew(store: ValueStore, a: Value, b: Value): number {
  const sort = sortOf(a);
  const other = sortOf(b);
  if (sort !== other) return (assertComparable(store, a, b), sort === 'a model value' ? -1 : 1);
  if (typeof a !== 'object' || typeof b !== 'object') return a < b ? -1 : a > b ? 1 : 0;
  if (a.code !== 0 && a.code === b.code) return 0;
  if (sort === 'a set') return compareLists(store, ordered(store, a), ordered(store, b));
  if (sort === 'a function') return compareFunctions(store, a, b);
  const [left, right] = [a as Text, b as Text];
  if (sort === 'a model value') assertComparable(store, a, b);
  return left.rank - right.rank || (left.text < right.text ? -1 : 1);
}

function compareLists(store: ValueStore, a: Value[], b: Value[]): number {
  let order = a.length - b.length;
  for (let index = 0; order === 0 && index < a.length; index++) order = compareUntyped(store, a[index]!, b[index]!);
  return order;
}

function compareFunctions(store: ValueStore, a: Compound, b: Compound): number {
  if (a.items.length !== b.items.length || (a.kind === LIST && b.kind === LIST))
    return compareLists(store, a.items, b.items);
  const keysOf = ({ head, items }: Compound): Value[] => (head ? ordered(store, head) : items.map((_, at) => at + 1));
  const keys = keysOf(a);
  let order = a.head === b.head ? 0 : compareLists(store, keys, keysOf(b));
  for (let index = 0; order === 0 && index < keys.length; index++) {
    const place = keys === a.head!.items ? index : placeOf(store, a.head!, keys[index]!);
    order = compareUntyped(store, a.items[place]!, b.items[place]!);
  }
  return order;
}

/** A model value differs from everything else, unless it has a type. */
function assertComparable(store: ValueStore, a: Value, b: Value, site?: number): void {
  const left = typeOf(a);
  const right = left && typeOf(b);
  if (left && right && left !== right)
    fail(`${shown(notationOf(store), a)} cannot be compared with ${shown(notationOf(store), b)}`, site);
}

function typeOf(value: Value): string | undefined {
  return typeof value === 'object' && value.kind === ATOM ? (value as Text).type : sortOf(value);
}

function isComparableWithAll(value: Value): boolean {
  return typeof value === 'object' && value.kind === ATOM && (value as Text).type === undefined;
}

export function equalUntyped(store: ValueStore, a: Value, b: Value, site: number): boolean {
  if (a === b) return true;
  if (isComparableWithAll(a) || isComparableWithAll(b)) return false;
  if (typeof a === 'object' && typeof b === 'object') {
    if (a.code !== 0 && a.code === b.code) return true;
    if (a.kind === b.kind && a.items.length !== b.items.length) return false;
    if (a.kind >= SET && b.kind >= SET) {
      // An endless set has no members to compare.
      if ((a.kind === LAZY && a.code !== 0) || (b.kind === LAZY && b.code !== 0)) return store.equal(a, b);
      if (built(a).items.length !== built(b).items.length) return false;
    }
  }
  try {
    return compareUntyped(store, a, b) === 0;
  } catch (error) {
    throw Object.assign(error as Error, { site });
  }
}

/** For a value that a built set does not have. */
export function assertComparableWithMembers(store: ValueStore, set: Compound, value: Value): void {
  const { items } = set;
  if (items.length === 0 || (typeof value === 'number' && typeof items[items.length - 1] === 'number')) return;
  if (isComparableWithAll(value)) return;
  const isCompound = typeof value === 'object' && value.kind !== STRING && value.kind !== ATOM;
  if (isCompound && items.length <= LARGEST_SEARCHED_DEEPLY) {
    const members = ordered(store, set);
    for (let index = 0; index < members.length && compareUntyped(store, value, members[index]!) > 0;) index++;
    return;
  }
  assertComparableWithMember(store, value, items[0]!);
  assertComparableWithMember(store, value, items[items.length - 1]!);
}

function assertComparableWithMember(store: ValueStore, value: Value, member: Value): void {
  if (typeof member !== 'object' || typeof value !== 'object' || member.kind !== value.kind || value.kind === ATOM)
    assertComparable(store, value, member);
}

/** A state holds only sets whose members can be compared. Each distinct value is looked at once. */
export function assertStorable(store: ValueStore, value: Value): void {
  if (typeof value !== 'object' || value.isStorable || value.kind === LAZY) return;
  if (value.kind === SET) ordered(store, value);
  if (value.head) assertStorable(store, value.head);
  for (const item of value.items) assertStorable(store, item);
  value.isStorable = true;
}
