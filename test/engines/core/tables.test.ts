/** Every hash is the same here, so each table must tell its entries apart by comparing them. */
import { expect, test, vi } from 'vitest';
import { Memo } from '../../../engines/core/emit/memo.js';
import { Memory } from '../../../engines/core/memory.js';
import { StateTable } from '../../../engines/core/search/state-table.js';
import { ValueStore } from '../../../engines/core/values/store.js';
import { Compound, LIST, list, TUPLE, VARIANT } from '../../../engines/core/values/value.js';

vi.mock('../../../engines/core/hash.js', async (original) => ({ ...(await original()), mixed: () => 7 }));

/** More than a table starts with room for. They differ in each word in turn. */
const ROWS = Array.from({ length: 1331 }, (_, n) =>
  Int32Array.of(n % 11, Math.floor(n / 11) % 11, Math.floor(n / 121)),
);

test.for(['add', 'offer'])('the table of states keeps each state once, by %s', (method) => {
  const table = new StateTable(3, new Memory());
  for (const row of [...ROWS, ...ROWS]) table[method](row, -1);
  table.settle();
  expect(table.count).toBe(ROWS.length);
  expect(ROWS.map((row) => table.find(row))).toEqual([...ROWS.keys()]);
  expect(ROWS.map((_, number) => table.state(number))).toEqual(ROWS);
  expect(table.find(Int32Array.of(0, 0, 11))).toBe(-1);
});

test('the store gives a code to each value, whether it differs in kind, head, length or an item', () => {
  const store = new ValueStore();
  const made = () => [
    ...ROWS.slice(0, 400).map((row) => list([...row])),
    ...[[], [1], [1, 1]].flatMap((items) => [
      new Compound(LIST, undefined, items),
      new Compound(TUPLE, undefined, items),
    ]),
    ...['Some', 'Other'].map((label) => new Compound(VARIANT, store.text(label), [1])),
  ];
  const codes = made().map((value) => store.codeOf(value));
  expect(new Set(codes).size).toBe(codes.length);
  expect(made().map((value) => store.codeOf(value))).toEqual(codes);
});

test('a remembered replacement is that of the same whole, place and value', () => {
  const store = new ValueStore();
  const wholes = [store.canonical(list([0, 0, 0])), store.canonical(list([5, 5, 5]))];
  // The first value at each place has a slot of its own, and all later ones share one.
  for (const value of [1, 2, 3, 2]) {
    for (const whole of wholes) {
      for (const place of [0, 1, 2])
        expect(store.replaced(whole, place, value).items).toEqual(whole.items.with(place, value));
    }
  }
  for (const value of [2, 3]) expect(store.replaced(wholes[0], 1, value).items).toEqual([0, value, 0]);
  for (const whole of wholes) expect(store.replaced(whole, 1, 3).items).toEqual(whole.items.with(1, 3));
});

test('a memo has one result for each list of inputs', () => {
  const memo = new Memo(3, new ValueStore(), new Memory());
  const resultOf = (row) => [...row].every((input, place) => memo.put(place, input)) && memo.get();
  const results = ROWS.map((_, at) => [true, false, at][at % 3]);
  for (const [at, row] of ROWS.entries()) {
    expect(resultOf(row)).toBeUndefined();
    memo.set(results[at]);
  }
  expect(ROWS.map(resultOf)).toEqual(results);
  expect([undefined, () => 1, list([1])].map((input) => memo.put(0, input))).toEqual([false, false, false]);
});
