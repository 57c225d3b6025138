/** Compositions and refinements where FizzBee skips a step, a half of one, or the initial states. */
import { expect, test } from 'vitest';
import { across, action, always, checked, init, lines, step } from './specs.js';

const view = (value) => lines('atomic func view()', [`return ${value}`]);
const REFINES = lines('refine', ['_: view', 'Abstract: Abstract.view']);
const COUNTER = init('n = 0') + step('n = (n + 1) % 4') + view('n');
/** From either floor, `Recall` comes to the same point of choice. */
const lift = (head = 'atomic action') =>
  init('n = 0', 'door = 0') +
  lines(`${head} Recall`, ['require n > 0', 'atomic:', '    n = 0', '    door = oneof [0, 1]']) +
  action('Climb', 'require n < 2', 'n += 1');

test.for([
  [
    'changes the view on both sides of a choice',
    step('n = (n + 1) % 4', 'm = oneof [0, 1]', 'n = (n + 1) % 4'),
    'checker-fault',
  ],
  ['is wrong only half way', step('n = n + 9', 'm = oneof [0, 1]', 'n = (n - 8) % 4'), 'checker-fault'],
  ['chooses first', step('m = oneof [0, 1]', 'n = (n + 1) % 4'), 'verified'],
  ['chooses last, and is wrong', step('n = (n + 2) % 4', 'm = oneof [0, 1]'), 'refinement-violated'],
  ['pauses, and is wrong', lines('action Step', ['n = (n + 2) % 4', 'n = 0']), 'refinement-violated'],
])('a refinement that %s', async ([, steps, reason], context) => {
  const result = await checked(context, {
    'a.fizz': REFINES + init('n = 0', 'm = 0') + steps + view('n'),
    'Abstract.fizz': COUNTER,
  });
  expect(result.reason, result.message).toBe(reason);
});

test('every step of the abstract spec is a counterpart', async (context) => {
  const concrete = init('n = 0') + action('Recall', 'n = 0') + action('Climb', 'require n < 2', 'n += 1');
  const result = await checked(context, {
    'a.fizz': REFINES + concrete + view('n'),
    'Abstract.fizz': lift() + view('n'),
  });
  expect(result.reason, result.message).toBe('verified');
});

test.for([
  ['atomic action', 1, 'transition-violated'],
  ['atomic action', 2, 'verified'],
  ['action', 2, 'checker-fault'],
])('a composition with an %s that may fall %i floors', async ([head, floors, reason], context) => {
  const result = await checked(context, {
    'a.fizz':
      lines('compose', ['Lift: Lift.view', 'Bell: Bell.view']) + across(`before.Lift.n - after.Lift.n <= ${floors}`),
    'Lift.fizz': lift(head) + view(0),
    'Bell.fizz': init('on = False') + step('on = not on') + view(0),
  });
  expect(result.reason, result.message).toBe(reason);
});

test('a refinement that starts in the wrong state', async (context) => {
  const result = await checked(context, {
    'a.fizz': REFINES + COUNTER.replace('n = 0', 'n = 2'),
    'Abstract.fizz': COUNTER,
  });
  expect(result).toMatchObject({ reason: 'refinement-violated', message: expect.stringContaining('an initial state') });
  expect(result.trace.states).toEqual([{ action: null, values: { n: { '#bigint': '2' } } }]);
});

const LAMP = lines('role Lamp', ['action Init:', '    self.n = 0', 'atomic fair action Light:', '    self.n = 1']);

test.for([
  ['only in its initial state', init('n = 0') + step('n = 1'), 'Left.n + Right.n > 0', 'invariant-violated'],
  ['nowhere', init('n = 0') + step('n = 1'), 'Left.n + Right.n < 3', 'verified'],
  [
    'by steps that change only roles',
    LAMP + init('lamp = Lamp()'),
    'Left.lamp.n + Right.lamp.n < 2',
    'invariant-violated',
  ],
  ['by no step of its roles', LAMP + init('lamp = Lamp()'), 'Left.lamp.n + Right.lamp.n < 3', 'verified'],
])('a composition that is broken %s', async ([, part, claim, reason], context) => {
  const result = await checked(context, {
    'a.fizz': lines('compose', ['Left: Left.view', 'Right: Right.view']) + always(claim),
    'Left.fizz': part + view(0),
    'Right.fizz': part + view(0),
  });
  expect(result.reason, result.message).toBe(reason);
});
