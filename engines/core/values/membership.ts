/** Whether a set has a value, and the operations that rest on that. */
import { built, countOf, find, lazy, subsetOf, type LazySet } from './sets.js';
import type { ValueStore } from './store.js';
import { assertComparableWithMembers, sortOf, wrongSort } from './untyped.js';
import { SET, type Compound, type Value } from './value.js';

export function contains(store: ValueStore, set: Compound, value: Value): boolean {
  if (set.kind !== SET) return obeysRule(store, lazy(set), value);
  if (find(store, set, value) >= 0) return true;
  if (store.isUntyped) assertComparableWithMembers(store, set, value);
  return false;
}

function obeysRule(store: ValueStore, set: LazySet, value: Value): boolean {
  const { knownMembers, memberSort } = set;
  const code = typeof value === 'object' ? value.code : 0;
  if (code !== 0 && knownMembers?.has(code)) return true;
  if (store.isUntyped && memberSort && sortOf(value) !== memberSort)
    return sortOf(value) !== 'a model value' && set.count() > 0 && wrongSort(store, value, memberSort);
  const isMember = set.has(value);
  if (isMember && code !== 0) knownMembers?.add(code);
  return isMember;
}

export function intersection(store: ValueStore, a: Compound, b: Compound): Compound {
  return countOf(a) <= countOf(b) ? sifted(store, built(a), b, true) : sifted(store, built(b), a, true);
}

export function difference(store: ValueStore, a: Compound, b: Compound): Compound {
  const whole = built(a);
  const { items, sorted } = whole;
  const place = sorted && b.kind === SET && b.items.length === 1 ? find(store, whole, b.items[0]!) : -1;
  if (!sorted || place < 0) return sifted(store, whole, b, false);
  // A recursion takes a set apart by choosing one member after another, and should not sort the rest each time.
  const rest = subsetOf(whole, without(items, items[place]!));
  rest.sorted = sorted === items ? rest.items : without(sorted, items[place]!);
  return rest;
}

function without(items: Value[], dropped: Value): Value[] {
  const rest: Value[] = [];
  for (const item of items) if (item !== dropped) rest.push(item);
  return rest;
}

/** The members of a built set that the other has, or those that it lacks. */
function sifted(store: ValueStore, set: Compound, other: Compound, isWanted: boolean): Compound {
  const members: Value[] = [];
  for (const member of set.items) if (contains(store, other, member) === isWanted) members.push(member);
  return subsetOf(set, members);
}
