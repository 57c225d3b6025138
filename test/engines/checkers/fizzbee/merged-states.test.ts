/** States that FizzBee takes for one. Which specs are suspected needs no engine; the search that settles it does. */
import { describe, expect, test } from 'vitest';
import { review } from '../../../../engines/checkers/fizzbee/faults/rules.js';
import { across, action, always, checked, init, lines, MAY_STOP, step } from './specs.js';

/** What is suspected in a spec whose one step calls this Python. */
function suspected(start, ...body) {
  const assignments = [start, 'out = None', 'n = 0'];
  const statementOf = (code) => ({ pyStmt: { code } });
  const ast = {
    stmts: [statementOf(lines('def f()', body))],
    actions: [{ name: 'Init', block: { stmts: assignments.map(statementOf) } }],
  };
  const { ordered, ambiguous } = review({ ast, source: init(...assignments), modules: [] }).differences;
  return { ordered: ordered.includes('d'), ambiguous: ambiguous.includes('d') };
}

describe('the order of a dict', () => {
  test.for([
    ['out = d.keys()[0]'],
    ['out = list(d)[-1]'],
    ['out = d.popitem()'],
    ['ks = [k for k in d if k]', 'out = ks[0]'],
    ['out = ",".join(d)'],
    ['out = max(d, key=lambda k: d[k])'],
    ['out = d.values() == [1, 2]'],
    ['a, b = d.keys()'],
    ['for k in d:', '    out = k'],
    ['for k in d:', '    d.pop(k)', '    break'],
    ['for k in d:', '    if d[k]:', '        return k'],
    ['for k in d:', '    if n < 1:', '        n += 1', '        d[k] = 0'],
    ['log = []', 'for k in d:', '    log.append(k)', 'out = log[0]'],
  ])('is used by %j', (body) => {
    expect(suspected('d = {}', ...body).ordered).toBe(true);
  });

  test.for([
    ['out = d["a"] + d[n]'],
    ['out = sorted(d)[0]'],
    ['out = d == {} or "a" in d.keys()'],
    ['out = all([d[k] > 0 for k in d]) and len(d.values()) > max(d)'],
    ['for k in d:', '    d[k] = d[k] + 1'],
    ['for k, v in d.items():', '    double = 2 * v', '    n += double'],
    ['for k in d:', '    if d[k]:', '        return False'],
    ['seen = set()', 'for k in d:', '    seen.add(k)', 'out = len(seen)'],
  ])('is not used by %j', (body) => {
    expect(suspected('d = {}', ...body).ordered).toBe(false);
  });
});

test.for([
  [true, 'd = {7: 0}', 'd["7"] = 0'],
  [true, 'd = {}', 'e = d', 'e[n] = 0', 'e[str(n)] = 0'],
  [true, 'd = {True: 0}', 'd.setdefault("True", 0)'],
  [true, 'd = set()', 'd = []'],
  [true, 'd = [(1, 2)]', 'd.append([1, 2])'],
  [true, 'd = {"a": record()}', 'd[out] = {}'],
  [true, 'd = None', 'd = f'],
  [false, 'd = []', 'd.append(d)', 'out = [[d]]', 'd = out[n]'],
  [false, 'd = set()', 'out = record(d=[])'],
  [false, 'd = {7: 0}', 'd["seven"] = 0'],
  [false, 'd = {"log": [], "acks": set()}', 'd["log"] = []'],
  [false, 'd = set()', 'd = set([k for k in d])', 'out = []', 'if d or out:', '    pass'],
  [false, 'd = {(1, 2): []}', 'for k, v in d.items():', '    d[k] = v + [1]'],
])('unlike values may be written alike (%s): %j %j', ([ambiguous, start, ...body]) => {
  expect(suspected(start, ...body).ambiguous).toBe(ambiguous);
});

/** FizzBee comes first to the order a, b. */
const filling = (put, open = 'out == ""') =>
  ['a', 'b'].map((key) => action(`Put_${key}`, `require ${open}`, put.replace('KEY', `"${key}"`))).join('');
const NEVER_B = always('out != "b"');
const DICT = MAY_STOP + init('d = {}', 'out = ""') + filling('d[KEY] = 1');
const ONE_ACTION = '---\ndeadlock_detection: false\noptions: {max_actions: 1}\n---\n';
const CACHE = lines('role Cache', [
  'action Init:',
  '    self.d = {}',
  '    self.out = ""',
  'atomic func put(key):',
  '    self.d[key] = 1',
  'atomic action Evict:',
  '    require len(self.d) == 2',
  '    self.out = self.d.keys()[0]',
]);
const either = (first, second) =>
  MAY_STOP + init('v = None') + action('One', 'require v == None', first) + action('Two', 'require v == None', second);

test.for([
  ['a loop that breaks', DICT + step('require len(d) == 2', 'for k in d:', '    out = k', '    break') + NEVER_B],
  [
    'a loop that pauses',
    DICT + lines('action Step', ['require len(d) == 2 and out == ""', 'for k in d:', '    out += k']) + NEVER_B,
  ],
  [
    'a def',
    DICT + lines('def oldest(x)', ['return list(x)[0]']) + step('require len(d) == 2', 'out = oldest(d)') + NEVER_B,
  ],
  ['an assertion', DICT + always('d.keys() != ["b", "a"]')],
  [
    'a set',
    MAY_STOP +
      init('s = set()', 'out = ""') +
      filling('s.add(KEY)') +
      step('require len(s) == 2', 'out = s.pop()') +
      NEVER_B,
  ],
  [
    'a dict that is built anew',
    DICT.replaceAll(/d\[(...)\] = 1/g, 'if True: d = d | {$1: 1}') + always('list(d) != ["b", "a"]'),
  ],
  ['a labelled statement', DICT.replaceAll('d[', '`put` d[') + always('list(d) != ["b", "a"]')],
  [
    'a parallel block',
    ONE_ACTION +
      init('d = {}') +
      lines('parallel action Step', ['d["a"] = 1', 'd["b"] = 1', 'd["c"] = 1']) +
      always('list(d) != ["c", "b", "a"]'),
  ],
  ["a role's field", MAY_STOP + CACHE + init('c = Cache()') + filling('c.put(KEY)', 'True') + always('c.out != "b"')],
  ['a list and a tuple', either('v = [1]', 'v = (1,)') + always('v != (1,)')],
  ['a dict and a record', either('v = {"a": 1}', 'v = record(a=1)') + always('type(v) != "record"')],
  [
    'a key from a function',
    either('v = {7: 1}', 'v = keyed(7)') + lines('def keyed(k)', ['return {str(k): 1}']) + always('not v or 7 in v'),
  ],
  ['a choice', MAY_STOP + init('v = None') + step('v = oneof [[1], set([1])]') + always('type(v) != "set"')],
  ['a choice in Init', MAY_STOP + init('v = oneof [[1], set([1])]') + step('pass') + always('type(v) != "set"')],
])('a violation behind %s is found', async ([, spec], context) => {
  const result = await checked(context, { 'a.fizz': spec });
  expect(result.reason, result.message).toBe('invariant-violated');
  expect(JSON.stringify(result.trace)).not.toContain('rsm_');
});

test('an order that a .star file uses', async (context) => {
  const result = await checked(context, {
    'a.fizz': DICT + step('require len(d) == 2', 'out = lru.oldest(d)') + NEVER_B,
    'lru.star': lines('def oldest(d)', ['return d.keys()[0]']),
  });
  expect(result.reason, result.message).toBe('invariant-violated');
});

test('an order that a transition assertion uses', async (context) => {
  const result = await checked(context, {
    'a.fizz': DICT + step('out = "x"') + across('before.d.keys() != ["b", "a"]'),
  });
  expect(result.reason, result.message).toBe('transition-violated');
});

test('a state that only the other order reaches exists', async (context) => {
  const spec = DICT + lines('exists assertion A', ['return d.keys() == ["b", "a"]']);
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({ reason: 'verified' });
});

test("a spec that holds in every order passes, with FizzBee's count of states", async (context) => {
  const result = await checked(context, { 'a.fizz': DICT + always('not d or d.keys()[0] in d') });
  expect(result).toMatchObject({ reason: 'verified', stats: { distinctStates: 4 }, warnings: [] });
});

test('symmetric values stay symmetric', async (context) => {
  const spec =
    'IDS = symmetry.nominal(name="id", limit=3)\n' +
    init('d = {}') +
    action('Open', 'require len(d) < 2', 'd[IDS.fresh()] = 0') +
    action('Close', 'require d', 'd.popitem()') +
    always('len(d) < 3');
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({ reason: 'verified' });
});

test.for([
  ['self.out = v', 'invariant-violated'],
  ['self.out = min(v, 1)', 'verified-within-bounds'],
])('calls that differ only in an argument are both followed: %s', async ([write, reason], context) => {
  const store = lines('role Store', [
    'action Init:',
    '    self.next = 0',
    '    self.out = 0',
    'atomic action Set:',
    '    self.next = oneof [1, 2]',
    'action Write:',
    '    self.save(0, self.next)',
    'func save(empty, v):',
    '    require self.next != empty',
    '    self.next = empty',
    `    ${write}`,
  ]);
  const spec = `---\noptions: {max_concurrent_actions: 1}\n---\n${store}${init('s = Store()')}${always('s.out != 2')}`;
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({ reason });
});
