/** Other spellings of FizzBee's faults, and near misses. A rewrite can only be judged by the real parser. */
import { expect, test } from 'vitest';
import { across, always, checked, init, lines, step } from './specs.js';

const move = (head, from, to) => lines(head, [`require at == ${from}`, `at = ${to}`]);

const DISKS = init('disks = [{"on": True, "log": []}]');
const ON = always('disks[0]["on"]');
const NODES = `role Node:\n    action Init:\n        self.n = 0\n${init('a = Node()', 'b = Node()', 'team = [a]', 'votes = {a: 1}')}${step('b.n = 1 - b.n')}`;
const DETOUR = init('at = 0') + move('atomic action Visit', 0, 1) + move('atomic fair action On', 1, 2);
const SHORTCUT = move('atomic fair action Rush', 0, 2) + move('atomic fair action Back', 2, 0);
const VISITS = lines('always eventually assertion A', ['return at == 1']);

test.for([
  [
    'a choice into an index',
    init('d = {"k": 0}') + step('if True: d["k"] = any [1,', '  2] : d["k"] > 1') + always('d["k"] != 2'),
    'invariant-violated',
  ],
  [
    'a choice into an index, as one of two branches',
    init('d = [0]') + lines('oneof action Step', ['d[0] = oneof [1, 2] : d[0] > 1', 'pass']) + always('d[0] in [0, 2]'),
    'verified',
  ],
  [
    'any() of conditions',
    init('b = False') + step('b = any([k > 5 for k in []]) or True') + always('not b'),
    'invariant-violated',
  ],
  [
    'any() of a range, which is a choice',
    init('n = 0') + step('n = any(range(3))') + always('n != 2'),
    'invariant-violated',
  ],
  ['an element chosen by a block', DISKS + step('oneof d in disks:', '    d["on"] = False') + ON, 'invariant-violated'],
  [
    'an element under another name',
    DISKS + step('d = oneof disks : d["on"]', 'log = d["log"]', 'log.append(1)') + always('not disks[0]["log"]'),
    'invariant-violated',
  ],
  [
    'an element changed in a function',
    DISKS + lines('atomic func off(x)', ['x["on"] = False']) + step('d = oneof disks', 'off(d)') + ON,
    'invariant-violated',
  ],
  [
    'a chosen record',
    init('rs = [record(on=True)]') + step('r = oneof rs', 'r.on = False') + always('rs[0].on'),
    'invariant-violated',
  ],
  [
    'an element changed across a pause',
    DISKS + lines('action Step', ['d = oneof disks', 'd["on"] = False']) + ON,
    'checker-fault',
  ],
  [
    'lists of roles across a step',
    NODES + across('before.team == after.team and before.a in after.team and before.b not in after.team'),
    'verified',
  ],
  [
    'roles compared in a function',
    `def same(x, y):\n    return x == y\n${NODES}${across('same(before.a, after.a)')}`,
    'verified',
  ],
  ['a role looked up across a step', NODES + across('after.votes.get(before.a) == None'), 'checker-fault'],
  [
    'a step split by a oneof block',
    init('n = 0') + step('n = 1', 'oneof:', '    n = 0', '    n = 2') + across('after.n - before.n < 2'),
    'checker-fault',
  ],
  [
    'a choice after all that matters',
    init('n = 0', 'm = 0') + step('n = 5', 'm = oneof [1, 2]') + across('after.n - before.n < 2'),
    'transition-violated',
  ],
  [
    'a choice between changes that do not matter',
    init('n = 0', 'm = 0') + step('m = 3', 'm = oneof [1, 2]', 'n = 1') + across('after.n >= before.n'),
    'verified',
  ],
  [
    'a shortcut that strong fairness forbids',
    DETOUR.replace('atomic action', 'atomic fair<strong> action') + SHORTCUT + VISITS,
    'verified',
  ],
  [
    'a shortcut inside a choice',
    init('at = 0') +
      move('atomic fair action Go', 0, 'oneof [1, 2]') +
      move('atomic fair action On', 1, 2) +
      move('atomic fair action Back', 2, 0) +
      VISITS,
    'liveness-violated',
  ],
  [
    'a shortcut inside a fair choice',
    init('at = 0') +
      move('atomic fair action Go', 0, 'fair oneof [1, 2]') +
      move('atomic fair action On', 1, 2) +
      move('atomic fair action Back', 2, 0) +
      VISITS,
    'verified',
  ],
])('%s', async ([, spec, reason], context) => {
  const result = await checked(context, { 'a.fizz': spec });
  expect(result.reason, result.message).toBe(reason);
});

test("an error in a rewritten copy names the author's line", async (context) => {
  const spec = init('d = [0]') + step('d[0] = oneof [0]', 'd[0] = 1 // d[0]') + always('True');
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({
    reason: 'evaluation-error',
    location: { line: 5 },
  });
});

test('a part of a composition is rewritten too', async (context) => {
  const view = lines('atomic func view()', ['return 0']);
  const result = await checked(context, {
    'a.fizz': lines('compose', ['Left: Left.view', 'Right: Right.view']),
    'Left.fizz': DISKS + step('d = oneof disks', 'd["on"] = False') + ON + view,
    'Right.fizz': init('n = 0') + step('n = 1 - n') + view,
  });
  expect(result.reason, result.message).toBe('invariant-violated');
});

test('a choice that follows a crash is no state to stay in', async (context) => {
  const spec =
    init('n = 0') +
    lines('action Step', ['n = 1', 'oneof:', '    n = 2', '    n = 3']) +
    lines('action Other', ['n = 4', 'n = 5']) +
    lines('eventually always assertion A', ['return n >= 0']);
  const result = await checked(context, { 'a.fizz': `---\noptions: { max_concurrent_actions: 2 }\n---\n${spec}` });
  expect(result.verdict, result.message).toBe('PASS');
});

test("a deadlock's trace is not searched for loops", async (context) => {
  const result = await checked(context, { 'a.fizz': init('at = 0') + move('atomic action Go', 0, 2) + VISITS });
  expect(result.reason, result.message).toBe('deadlock');
});

test.for([
  ['an atomic block', ['atomic:', '    self.log.append(1)', 'atomic:', '    self.log.append(2)']],
  ['a serial block', ['serial:', '    pass', '    self.log.append(1)', 'self.log.append(2)']],
  ['a call', ['self.note(1)', 'self.note(2)']],
])('parallel goes on after %s', async ([, body], context) => {
  const role = lines('role Node', [
    'action Init:',
    '    self.log = []',
    'atomic func note(n):',
    '    self.log.append(n)',
    'parallel action Step:',
    ...body.map((line) => `    ${line}`),
  ]);
  const settings = '---\ndeadlock_detection: false\noptions: {max_actions: 1}\n---\n';
  const result = await checked(context, { 'a.fizz': settings + role + init('a = Node()') + always('a.log != [1, 2]') });
  expect(result.reason, result.message).toBe('invariant-violated');
});
