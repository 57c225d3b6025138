import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secondOpinionClause } from '../../../../src/report/result.js';
import { bare, folderWith, rsmJson } from '../../../support/cli.js';
import { builtIn } from '../../../support/quint.js';

const COUNTER = `var n: int
action init = n' = 0
action add(by: int): bool = n' = n + by
action down = all { n > 0, n' = n - 1 }
action either = any { add(2), down }
`;
const MODEL = `${COUNTER}action step = n' = 1 - n\nval safe = n < 2\n`;
const PICK = "run pickTest = { nondet k = 1.to(10000).oneOf()  (n' = k).expect(n != 7777) }";
const int = (value) => ({ '#bigint': String(value) });
const alone = (text) => builtIn(COUNTER + text, '');

test('a test that fails on one choice names it, and has the state', () => {
  for (const result of [alone(PICK), builtIn(MODEL + PICK)])
    expect(result).toMatchObject({
      reason: 'test-failed',
      message: 'pickTest: the test fails for k = 7777: an expect failed: n != 7777',
      trace: { states: [{ action: null, picks: { k: int(7777) }, values: { n: int(7777) } }] },
    });
});

test.for([
  ['init.then(add(1)).then(either).expect(n != 0)', 'an expect failed: n != 0', [null, 'add', 'down']],
  ['init.then(add(1)).then(down).then(down).then(add(1))', 'is disabled: down', [null, 'add', 'down']],
  ['init.then(3.reps(_ => either)).expect(n != 6)', 'n != 6', [null, 'add', 'add', 'add']],
  ['init.then({ nondet k = 1.to(5).oneOf()  add(k) }).then(down).expect(n != 3)', 'for k = 4:', [null, 'add', 'down']],
  ["init.then({ nondet k = 1.to(5).oneOf()  all { assert(k != 2), n' = k } })", 'for k = 2:', [null]],
  ['{ nondet k = 1.to(500).oneOf()  assert(k != 9) }', 'for k = 9:', [null]],
  ['{ nondet a = 1.to(3).oneOf()  nondet b = 1.to(3).oneOf()  assert(a * b != 6) }', 'for a = 2 and b = 3:', [null]],
  ['{ nondet k = 1.to(500).oneOf()  k != 9 }', 'for k = 9: it is false', [null]],
  ["{ nondet k = 1.to(10^9).oneOf()  (n' = k).expect(n != 70) }", 'for k = 70:', [null]],
])('%s fails', ([body, words, actions]) => {
  const { reason, message, trace } = alone(`run aTest = ${body}`);
  expect([reason, trace?.states.map(({ action }) => action)]).toEqual(['test-failed', actions]);
  expect(message).toContain(words);
});

test.for([
  'init.then(add(1)).then(either).expect(n != 1)',
  'init.then(down.fail())',
  "{ nondet k = 1.to(9).oneOf()  all { k > 5, n' = k } }",
  "{ nondet k = 1.to(300000).oneOf()  (n' = k).expect(n > 0) }",
  '1 + 1 == 2',
])('%s passes', (body) => {
  expect(alone(`run aTest = ${body}`)).toMatchObject({
    verdict: 'PASS',
    message: '1 test passes on every choice',
    properties: [{ name: 'aTest', status: 'holds' }],
  });
});

test('a test that can only be sampled is no PASS', () => {
  const endless = "run bigTest = { nondet k = Int.oneOf()  (n' = k).expect(n == k) }";
  for (const result of [alone(endless), builtIn(MODEL + endless)])
    expect(result).toMatchObject({
      verdict: 'UNPROVEN',
      reason: 'sampled',
      message: expect.stringContaining('bigTest'),
    });
});

test('a test that needs a constant with no value is no PASS', () => {
  expect(alone('const K: int  run aTest = K > 0').reason).toBe('no-property');
  expect(alone('const K: int  run aTest = K > 0  run bTest = true').reason).toBe('property-skipped');
});

test("tests do not pass in the place of a model's forgotten property", () => {
  expect(builtIn(`${MODEL}run aTest = init`, '')).toMatchObject({
    reason: 'no-property',
    advice: expect.stringContaining('The candidate is safe.'),
  });
});

test('tests do not pass in the place of a search for deadlock', () => {
  expect(builtIn(`${COUNTER}action step = all { n < 1, add(1) }  run aTest = init`, '--deadlock').reason).toBe(
    'deadlock',
  );
});

test('a file of tests is a spec to every engine, and in a sweep', async () => {
  const cwd = folderWith({
    'counter.qnt': `module counter {\n${MODEL}}`,
    'good.qnt': 'module good { import counter.* from "./counter"  run aTest = init.then(step).expect(safe) }',
    'buggy.qnt': `module buggy { var n: int  ${PICK} }`,
  });
  const options = { cwd, env: bare() };
  expect((await rsmJson(['check', join(cwd, 'good.qnt')], options)).verdict).toBe('PASS');
  expect((await rsmJson(['verify', 'buggy.qnt', '--engine', 'apalache'], options)).reason).toBe('test-failed');
  const { verdict, results } = await rsmJson(['verify-all', '.', '2'], options);
  expect([verdict, ...results.map((each) => each.verdict)]).toEqual(['PASS', 'VIOLATION', 'PASS']);
});

test('the interpreter gives a second opinion on each test that is small enough for it', () => {
  const small = 'run aTest = init.then(add(1)).then(either).expect(n < 4)\n';
  const large = "run bTest = { nondet k = 1.to(900000).oneOf()  (n' = k).expect(n > 0) }";
  const result = alone(small + large);
  expect(result).toMatchObject({ verdict: 'PASS', secondOpinion: { engine: 'reference-interpreter', tests: 1 } });
  expect(secondOpinionClause(result)).toBe('; reference-interpreter agrees on 1 of 2 tests');
  expect(builtIn(MODEL + small).secondOpinion).toEqual({ engine: 'quint-evaluator', states: 2 });
});

test.for([
  ['pure val USERS = Set(1)', "USERS' = USERS"],
  ['pure val USERS = Set(1)', "USERS' = Set(2)"],
  ["pure val TOP = 1  action store(v, x) = v' = x", 'store(TOP, 2)'],
  ['', "{ nondet k = Set(1).oneOf()  k' = 2 }"],
])('only a variable can be assigned: %s %s', ([definitions, assignment]) => {
  const step = `action step = all { n' = 1 - n, ${assignment} }`;
  expect(builtIn(`var n: int  action init = n' = 0  ${definitions}\n${step}  val safe = n < 2`)).toMatchObject({
    verdict: 'ERROR',
    message: 'this is an assignment to something that is not a variable',
    location: { file: 'm.qnt' },
  });
});
