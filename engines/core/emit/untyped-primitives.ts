/** The primitives that only a language with no types needs, as generated code calls them. */
import { asFailure, fail } from '../ir/failure.js';
import type { UntypedPrimitive } from '../ir/primitives.js';
import { domainOf, functionOn, FunctionSet, keyPosition, merged, positionOf } from '../values/functions.js';
import { integer } from '../values/integers.js';
import { Endless, Filtered, Union } from '../values/lazy-sets.js';
import { mapOf } from '../values/maps.js';
import { written } from '../values/print.js';
import { contains, difference, intersection } from '../values/membership.js';
import { built, isWorthBuilding, size, subsetOf, union, unionOfAll } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { assertStorable, ordered, sortOf, wrongSort } from '../values/untyped.js';
import { ATOM, LIST, list, SET, STRING, type Compound, type Integer, type Text, type Value } from '../values/value.js';

export type InlineUntypedPrimitive = Extract<
  UntypedPrimitive,
  'mapping' | 'atPosition' | 'suspect' | 'depth' | 'searchTotal'
>;

type Test = (member: Value) => boolean;

const LARGEST_INTEGER = 2n ** 31n - 1n;

export function untypedPrimitivesOn(
  store: ValueStore,
): Record<Exclude<UntypedPrimitive, InlineUntypedPrimitive>, (...operands: never[]) => unknown> {
  const strings = store.unique(new Endless(store, 'STRING', 'a string', () => true));
  const sequence = (value: Compound, site: number): Compound =>
    value.kind === LIST ? value : wrongSort(store, value, 'a sequence', site);
  const where = (set: Compound, test: Test): Compound =>
    isWorthBuilding(set)
      ? subsetOf(
          built(set),
          built(set).items.filter((member) => test(member)),
        )
      : new Filtered(store, set, test);
  const modulo = (a: Integer, b: Integer): bigint => ((BigInt(a) % BigInt(b)) + BigInt(b)) % BigInt(b);

  return {
    asInteger: (value: Value, site: number) =>
      typeof value === 'number' || typeof value === 'bigint' ? value : wrongSort(store, value, 'an integer', site),
    asSequence: sequence,
    asSet: (value: Compound, site: number) => (value.kind >= SET ? value : wrongSort(store, value, 'a set', site)),
    within32Bits: (value: Integer, site: number) =>
      typeof value === 'number' || (value <= LARGEST_INTEGER && value >= -LARGEST_INTEGER - 1n)
        ? value
        : fail(`${String(value)} overflows a 32-bit integer`, site),
    floorQuotient(a: Integer, b: Integer, site: number) {
      if (b === 0) fail('division by zero', site);
      return typeof a === 'number' && typeof b === 'number'
        ? Math.floor(a / b) | 0
        : integer((BigInt(a) - modulo(a, b)) / BigInt(b));
    },
    modulo(a: Integer, b: Integer, site: number) {
      if (b <= 0) fail(`the divisor of % must be positive, and is ${String(b)}`, site);
      return typeof a === 'number' && typeof b === 'number' ? (((a % b) + b) % b) | 0 : integer(modulo(a, b));
    },

    strings: () => strings,
    cardinality: (set: Compound, site: number) => (set.kind === SET ? ordered(store, set).length : size(set, site)),
    setWhere(set: Compound, test: Test) {
      try {
        return where(set, test);
      } catch (error) {
        // The condition need not have a value for a member that nobody asks about.
        asFailure(error);
        return new Filtered(store, set, test, false);
      }
    },
    lazyUnion: (a: Compound, b: Compound) =>
      isWorthBuilding(a) && isWorthBuilding(b) ? union(store, a, b) : new Union(store, [a, b]),
    lazyIntersection: (a: Compound, b: Compound) =>
      isWorthBuilding(a) || isWorthBuilding(b)
        ? intersection(store, a, b)
        : where(a, (member) => contains(store, b, member)),
    lazyDifference: (a: Compound, b: Compound) =>
      isWorthBuilding(a) ? difference(store, a, b) : where(a, (member) => !contains(store, b, member)),
    unionOfEach(index: Compound, setAt: (member: Value) => Compound) {
      const sets = built(index).items.map((member) => setAt(member));
      return sets.every(isWorthBuilding) ? unionOfAll(store, sets) : new Union(store, sets);
    },

    asFunction: ({ head, items }: Compound) => functionOn(head!, items),
    valueAt: (f: Compound, key: Value, site: number) => f.items[keyPosition(store, f, key, site)]!,
    domain: (f: Compound, site: number) => domainOf(store, f, site),
    position: (f: Compound, key: Value, site: number) => positionOf(store, f, key, site),
    withPosition: (f: Compound, place: number, value: Value) => store.replaced(f, place, value),
    merge: (first: Compound, second: Compound, site: number) => merged(store, first, second, site),
    functionsBetween: (domain: Compound, range: Compound) =>
      new FunctionSet(
        store,
        domain,
        built(domain).items.map(() => range),
      ),
    functionsWith(operands: Value[]) {
      const { head, items } = mapOf(
        store,
        operands.flatMap((key, at) => (at % 2 === 0 ? [[key, operands[at + 1]!]] : [])),
      );
      return new FunctionSet(store, head!, items as Compound[]);
    },
    memoized(operator: (key: Value) => Value) {
      const known = new Map<number, Value>();
      return (key: Value): Value => {
        const code = store.codeOf(key);
        if (!known.has(code)) known.set(code, operator(key));
        return known.get(code)!;
      };
    },

    sequenceLength: (value: Compound, site: number) =>
      (value.kind === STRING ? (value as Text).text : sequence(value, site).items).length,
    sequenceConcat(a: Compound, b: Compound, site: number) {
      if (a.kind === STRING && b.kind === STRING) return store.text((a as Text).text + (b as Text).text);
      return list([...sequence(a, site).items, ...sequence(b, site).items]);
    },
    sequenceTail(value: Compound, site: number) {
      const whole = value.kind === STRING ? (value as Text).text : sequence(value, site).items;
      if (whole.length === 0) fail('an empty sequence has no Tail', site);
      return typeof whole === 'string' ? store.text(whole.slice(1)) : list(whole.slice(1));
    },
    sortOf: (value: Value) => store.text(sortOf(value)),
    atomNamed: (name: Text, site: number) =>
      name.kind === STRING ? store.text(name.text, ATOM) : wrongSort(store, name, 'a string', site),
    subsequence(value: Compound, first: Integer, last: Integer, site: number) {
      const whole = value.kind === STRING ? (value as Text).text : sequence(value, site).items;
      if (first <= last && (first < 1 || last > whole.length))
        fail(`${String(first)}..${String(last)} is outside a sequence of length ${whole.length}`, site);
      const part = first <= last ? whole.slice(Number(first) - 1, Number(last)) : whole.slice(0, 0);
      return typeof part === 'string' ? store.text(part) : list(part);
    },
    written(value: Value) {
      const stored = store.decode(store.codeOf(value));
      assertStorable(store, stored);
      return store.text(written(store, stored));
    },
    failedAssertion: (message: Value, site: number) =>
      fail(`an Assert failed: ${written(store, message)}`, site, 'assertion'),
  };
}
