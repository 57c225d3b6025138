import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StateSet } from '../../../../engines/checkers/machine/state-set.js';

/** Few values, so that rows often differ in one word only, or only in the five bits that share an entry. */
const WORD = fc.constantFrom(0, 1, 31, 32, 33, 64, -1, -32, 2 ** 30);
const batchesOf = (words) =>
  fc.array(fc.array(fc.array(WORD, { minLength: words, maxLength: words }), { maxLength: 40, size: 'max' }));

test.for([
  ['its own hash', undefined],
  ['every state in one slot', () => 0],
  ['every state in the last slot', (slotBits) => 2 ** slotBits - 1],
])('with %s, states are told apart by their words, and ranked without a gap', ([, homeOf]) => {
  const sizes = fc.integer({ min: 1, max: 3 }).chain((words) => fc.tuple(fc.constant(words), batchesOf(words)));
  const property = fc.property(sizes, ([words, batches]) => {
    const set = new StateSet(words, 40, undefined, homeOf);
    const known = new Map();
    for (const rows of batches) {
      const fresh = [...rows.keys()].filter(
        (at) => !known.has(String(rows[at])) && known.set(String(rows[at]), rows[at]),
      );
      set.batch.set(rows.flat());
      expect([...set.added.subarray(0, set.addBatch(rows.length))]).toEqual(fresh);
    }
    const ranks = [...known.values()].map((row) => set.rank(Int32Array.from(row), 0));
    expect(ranks.sort((a, b) => a - b)).toEqual([...ranks.keys()]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
