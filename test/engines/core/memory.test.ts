/** A search keeps to the memory that it is given. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Memory, OutOfMemory } from '../../../engines/core/memory.js';
import { Parents } from '../../../engines/core/search/parents.js';
import { StateTable } from '../../../engines/core/search/state-table.js';
import { ValueStore } from '../../../engines/core/values/store.js';
import { folderWith, ROOT, rsmJson } from '../../support/cli.js';
import { tla } from '../../support/tla.js';

test.for([
  [1, 600_000],
  [5, 200_000],
  [3000, 500],
])('a table of rows of %i words keeps %i states and their parents, across its pages', ([words, count]) => {
  const table = new StateTable(words, new Memory());
  const row = new Int32Array(words);
  const rowOf = (number) => row.fill(number).fill(-number, words - 1);
  for (let number = 0; number < count; number++) table.offer(rowOf(number), (number >> 1) - Number(number === 0));
  table.settle();
  const lost = Array.from({ length: count }, (_, number) => number).filter(
    (number) => table.find(rowOf(number)) !== number || table.state(number).at(-1) !== (-number | 0),
  );
  expect([table.count, lost, table.find(rowOf(count))]).toEqual([count, [], -1]);
  expect(table.pathTo(count - 1).slice(-2)).toEqual([(count - 1) >> 1, count - 1]);
});

test.for([0, 1, 8, 9, 100_000, -3])('parents that lie %i apart are kept', (gap) => {
  const given = Array.from({ length: 200 }, (_, state) => (state < 40 ? -1 : 1000 + gap * state));
  const parents = new Parents(new Memory());
  for (const parent of given) parents.push(parent);
  expect(given.map((_, state) => parents.of(state))).toEqual(given);
});

test('large integers keep their codes, and are charged to the budget', () => {
  const store = new ValueStore();
  const integers = Array.from({ length: 5000 }, (_, at) => BigInt(at - 2500) * 2_147_483_629n + 2n ** 70n);
  const codes = integers.map((each) => store.codeOf(each));
  expect(codes.map((code) => store.decode(code))).toEqual(integers);
  expect(integers.map((each) => store.codeOf(each))).toEqual(codes);

  const full = new ValueStore(new Memory(() => false));
  expect(() => Array.from({ length: 30_000 }, (_, at) => full.codeOf(2n ** 40n + BigInt(at)))).toThrow(OutOfMemory);
});

const wide = (invariant) => {
  const body = `EXTENDS Naturals\nVARIABLES x, y\nInit == x = 0 /\\ y = 0
Next == \\E k \\in 0..999 : x' = y /\\ y' = y * 1000 + k\nSafe == ${invariant}`;
  return join(folderWith({ 'M.tla': tla('M', body), 'M.cfg': 'INIT Init NEXT Next INVARIANT Safe' }), 'M.tla');
};

test('--heap bounds the table of states, and the verdict says how far the search got', async () => {
  const result = await rsmJson(['verify', wide('y >= 0'), '--engine', 'builtin', '--heap', '40m']);
  expect(result).toMatchObject({ reason: 'out-of-memory', message: expect.stringMatching(/states, depth \d/) });
  expect(result.stats.distinctStates).toBeGreaterThan(100_000);
  expect(result.stats.distinctStates).toBeLessThan((40 * 2 ** 20) / 12);
});

test('a counterexample that waits in the queue stands when memory runs out', async () => {
  const result = await rsmJson(['verify', wide('y # 99999'), '--engine', 'builtin', '--heap', '40m']);
  expect([result.reason, result.trace.states.length]).toEqual(['invariant-violated', 3]);
});

test('--heap bounds the JSON checker too', async () => {
  const result = await rsmJson(['verify', join(ROOT, 'bench/models/pool-1e7.sm.json'), '--heap', '32m']);
  expect(result.reason).toBe('out-of-memory');
});
