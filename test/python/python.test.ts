import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/python/evaluate.js';
import { parseExpression } from '../../src/python/parse.js';
import { compilePredicate } from '../../src/python/predicate.js';
import { repr } from '../../src/python/repr.js';
import { LimitExceeded, Rejection } from '../../src/python/syntax.js';

const ORACLE = `
import json, sys, warnings
warnings.simplefilter("ignore")
def run(source):
    try: return repr(eval(source, {"x": 9}))
    except Exception as error: return type(error).__name__
print(json.dumps([run(source) for source in json.load(sys.stdin)]))`;

const CHOSEN = String.raw`
any(x % k == 0 for k in range(2, x))
not 0 and 0
not 1 == 2 or 0
1 < 2 < 3 > 2 != 1
(1 < 2) < 1
-2 ** 2, 2 ** -1, 2 ** 3 ** 2, -1 % 3, -7 // 2, 7.5 % -2, -0.0 // 1, 1 | 2 ^ 3 & 4 << 1 + 1
10 ** 30 / 3, 10 ** 400 / 10 ** 399, 2 ** 53 + 1 == 2.0 ** 53, 1e16, 1e-5, 123456789.125, 1_000, 0x1f, 0b11, 0o7
round(2.5), round(3.5), round(-0.5), round(2.675, 2), round(1250, -2), round(-0.01, 1), round(1e300, -299)
int("  -1_0 "), int("ff", 16), int(-2.9), float("1e3"), float("-inf"), str(None), str([1.0, "a"])
"a\n\x41\u00e9\101" r"\n" '''b''', "it's", 'say "x"', "\u200b\x7f😀", "😀a"[1], "\uffff" < "😀"
{1: "a", 1.0: "b", True: "c"}, {k: v for k, v in [(1, 2), (3, 4)]}, {(1, 2): 3}[1, 2]
{1, 2} < {1, 2, 3}, {1} | {2} == {2, 1}, {1, 2} - {1}, {1} & {2}, {1} < {2}, {1: 2} | {3: 4}
[(a, b) for a in range(3) if a for b in range(a) if b < 5 if a > 0]
max([], default=None), min("bca"), max([(1, 2), (0, 5)], key=lambda pair: pair[1]), sum([[1], [2]], [])
[*range(3), *"ab"], max(*[1, 2]), range(10)[::-3], range(10 ** 20)[-1], 10 ** 19 in range(10 ** 20)
{"a": None}.get("a", 1), {"a": 1}.get("b"), "a" in {"a": 1}.keys(), sum({"a": 1}.values()), [k for k, v in {"a": 1}.items()]
" a b ".split(), "a,b".split(","), "-".join("ab"), "Ab".lower().startswith(("x", "a")), "12".isdigit(), [1, 1].count(1.0)
None is None, 0 is not None, 1 not in [1], 1 if 0 else 2 if 0 else 3
x == "important"
`
  .trim()
  .split('\n');

const ATOMS = [
  'x',
  '0',
  '1',
  '2',
  '-3',
  '7',
  '10**20',
  '0.5',
  '-2.5',
  '0.0',
  '1e16',
  'True',
  'False',
  'None',
  '""',
  '"ab"',
  '"é😀"',
  '"12"',
  '[]',
  '[1, 2, 3]',
  '(0, 1)',
];
const OPERATORS = [
  '+',
  '-',
  '*',
  '/',
  '//',
  '%',
  '&',
  '|',
  '^',
  '>>',
  '<',
  '<=',
  '==',
  '!=',
  '>',
  'in',
  'not in',
  'and',
  'or',
];
const FUNCTIONS = ['abs', 'min', 'max', 'sum', 'len', 'int', 'float', 'str', 'bool', 'round', 'any', 'all'];

const { expression } = fc.letrec((tie) => {
  const part = tie('expression');
  const small = fc.constantFrom('', '0', '1', '-1', '2', '-2', '5');
  const form = (build, ...parts) => fc.tuple(...parts).map((each) => build(...each));
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: 'large' },
      fc.constantFrom(...ATOMS),
      fc.constantFrom(...ATOMS.slice(0, 13)),
      // With no brackets, so that precedence is tested too.
      {
        weight: 4,
        arbitrary: form((a, operator, b) => `${a} ${operator} ${b}`, part, fc.constantFrom(...OPERATORS), part),
      },
      form((operator, a) => `(${operator}${a})`, fc.constantFrom('-', '~', 'not ', ''), part),
      form((a, b, c) => `(${a} if ${b} else ${c})`, part, part, part),
      form((name, a) => `${name}(${a})`, fc.constantFrom(...FUNCTIONS), part),
      form((a, b) => `[${a}, ${b}]`, part, part),
      form((a, ...limits) => `(${a})[${limits.join(':')}]`, part, small, small, small),
      form(
        (a, b, c) => `[${a} for x in ${b} if ${c}]`,
        part,
        fc.constantFrom('range(-2, 3)', '"ab"', 'range(x, 0, -4)'),
        part,
      ),
    ),
  };
});

function ours(source) {
  try {
    return repr(evaluate(parseExpression(source), new Map([['x', 9n]])));
  } catch (error) {
    return error instanceof Rejection ? `rejected: ${error.message}` : error.name;
  }
}

test('the interpreter agrees with python3', ({ skip }) => {
  const random = fc
    .sample(expression, { seed: 20261225, numRuns: 8000 })
    .filter((each) => ours(each) !== 'LimitExceeded');
  const sources = [...CHOSEN, ...random];
  const { stdout, error } = spawnSync('python3', ['-c', ORACLE], {
    input: JSON.stringify(sources),
    maxBuffer: 2 ** 28,
  });
  if (error?.code === 'ENOENT') skip('python3 is not installed');
  const theirs = JSON.parse(stdout);
  expect(sources.map((source, index) => [source, ours(source), theirs[index]]).filter(([, a, b]) => a !== b)).toEqual(
    [],
  );
  expect(theirs.slice(0, CHOSEN.length).filter((each) => each.endsWith('Error'))).toEqual([]);
  expect(theirs.filter((each) => !each.endsWith('Error')).length).toBeGreaterThan(2500);
});

test.for([
  '__import__("os").system("true")',
  'x.__class__',
  'open("f")',
  'constructor',
  'x.constructor',
  'import os',
  'x = 1',
  '1; 2',
  'f"{x}"',
  '(y := 1)',
  '1 == not 2',
  '9**9**9',
  '"a" * 10**9',
])('%s is rejected before it runs', (source) => {
  expect(() => compilePredicate(source, 'x')).toThrow(Rejection);
});

test.for([
  'x**x**x',
  'sum(range(10**12))',
  '[x] * 10**10',
  '1 << x**20',
  'str([[[[x] * 999] * 999] * 999])',
  '[[[x] * 999] * 999] * 999 == [[[x] * 999] * 999] * 999',
  'all(7**20000 * x for k in range(10**6))',
  'round(1.5, x**x)',
  '(lambda f: f(f))(lambda f: f(f))',
])('%s meets a limit', (source) => {
  expect(() => compilePredicate(source, 'x')(9)).toThrow(LimitExceeded);
});
