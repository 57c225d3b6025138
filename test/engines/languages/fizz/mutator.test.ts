import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withEdits } from '../../../../engines/kit/edits.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { withOnlyProperty } from '../../../../engines/languages/fizz/assertions.js';
import { mutator } from '../../../../engines/languages/fizz/mutator.js';
import { folderWith } from '../../../support/cli.js';

function taskOf(files) {
  const sources = new Sources();
  return { spec: sources.read(join(folderWith(files), 'a.fizz')), sources, flags: [], libraries: [] };
}

/** The first changed line of each mutant that a rule makes. */
async function mutants(rule, text, others = {}) {
  const task = taskOf({ 'a.fizz': text, ...others });
  const all = await mutator.mutations(task);
  return all
    .filter((each) => each.rule === rule)
    .map((each) => {
      const before = task.sources.read(each.path).text;
      const line = before.slice(0, each.start).split('\n').length - 1;
      return withEdits(before, [each]).split('\n')[line].trim() || `without ${before.split('\n')[line].trim()}`;
    });
}

const INIT = 'action Init:\n    n = m\n    log = []\n    seen = {k: set() for k in K}\n';
const step = (...body) => `${INIT}atomic action Step:\n${body.map((line) => `    ${line}\n`).join('')}`;

test.for([
  ['drop-guard', ['require a and (b or c)'], ['require True and (b or c)', 'require a and True']],
  ['drop-guard', ['x = oneof K : x != n', 'y = any K if y'], ['x = oneof K : True', 'y = any K if True']],
  ['drop-guard', ['if a: n = m', 'while b:', '    n = m'], ['if True: n = m']],
  ['negate-guard', ['require (a or  # why', '  b == "#")'], ['require not ((a or b == "#"))']],
  ['negate-guard', ['n = [k for k in K if k]'], ['n = [k for k in K if not (k)]']],
  [
    'shift-comparison',
    ['require n < m or n >= m == m'],
    ['require n <= m or n >= m == m', 'require n < m or n > m == m'],
  ],
  ['shift-constant', ['n = log[0] * 0', 'b = "1"  # 2'], ['n = log[0] * 1', 'n = log[0] * (-1)']],
  ['shift-constant', ['any b in [True]: pass'], ['any b in [False]: pass']],
  ['swap-and-or', ['n = a and b'], ['n = a or b']],
  ['swap-plus-minus', ['n += m', 'log = log + x', 's = "a" + x', 'x = seen[k] - y'], ['n -= m']],
  [
    'swap-plus-minus',
    ['log[n - 1] = m + 1', 'n = log[2 * (m - 1)]', 'n = log[(m + 1) % 3]', 'x = log[m - 1:] + log[:1]'],
    ['log[n - 1] = m - 1', 'n = log[(m - 1) % 3]', 'x = log[m + 1:] + log[:1]'],
  ],
  [
    'swap-union-difference',
    ['x = seen[k] - y', 'seen[k].add(n)', 'log.remove(n - m)'],
    ['x = seen[k] | y', 'seen[k].discard(n)'],
  ],
  ['leave-unchanged', ['x = m', 'n = x; print(n)', '`put` log.append(n)'], ['pass; print(n)', '`put` pass']],
  ['leave-unchanged', ['n = oneof K : n > m'], ['pass']],
  [
    'remove-action',
    ['oneof:', '    n = a', '    n = b'],
    ['without atomic action Step:', 'without n = a', 'without n = b'],
  ],
  ['remove-fairness', ['n = fair<strong> oneof K', 'fair any k in K: pass'], ['n = oneof K', 'any k in K: pass']],
  ['split-atomic', ['n = a', 'atomic:', '    n = b', '    n = c'], ['serial action Step:', 'serial:']],
  ['split-atomic', ['require a', 'n = b'], []],
])('%s of %j', async ([rule, body, expected]) => {
  expect((await mutants(rule, step(...body))).sort()).toEqual(expected.toSorted());
});

test.for([
  ['require len(log) > 0', 'n = log[0]', false],
  ['require log', 'n = log.pop()', false],
  ['require log != []', 'n = max(log)', false],
  ['if k in seen:', '    n = seen[k]', false],
  ['if k in seen:', '    seen[k] += x', false],
  ['require k in log', 'log.remove(k)', false],
  ['require len(log) > 0', 'log = log[1:]', true],
  ['require len(log) > 0', 'n = other[0]', true],
  ['require len(log) < 3', 'n = log[0]', true],
  ['require k in seen', 'seen[k] = n', true],
  ['require k in seen', 'n = seen.pop(k, n)', true],
  ['require k in seen', 'n = seen[j]', true],
  ['if k in seen: pass', 'n = seen[k]', true],
])('`%s` before `%s` is mutated: %s', async ([guard, use, isMutated]) => {
  const text = step(guard, use);
  const [from, to] = [text.indexOf(guard), text.indexOf(guard) + guard.length];
  const all = await mutator.mutations(taskOf({ 'a.fizz': text }));
  expect(all.some(({ start }) => from < start && start < to)).toBe(isMutated);
});

const ROLES = `---
options:
  max_actions: 1
---
USED = 10
CHECKED = 20
def limit():
    return CHECKED + 30
atomic func Bump():
    n = USED
    n = ring.next(n)
role Node:
    atomic fair action Tick:
        self.Note()
        self.b = 40
    func Note():
        self.a = 50
    func Peek():
        return 60
    always assertion Inside:
        return 70
action Init:
    n = Node()
atomic action Step:
    Bump()
    n = n
always assertion Safe:
    return n.Peek() < limit() + 80 + ring.size
invariants:
    always n < 90
`;
const RING = { 'ring.star': 'size = 100\ndef next(n):\n    return n % 110\n' };

test('roles, functions and modules are mutated, but not properties, what only they use, or front matter', async () => {
  const raised = (await mutants('shift-constant', ROLES, RING)).filter((line) => line.endsWith('1'));
  expect(raised).toEqual(['USED = 11', 'self.b = 41', 'self.a = 51', 'return n % 111']);
});

test('a step is split only where FizzBee can still call its functions', async () => {
  expect(await mutants('split-atomic', ROLES, RING)).toEqual(['serial func Bump():', 'serial fair action Tick:']);
});

test("a role's only action is disabled, since a role cannot be empty", async () => {
  expect(await mutants('remove-action', ROLES, RING)).toEqual(['require False', 'without atomic action Step:']);
});

test('the parts of a composition are mutated, and a spec that is refined is not', async () => {
  const part = { 'Part.fizz': step('n += m') };
  expect(await mutants('swap-plus-minus', 'compose:\n    Part: view\n', part)).toEqual(['n -= m']);
  expect(await mutants('swap-plus-minus', 'refine:\n    Part: view\n', part)).toEqual([]);
});

test('a byte order mark, CRLF and tabs change nothing', async () => {
  const saved = `\uFEFF${ROLES.replaceAll('\n', '\r\n').replaceAll('    ', '\t')}`;
  expect(await mutants('leave-unchanged', saved)).toEqual(await mutants('leave-unchanged', ROLES));
});

test('a twin keeps its front matter, and its arguments within the header', () => {
  const text = `---\n# EXPECT-STATES: 3\nliveness: strict\n---\n${'#\n'.repeat(5)}# CHECK-ARGS: --test\n${INIT}`;
  const task = taskOf({ 'a.fizz': text });
  expect(mutator.twin(task, { path: task.spec.path, text }, 'a-buggy', 'VIOLATION Safe')).toEqual({
    [task.spec.path.replace('a.fizz', 'a-buggy.fizz')]:
      `# EXPECT: VIOLATION Safe\n# CHECK-ARGS: --test\n---\nliveness: strict\n---\n${'#\n'.repeat(5)}${INIT}`,
  });
  expect(mutator.twin(task, { path: 'ring.star', text }, 'a-buggy', 'VIOLATION')).toBeUndefined();
});

describe('one property alone', () => {
  const text = `${INIT}always eventually assertion A:\n    return """\nx"""\nexists assertion B: return n\ninvariants:\n    always n < 2\n    always n > 0\nrefine:\n    Part: view\n`;
  test.for([
    ['A', 'always eventually assertion A: return """ x"""'],
    ['B', 'exists assertion B: return n'],
    ['n>0', 'invariants: always n > 0'],
    ['refines Part', 'refine: Part: view'],
    [undefined, ''],
  ])('%s', ([name, left]) => {
    const result = withOnlyProperty(text, name);
    expect(result.replace(INIT, '').replace(/\s+/g, ' ').trim()).toBe(left);
    expect(result.split('\n')).toHaveLength(text.split('\n').length);
  });
});

test('a mutant of what a property uses too alters that property', async () => {
  const text =
    'refine:\n    _: view\n    Up: Up.view\n' +
    'def room(n):\n    return n < 3\ndef full(n):\n    return not room(n)\natomic func view():\n    return n + 1\n' +
    step('require room(n) and n >= 0', 'log = view()') +
    'always assertion Shared:\n    return full(n) or Step\nalways assertion Own:\n    return n < 4\n';
  const all = await mutator.mutations(taskOf({ 'a.fizz': text }));
  const lineOf = ({ start }) => text.split('\n')[text.slice(0, start).split('\n').length - 1].trim();
  expect(Object.fromEntries(all.filter(({ alters }) => alters).map((each) => [lineOf(each), each.alters]))).toEqual({
    'return n < 3': ['Shared'],
    'return n + 1': ['refines Up'],
  });
});
