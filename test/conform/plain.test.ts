import { expect, test } from 'vitest';
import { isSame, Layout, plainOf } from '../../src/conform/plain.js';

const int = (digits) => ({ '#bigint': String(digits) });
const UNIT = { '#tup': [] };

test.each([
  [int(7), 7, [], ['7', 8, true]],
  [int('9007199254740993'), '9007199254740993', [], [9007199254740992]],
  [{ '#set': [int(1), int(2)] }, [1, 2], [[2, 1]], [[1], [1, 1], [1, 2, 2], { 1: 1, 2: 2 }]],
  [[int(1), int(2)], [1, 2], [{ 1: 1, 2: 2 }], [[2, 1], [1]]],
  [{ '#tup': ['a', true] }, ['a', true], [], [[true, 'a']]],
  [
    { '#map': [['ann', { '#set': ['x', 'y'] }]] },
    { ann: ['x', 'y'] },
    [{ ann: ['y', 'x'] }, [['ann', ['y', 'x']]]],
    [{}, { ann: ['x', 'y'], bob: [] }],
  ],
  [{ '#map': [[int(3), 'c']] }, [[3, 'c']], [{ 3: 'c' }], [{ 4: 'c' }, ['c']]],
  [{ '#map': [] }, {}, [[]], [null, '']],
  [{ a: int(1), b: 'x' }, { a: 1, b: 'x' }, [], [{ a: 1 }, { a: 1, c: 'x' }, { a: 1, constructor: 'x' }]],
  [
    { tag: 'Open', value: UNIT },
    'Open',
    [{ tag: 'Open' }, { tag: 'Open', value: [] }],
    ['Shut', { tag: 'Open', value: 1 }],
  ],
  [{ tag: 'Paid', value: int(3) }, { tag: 'Paid', value: 3 }, [], ['Paid', { tag: 'Paid' }]],
  [{ '#unserializable': 'None' }, null, [], ['None', false]],
  [{ '#unserializable': '0.5' }, 0.5, [], [0.25]],
])('%j is %j', (value, plain, alsoRight, wrong) => {
  expect(plainOf(value)).toEqual(plain);
  expect([plain, ...alsoRight].filter((each) => !isSame(value, each))).toEqual([]);
  expect(wrong.filter((each) => isSame(value, each))).toEqual([]);
});

const map = (...pairs) => ({ '#map': pairs });

test.each([
  [map(), map([int(1), 'a']), []],
  [map(), map(['a', 'a']), {}],
  [[], { ann: true }, {}],
  [[], ['a'], []],
  [map([{ tag: 'Open', value: UNIT }, true]), map([{ tag: 'Paid', value: int(1) }, true]), [['Open', true]]],
  [{ '#set': [map()] }, { '#set': [map([true, 'a'])] }, [[]]],
  [{ '#tup': [map(), map()] }, { '#tup': [map([true, 'a']), map()] }, [[], {}]],
  [
    { tag: 'Names', value: map() },
    { tag: 'Numbers', value: map([int(1), 'a']) },
    { tag: 'Names', value: {} },
  ],
])('%j, at the place of %j, is %j', (value, other, plain) => {
  const layout = new Layout();
  plainOf(other, layout);
  expect(plainOf(value, layout)).toEqual(plain);
  expect(isSame(value, plain)).toBe(true);
});
