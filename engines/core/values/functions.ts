/** Functions in a language with no types. One on `1..n` is always a list and any other a map, so that each has one form. */
import { fail } from '../ir/failure.js';
import { combinations, Product } from './lazy-sets.js';
import { shown } from './print.js';
import { built, find, placeOf } from './sets.js';
import type { ValueStore } from './store.js';
import { assertComparableWithMembers, ordered, wrongSort } from './untyped.js';
import { Compound, list, LIST, MAP, SET, type Value } from './value.js';

function isOneToN({ items }: Compound): boolean {
  return items.length === 0 || (items[0] === 1 && items[items.length - 1] === items.length);
}

/** `items` follow the order of the built set's own. */
export function functionOn(domain: Compound, items: Value[]): Compound {
  return isOneToN(domain) ? list(items) : new Compound(MAP, domain, items);
}

export function domainOf(store: ValueStore, f: Compound, site?: number): Compound {
  if (f.kind === MAP) return f.head!;
  if (f.kind !== LIST) wrongSort(store, f, 'a function', site);
  return store.range(1, f.items.length);
}

/** The place of the key's value among the function's items, or a negative number. */
export function positionOf(store: ValueStore, f: Compound, key: Value, site?: number): number {
  if (f.kind === LIST && typeof key === 'number') return key <= f.items.length ? key - 1 : -1;
  const domain = domainOf(store, f, site);
  const place = find(store, domain, key);
  if (place < 0) assertComparableWithMembers(store, domain, key);
  return place;
}

export function keyPosition(store: ValueStore, f: Compound, key: Value, site: number): number {
  const place = f.kind === MAP ? find(store, f.head!, key) : positionOf(store, f, key, site);
  return place >= 0 ? place : outsideDomain(store, f, key, site);
}

function outsideDomain(store: ValueStore, f: Compound, key: Value, site: number): never {
  return fail(`${shown(store, key)} is not in the domain of ${shown(store, f)}`, site);
}

/** The functions with this domain whose values come from these sets: a set of functions, of records or of tuples. */
export class FunctionSet extends Product {
  constructor(store: ValueStore, domain: Compound, factors: Compound[]) {
    super(store, factors, store.canonical(built(domain)) as Compound);
  }

  protected override fits({ head, items }: Compound): boolean {
    return head ? this.store.equal(head, this.keys!) : isOneToN(this.keys!) && items.length === this.factors.length;
  }

  /** By their values, of which that of the first key counts most. */
  override inOrder(): Value[] {
    const { store, factors, keys } = this;
    if (this.count() === 0) return [];
    // In a combination, the last list counts most.
    const places = ordered(store, keys!)
      .map((key) => placeOf(store, keys!, key))
      .reverse();
    const sources = [...places.keys()].sort((a, b) => places[a]! - places[b]!);
    const choices = combinations(places.map((place) => ordered(store, factors[place]!)));
    return Array.from(choices, (chosen) => this.memberWith(sources.map((source) => chosen[source]!)));
  }

  override memberWith(items: Value[]): Compound {
    return functionOn(this.keys!, items);
  }
}

/** The first function, and where it has no value, the second. */
export function merged(store: ValueStore, first: Compound, second: Compound, site: number): Compound {
  const keys = domainOf(store, first, site).items.slice();
  const items = first.items.slice();
  for (const [at, key] of domainOf(store, second, site).items.entries()) {
    const place = placeOf(store, new Compound(SET, undefined, keys), key);
    if (place >= 0) continue;
    keys.splice(~place, 0, key);
    items.splice(~place, 0, second.items[at]!);
  }
  return functionOn(new Compound(SET, undefined, keys), items);
}
