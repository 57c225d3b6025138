import { expect, test } from 'vitest';
import { MachineSystem } from '../../engines/checkers/machine/system.js';
import { parseMachine } from '../../engines/languages/machine/parse.js';
import { StoredSystem } from '../../src/check/stored-system.js';
import { StateSpace } from '../../src/conform/state-space.js';
import { behaviourOf } from '../../src/mutate/equivalence.js';

const counter = (int_bound) => {
  const transitions = [{ label: 'up', set: { n: { incr: 1 } } }];
  const text = JSON.stringify({ fields: ['n'], initial: { n: 0 }, transitions, int_bound });
  return new MachineSystem(parseMachine({ path: 'a.sm.json', text }, {}));
};

test('a step that a system cannot take puts its state on the frontier', () => {
  const space = new StateSpace(counter(2));
  expect([space.states.map((state) => space.isFrontier(state)), space.isComplete]).toEqual([
    [false, false, true],
    false,
  ]);
  expect(behaviourOf(counter(2))).toBeUndefined();
});

test('a machine and its stored graph are the same system', () => {
  const transitions = [false, true].map((on) => ({ label: 'flip', when: { on }, set: { on: !on } }));
  const text = JSON.stringify({ fields: ['on'], initial: { on: false }, transitions });
  const machine = behaviourOf(new MachineSystem(parseMachine({ path: 'a.sm.json', text }, {})));
  const edges = [0, 1].map((from) => ({ from, to: 1 - from, action: 'flip', picks: {} }));
  const startingAt = (initial) =>
    behaviourOf(new StoredSystem({ states: [{ on: true }, { on: false }], initial, edges, frontier: [] }));
  expect([startingAt([1]), startingAt([0])].map((stored) => stored === machine)).toEqual([true, false]);
});
