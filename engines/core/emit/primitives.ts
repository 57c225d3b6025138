/** The primitives, as generated code calls them. A partial one is given its site after its operands. */
import { fail } from '../ir/failure.js';
import type { Primitive } from '../ir/primitives.js';
import { add, multiply, negate, power, quotient, remainder, subtract } from '../values/integers.js';
import { combinations, Endless, Interval, isSubset, listsOver, Powerset, Product } from '../values/lazy-sets.js';
import { mapOf, placeOfKey, put } from '../values/maps.js';
import { contains, difference, intersection } from '../values/membership.js';
import { built, countOf, isFiniteSet, setOf, size, union, unionOfAll } from '../values/sets.js';
import { ordered } from '../values/untyped.js';
import type { ValueStore } from '../values/store.js';
import { Compound, list, TUPLE, VARIANT, type Integer, type Text, type Value } from '../values/value.js';
import { untypedPrimitivesOn, type InlineUntypedPrimitive } from './untyped-primitives.js';

/** The emitter writes these out in place. */
export type InlinePrimitive =
  | Extract<
      Primitive,
      'not' | 'equal' | 'less' | 'atMost' | 'greater' | 'atLeast' | 'record' | 'field' | 'variantLabel' | 'variantValue'
    >
  | InlineUntypedPrimitive;

/** These take their operands as one array. */
export const VARIADIC: ReadonlySet<Primitive> = new Set(['set', 'list', 'tuple', 'map', 'product', 'functionsWith']);

export type Implementations = Record<Exclude<Primitive, InlinePrimitive>, (...operands: never[]) => unknown>;

type Fold = (first: Value, second: Value) => Value;

/** The intervals within these bounds are few, so each is built once. */
const NEAR_ZERO = 40;
const MOST_LISTS = 2 ** 22;

export function primitivesOn(store: ValueStore): Implementations {
  const integers = store.unique(new Endless(store, 'Int', 'an integer', () => true));
  const naturals = store.unique(new Endless(store, 'Nat', 'an integer', (value) => (value as Integer) >= 0));
  const replace = (map: Compound, key: Value, value: Value, site?: number): Compound =>
    store.replaced(map, placeOfKey(store, map, key, site), value);
  const interval = (low: Integer, high: Integer): Compound =>
    typeof low === 'number' && typeof high === 'number' && low >= -NEAR_ZERO && high <= NEAR_ZERO && low <= NEAR_ZERO
      ? store.range(low, Math.max(0, high - low + 1))
      : new Interval(store, low, high);
  const ofPairs = (pairs: Value[]): Compound =>
    mapOf(
      store,
      pairs.map((pair) => (pair as Compound).items),
    );

  return {
    ...untypedPrimitivesOn(store),
    add,
    subtract,
    multiply,
    negate,
    quotient,
    remainder,
    power,

    tuple: (items: Value[]) => new Compound(TUPLE, undefined, items),
    component: ({ items }: Compound, place: number) => items[place - 1]!,
    withField: replace,
    variant: (label: Compound, value: Value) => new Compound(VARIANT, label, [value]),

    set: (members: Value[]) => setOf(store, members),
    integers: () => integers,
    naturals: () => naturals,
    interval,
    powerset: (base: Compound) => new Powerset(store, base),
    product: (factors: Compound[]) => new Product(store, factors),
    mapsBetween: (keys: Compound, values: Compound) =>
      new Product(
        store,
        built(keys).items.map(() => values),
        built(keys),
      ),
    listsOver: (base: Compound) => listsOver(store, base),
    listsUpTo(base: Compound, longest: Integer) {
      const { items } = built(base);
      if (items.length ** Number(longest) > MOST_LISTS) fail('a set has too many lists', undefined, 'too-large');
      const lengths = [...Array(items.length > 0 && longest > 0 ? Number(longest) + 1 : 1).keys()];
      const lists = lengths.flatMap((length) => [...combinations(Array.from({ length }, () => items))].map(list));
      return setOf(store, lists);
    },
    contains: (set: Compound, value: Value) => contains(store, set, value),
    subset: (a: Compound, b: Compound) => isSubset(store, a, b),
    union: (a: Compound, b: Compound) => union(store, a, b),
    intersection: (a: Compound, b: Compound) => intersection(store, a, b),
    difference: (a: Compound, b: Compound) => difference(store, a, b),
    unionOfAll: (sets: Compound) => unionOfAll(store, built(sets).items),
    isFinite: isFiniteSet,
    size,
    onlyMember: (set: Compound, site: number) =>
      countOf(set) === 1 ? built(set).items[0]! : fail(`a set of ${countOf(set)} members has no only member`, site),
    leastMember: (set: Compound, site: number) =>
      ordered(store, set)[0] ?? fail('an empty set has no member to choose', site),
    foldSet: (set: Compound, first: Value, step: Fold) =>
      ordered(store, set).reduce((sum, each) => step(sum, each), first),

    map: ofPairs,
    mapOfPairs: (pairs: Compound) => ofPairs(ordered(store, pairs)),
    keys: ({ head }: Compound) => head!,
    get: (map: Compound, key: Value, site: number) => map.items[placeOfKey(store, map, key, site)]!,
    put: (map: Compound, key: Value, value: Value) => put(store, map, key, value),
    replace,
    replaceBy(map: Compound, key: Value, change: (old: Value) => Value, site: number) {
      const place = placeOfKey(store, map, key, site);
      return store.replaced(map, place, change(map.items[place]!));
    },

    list,
    range: (start: Integer, end: Integer) =>
      list(
        start <= end
          ? ordered(store, new Interval(store, start, subtract(end, 1)))
          : ordered(store, new Interval(store, add(end, 1), start)).toReversed(),
      ),
    length: ({ items }: Compound) => items.length,
    indices: ({ items }: Compound) => interval(0, items.length - 1),
    append: ({ items }: Compound, last: Value) => list([...items, last]),
    concat: (a: Compound, b: Compound) => list(a.items.concat(b.items)),
    select: ({ items }: Compound, test: (item: Value) => boolean) => list(items.filter((item) => test(item))),
    foldLeft: ({ items }: Compound, first: Value, step: Fold) => items.reduce((sum, item) => step(sum, item), first),
    foldRight: ({ items }: Compound, last: Value, step: Fold) =>
      items.reduceRight((sum, each) => step(each, sum), last),
    head: ({ items }: Compound, site: number) => items[0] ?? fail('head of an empty list', site),
    tail: ({ items }: Compound, site: number) =>
      items.length > 0 ? list(items.slice(1)) : fail('tail of an empty list', site),
    nth: (whole: Compound, index: Integer, site: number) => whole.items[placeIn(whole, index, site)]!,
    replaceNth: (whole: Compound, index: Integer, item: Value, site: number) =>
      store.replaced(whole, placeIn(whole, index, site), item),
    slice: ({ items }: Compound, start: Integer, end: Integer, site: number) =>
      start >= 0 && start <= end && end <= items.length
        ? list(items.slice(Number(start), Number(end)))
        : fail(`slice(${String(start)}, ${String(end)}) of a list of length ${items.length}`, site),

    assert: (holds: boolean, site: number) => holds || fail('an assert failed', site, 'assertion'),
    undefined: ({ text }: Text, site: number) => fail(text, site),
  };
}

function placeIn({ items }: Compound, index: Integer, site: number): number {
  if (index >= 0 && index < items.length) return Number(index);
  return fail(`index ${String(index)} of a list of length ${items.length}`, site);
}
