import { expect, test } from 'vitest';
import { amend, combine } from '../../engines/evidence.js';

test.for(['fault', 'counterexample', 'failure', 'sampled'])('a later run neither erases nor replaces %s', (field) => {
  for (const later of [{}, { [field]: undefined }, { [field]: 'second' }, undefined])
    expect(combine({ [field]: 'first' }, later)[field]).toBe('first');
  expect(combine({ [field]: undefined }, { [field]: 'second' })[field]).toBe('second');
});

test('a run that found no initial state is not outvoted', () => {
  expect(combine({ hasInitialState: false }, { hasInitialState: true }).hasInitialState).toBe(false);
  expect(combine({ hasInitialState: true }, { hasInitialState: false }).hasInitialState).toBe(false);
  expect(combine({ hasInitialState: true }, {}).hasInitialState).toBe(true);
});

test('gaps, warnings and signs of vacuity add up', () => {
  const first = { gaps: ['g1'], warnings: ['w1'], vacuity: { deadActions: ['a'], otherSigns: ['s'] } };
  const second = { gaps: ['g2'], vacuity: { deadActions: ['b', 'a'], otherSigns: undefined, constantProperties: [] } };
  expect(combine(first, undefined, second, { vacuity: { deadActions: [] } })).toEqual({
    gaps: ['g1', 'g2'],
    warnings: ['w1'],
    vacuity: { deadActions: ['a', 'b'], otherSigns: ['s'], constantProperties: [] },
  });
});

test('a skipped property and a bound that was reached are not forgotten', () => {
  const first = { properties: [{ name: 'A', skipped: 'why' }], bounds: [{ name: 'steps', reached: true }] };
  const second = { properties: [{ name: 'B' }, { name: 'A' }], bounds: [{ name: 'steps', reached: false }] };
  expect(combine(first, second, { properties: [], bounds: [] })).toMatchObject({
    properties: [{ name: 'A', skipped: 'why' }, { name: 'B' }],
    bounds: [{ name: 'steps', reached: true }],
  });
});

test('of a measurement, the last one taken counts', () => {
  const runs = [
    { distinctStates: 1, finished: true },
    { distinctStates: 2, finished: false },
    { distinctStates: undefined },
  ];
  expect(combine(...runs)).toMatchObject({ distinctStates: 2, finished: false });
});

test('an amendment withdraws only what it names', () => {
  const evidence = { counterexample: 'found', failure: 'crash', gaps: ['g1'] };
  expect(amend(evidence, { counterexample: undefined, gaps: ['g2'] })).toEqual({
    failure: 'crash',
    gaps: ['g1', 'g2'],
    warnings: [],
    vacuity: {},
  });
  expect(amend(evidence, combine({ gaps: ['g2'] })).counterexample).toBe('found');
});
