import { expect, test } from 'vitest';
import { solve } from '../../src/index.js';

const TYPES = { x: 'Int', y: 'Int', r: 'Real', s: 'Real', p: 'Bool', q: 'Bool' };
const solved = (constraints, options = { timeoutMs: 30_000 }) =>
  solve({ variables: Object.entries(TYPES).map(([name, type]) => ({ name, type })), constraints }, options);

test('a model has a string for every variable', async () => {
  const constraints = ['x + 4 == 0', 'y == x ** 2', '3 * r == 1', 's * s == 2', 's < 0', 'p', 'Not(q)'];
  expect(await solved(constraints)).toEqual({
    status: 'sat',
    model: { x: '-4', y: '16', r: '1/3', s: '-1.4142135623?', p: 'True', q: 'False' },
  });
});

test.for([
  'Implies(x == -7, And(x / 2 == -4, x % 2 == 1, x / 2.0 == -3.5, Abs(x) == 7, abs(x) == 7))',
  'Implies(r == 1 / 3, 3 * r != 1)',
  'Implies(r == 0.1, And([10 * r == 1, ToInt(r) == 0, Not(IsInt(r))]))',
  'Implies(And(p, q), And(Sum([p, q]) == 2, p + 1 == 2, p & q, ~(p ^ q), Not(Xor(p, q))))',
  'If(x > y, x, y) >= x',
  'Distinct(x, x + 1, x - 1)',
  'ToReal(x) + 1e-7 > x',
  'Product(x, x) == x ** 2',
  '-x ** 2 <= 0',
  '-2 ** 2 + 7 // 2 == -1',
  'ForAll([x], Exists(y, y > x))',
  'Or(p == q, p != q)',
  'And()',
  'Not(Or())',
])("%s is valid, as it is in Z3's Python API", async (fact) => {
  expect(await solved([`Not(${fact})`])).toEqual({ status: 'unsat' });
});

test('unknown and a time-out are told from unsat', async () => {
  expect(await solved(['2.0 ** r == 3'])).toMatchObject({ status: 'unknown' });
  expect(await solved(['x ** 3 + y ** 3 + ToInt(r) ** 3 == 114'], { timeoutMs: 500 })).toMatchObject({
    status: 'timeout',
  });
});

test.for([
  ['x > 0 and y > 0', 'write And(a, b)'],
  ['not p', 'write Not(a)'],
  ['0 < x < 5', 'chained comparison'],
  ['x = 1', 'equality is =='],
  ['x // 2 == 1', 'the operator // is not supported'],
  ['z > 0', 'z is not a declared variable'],
  ['constructor(x)', 'constructor is not supported'],
  ['__import__("os").system("true")', '.system is not supported'],
  ['x + 1', 'needs Bool, not Int'],
  ['r % 2 == 0', '% needs Int, not Real'],
  ['ForAll(x + 1, p)', 'declared variable'],
  ['x == 9**9**9', 'more than 65536 bits'],
  ['x > ', 'invalid syntax'],
  ['p) or (q', 'invalid syntax'],
  [`${'('.repeat(400)}p${')'.repeat(400)}`, 'nested more than'],
])('%s is refused by name', async ([constraint, cause]) => {
  const { status, message } = await solved([constraint]);
  expect(status).toBe('error');
  expect(message).toMatch(/^Failed to parse constraint: /);
  expect(message).toContain(cause);
});

test('a variable must have a name of its own, and a known type', async () => {
  const declare = async (...variables) => (await solve({ variables, constraints: [] })).message;
  expect(await declare({ name: 'a) (exit', type: 'Int' })).toContain('no variable name');
  expect(await declare({ name: 'a', type: 'Int' }, { name: 'a', type: 'Int' })).toContain('twice');
  expect(await declare({ name: 'a', type: 'Float' })).toContain('not Float');
});

test('a proof from contradictory premises is marked', async () => {
  expect(await solved(['x > 5', 'x < 3', 'Not(y > 0)'])).toEqual({ status: 'unsat', vacuous: true });
  expect(await solved(['x > 5', 'Not(x > 3)'])).toEqual({ status: 'unsat' });
  expect((await solved(['x > 5', 'Not(x > 7)'])).status).toBe('sat');
});
