/** Limits on one action and on a symmetry domain: they bound a pass, and are no deadlock. */
import { expect, test } from 'vitest';
import { domainsIn, withRoomierDomains } from '../../../../engines/languages/fizz/symmetry.js';
import { action, always, checked, init, lines, step } from './specs.js';

const limiting = (name, key = 'action_options') => `${key}:\n  "${name}":\n    max_actions: 2\n`;
const LIMITED = `---\n${limiting('Step')}---\n${init('n = 0')}`;
const CLOCK = lines('role Clock', ['action Init:', '    self.n = 0', 'atomic action Tick:', '    self.n += 1']);
const ids = (args) => `ROOM = 2\nIDS = symmetry.nominal(${args})\n${init('s = set()')}`;
const LEAVE = action('Leave', 'id = oneof s', 's.remove(id)');
const SMALL = always('len(s) < 9');
const BOUNDED = 'verified-within-bounds';

test.for([
  [
    'a deadlock that is at the limit, and real',
    LIMITED + step('require n < 2', 'n += 1') + always('n < 9'),
    'deadlock',
  ],
  [
    'a real deadlock behind one at the limit',
    LIMITED +
      step('require n in (0, 1, 2)', 'n += 1') +
      action('Down', 'require -4 < n and n <= 0', 'n -= 1') +
      always('n < 9'),
    'deadlock',
  ],
  ['a violation just past the limit', LIMITED + step('n += 1') + always('n < 3'), BOUNDED],
  [
    'a limit for each instance',
    `---\n${limiting('Clock#.Tick')}---\n${CLOCK}${init('c = Clock()')}${always('c.n < 9')}`,
    BOUNDED,
  ],
  [
    'an action that waits for a limited one',
    `---\noptions: {max_concurrent_actions: 2, crash_on_yield: false}\n${limiting('Step')}  Wait:\n    max_actions: 1\n---\n` +
      init('n = 0', 'w = 0') +
      step('require w', 'n += 1') +
      lines('action Wait', ['w = 1', 'require n > 2', 'w = 0']) +
      always('n < 9'),
    'checker-fault',
  ],
  ['a limit that is computed', ids('"id", len([1, 2])') + step('s.add(IDS.fresh())') + SMALL, 'checker-fault'],
  ['a domain that is used up', ids('"id", ROOM') + step('s.add(IDS.fresh())') + SMALL, BOUNDED],
  [
    'a deadlock with a full domain',
    ids('"id", 2') + step('require len(s) < 2', 's.add(IDS.fresh())') + SMALL,
    'deadlock',
  ],
  [
    'a domain with room left',
    ids('"id", limit=ROOM + 1') + step('require len(s) < 2', 's.add(IDS.fresh())') + LEAVE + SMALL,
    'verified',
  ],
  [
    'a step that asks for more than is left',
    ids('name="id", limit=3') +
      step('for i in range(2):', '    s.add(IDS.fresh())') +
      action('Clear', 's = set()') +
      SMALL,
    BOUNDED,
  ],
  ['a choice that lacks a new value', ids('"id", 2') + step('id = oneof IDS.choices()', 's.add(id)') + SMALL, BOUNDED],
  [
    'a materialized domain',
    ids('"id", 2, materialize=True') + step('id = oneof IDS.choices()', 's.add(id)') + SMALL,
    'verified',
  ],
])('%s', async ([, spec, reason], context) => {
  const result = await checked(context, { 'a.fizz': spec });
  expect(result.reason, result.message).toBe(reason);
});

test("a real deadlock's trace leads to it, and not to the limit", async (context) => {
  const spec = LIMITED + step('require n >= 0', 'n += 1') + action('Down', 'require -3 < n and n <= 0', 'n -= 1');
  const { trace } = await checked(context, { 'a.fizz': spec + always('n < 9') });
  expect(trace.states.map((state) => state.action)).toEqual([null, 'Down', 'Down', 'Down']);
});

test('a limit in fizz.yaml is no deadlock', async (context) => {
  const files = {
    'a.fizz': init('n = 0') + step('n += 1') + always('n < 9'),
    'fizz.yaml': limiting('Step', 'actionOptions'),
  };
  expect(await checked(context, files)).toMatchObject({
    reason: BOUNDED,
    bounds: [{ name: 'Step.max_actions', value: 2 }],
  });
});

test('the limits of domains are read and raised', () => {
  const source =
    'N = 2\nA = symmetry.interval("t", len(L), limit=N * 2 - 1)\nB = symmetry.rotational(name="r", limit=3)\n';
  expect(domainsIn(source).map(({ limits }) => limits.map(({ name, value }) => [name, value]))).toEqual([
    [
      ['limit', 3],
      ['divergence', 'len(L)'],
    ],
    [['limit', 3]],
  ]);
  expect(withRoomierDomains(source)).toBe(source.replace('len(L), limit=N * 2 - 1', 'len(L) + 1, limit=N * 2 - 1 + 1'));
});
