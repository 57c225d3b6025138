/** A set that makes its members in the language's order gives what building and sorting it would. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FunctionSet } from '../../../engines/core/values/functions.js';
import { Powerset } from '../../../engines/core/values/lazy-sets.js';
import { built, find, setOf } from '../../../engines/core/values/sets.js';
import { ValueStore } from '../../../engines/core/values/store.js';
import { ordered } from '../../../engines/core/values/untyped.js';
import { list } from '../../../engines/core/values/value.js';

const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { maxLength: 4 });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 200 });

/** Tuples get their codes as they are met, so the order of codes is not the language's. */
const tuples = (store, members) =>
  setOf(
    store,
    members.map((member) => list([member])),
  );

function expectSorted(store, set) {
  const codes = (members) => members.map((member) => store.codeOf(member));
  expect(codes(ordered(store, set))).toEqual(codes(ordered(store, built(set))));
}

test('subsets', () => {
  check(numbers, (members) => {
    const store = new ValueStore(undefined, true);
    const subsets = new Powerset(store, tuples(store, members));
    for (const subset of ordered(store, subsets))
      expect(ordered(store, subset)).toEqual(ordered(store, setOf(store, [...subset.items])));
    expectSorted(store, subsets);
  });
});

test('functions', () => {
  check(numbers, fc.boolean(), fc.array(numbers, { minLength: 4, maxLength: 4 }), (keys, areTuples, ranges) => {
    const store = new ValueStore(undefined, true);
    const domain = areTuples ? tuples(store, keys) : setOf(store, [...keys]);
    expectSorted(
      store,
      new FunctionSet(
        store,
        domain,
        keys.map((_, at) => tuples(store, ranges[at])),
      ),
    );
  });
});

test('a member is found in any copy of its set, by any copy of itself', () => {
  const store = new ValueStore(undefined, true);
  const [first, second, uncoded] = [0, 1, 2].map(() => tuples(store, [1, 2, 3]));
  expect(store.codeOf(second)).toBe(store.codeOf(first));
  for (const set of [first, second, uncoded])
    expect([1, 2, 3, 4].map((member) => Math.max(-1, find(store, set, list([member]))))).toEqual([0, 1, 2, -1]);
});
