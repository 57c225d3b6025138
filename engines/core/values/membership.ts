/** Whether a set has a value, and the operations that rest on that. */
import { built, countOf, lazy, placeOf, subsetOf, type LazySet } from './sets.js';
import type { ValueStore } from './store.js';
import { assertComparableWithMembers, sortOf, wrongSort } from './untyped.js';
import { SET, type Compound, type Value } from './value.js';

const MOST_KNOWN_MEMBERS = 2 ** 20;

export function contains(store: ValueStore, set: Compound, value: Value): boolean {
  if (set.kind !== SET) return obeysRule(store, lazy(set), value);
  if (placeOf(store, set, value) >= 0) return true;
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
  if (isMember && code !== 0 && knownMembers && knownMembers.size < MOST_KNOWN_MEMBERS) knownMembers.add(code);
  return isMember;
}

export function intersection(store: ValueStore, a: Compound, b: Compound): Compound {
  const [smaller, larger] = countOf(a) <= countOf(b) ? [built(a), b] : [built(b), a];
  const members = smaller.items.filter((member) => contains(store, larger, member));
  return subsetOf(smaller, members);
}

export function difference(store: ValueStore, a: Compound, b: Compound): Compound {
  const members = built(a).items.filter((member) => !contains(store, b, member));
  return subsetOf(built(a), members);
}
