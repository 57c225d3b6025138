import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { check } from '../../../../src/index.js';
import { ENDLESS } from '../../../support/agent.js';
import { bare, folderWith, ROOT, rsm, rsmJson } from '../../../support/cli.js';

const COUNTER = {
  fields: ['n'],
  initial: { n: 0 },
  transitions: [{ label: 'up', set: { n: { incr: 1 } } }],
  invariants: { small: { forbid: { n: 100 } } },
};
const FLAG = {
  fields: ['on'],
  initial: { on: false },
  transitions: [{ label: 'raise', when: { on: false }, set: { on: true } }],
  invariants: { known: { forbid: { on: 'maybe' } } },
};

function saved(spec, name = 'spec.sm.json') {
  return join(folderWith({ [name]: typeof spec === 'string' ? spec : JSON.stringify(spec, null, 2) }), name);
}

describe('limits', () => {
  test('int_bound names the field, and the key or the flag raises it', async () => {
    expect(await check(saved(COUNTER))).toMatchObject({
      verdict: 'UNPROVEN',
      message: expect.stringContaining('up takes n past int_bound 64'),
      advice: expect.stringContaining('--int-bound'),
    });
    expect((await check(saved({ ...COUNTER, int_bound: 100 }))).trace.states).toHaveLength(101);
    expect((await rsmJson(['check', saved({ ...COUNTER, int_bound: 5 }), '--int-bound', '100'])).exitCode).toBe(1);
  });

  test('exactly max_states states still finish, and one more does not', async () => {
    expect((await check(saved({ ...FLAG, max_states: 2 }))).verdict).toBe('PASS');
    expect(await check(saved(FLAG), { args: ['--max-states=1'] })).toMatchObject({ reason: 'search-cut' });
  });

  test('max_states names the field that grew', async () => {
    const spec = { ...COUNTER, fields: ['idle', 'n'], initial: { idle: 0, n: 0 }, max_states: 30 };
    expect((await check(saved(spec))).message).toContain('n grew the most');
  });

  test('a cut search leaves the goal undecided', async () => {
    const { verdict, properties } = await check(saved({ ...COUNTER, goal: { require: { n: 0 } } }));
    expect([verdict, properties.at(-1)]).toEqual(['UNPROVEN', { name: 'goal', status: 'unknown' }]);
  });

  test('the time limit ends a search', async () => {
    expect(await check(saved(ENDLESS), { timeoutMs: 100 })).toMatchObject({ verdict: 'UNPROVEN', reason: 'timeout' });
  });

  test('a search reports progress, and can be cancelled', async () => {
    const control = new AbortController();
    const onProgress = ({ states }) => states > 0 && control.abort();
    expect((await check(saved(ENDLESS), { signal: control.signal, onProgress })).reason).toBe('interrupted');
  });

  test('Ctrl-C ends a search', async () => {
    const running = rsm(['check', saved(ENDLESS)]);
    setTimeout(() => running.kill('SIGINT'), 1500);
    const { exitCode, signal } = await running;
    // On a very slow machine the signal arrives before rsm has started.
    expect(exitCode ?? signal).toBeOneOf([130, 'SIGINT']);
  });
});

test('each property gets its own answer and its own shortest trace', async () => {
  const invariants = { late: { forbid: { n: 3 } }, fine: { forbid: { n: -1 } }, early: { forbid: { n: 1 } } };
  const transitions = [0, 1, 2].map((n) => ({ when: { n }, set: { n: n + 1 } }));
  const { properties, trace } = await check(saved({ ...COUNTER, transitions, invariants }));
  expect(properties.map((each) => [each.name, each.status, each.trace?.states.length])).toEqual([
    ['late', 'violated', 4],
    ['fine', 'holds', undefined],
    ['early', 'violated', 2],
  ]);
  expect(trace.states.map(({ action }) => action)).toEqual([null, 't0']);
});

test('an impossible value draws a warning', async () => {
  expect((await check(saved(FLAG))).warnings).toContainEqual(
    expect.stringMatching(/known compares on with "maybe", which the field can never hold/),
  );
});

test('a goal that forbids an impossible value is a sign of vacuity', async () => {
  const { vacuity } = await check(saved({ ...FLAG, goal: { forbid: { on: 'never' } } }));
  expect(vacuity.constantProperties).toContain('goal');
});

test('a transition that never fires draws a warning', async () => {
  const transitions = [...FLAG.transitions, { label: 'ghost', when: { on: 7 }, set: { on: false } }];
  expect((await check(saved({ ...FLAG, transitions }))).warnings).toEqual(
    expect.arrayContaining(['the action ghost never fires', 'ghost waits for on to be 7, which it never is']),
  );
});

describe('a bad spec', () => {
  test('gives the line, the column, the key path and a suggestion', async () => {
    const text = JSON.stringify(FLAG, null, 2).replace('"when"', '"wehn"');
    expect(await check(saved(text))).toMatchObject({
      reason: 'parse-error',
      message: 'transitions[0].wehn: "wehn" is not a key of a transition; did you mean "when"?',
      location: { line: 11, column: 7 },
    });
  });

  test.for([
    ['a repeated key, escaped', '{"fields":["a"],"fi\\u0065lds":["b"]}', /given twice/],
    ['a trailing comma', '{"fields":["a"],}', /not valid JSON/],
    ['deep nesting', '['.repeat(200_000), /nested too deeply|not valid JSON/],
    ['a list as a value', { ...FLAG, initial: { on: [] } }, /initial\.on: a value must be/],
    ['a missing initial value', { ...FLAG, fields: ['on', 'off'] }, /"off" has no initial value/],
    ['a literal out of range', { ...COUNTER, initial: { n: 65 } }, /outside int_bound/],
    ['an undeclared inherited name', { ...FLAG, goal: { require: { toString: 1 } } }, /not a declared field/],
    ['two kinds of condition', { ...FLAG, goal: { require: { on: 1 }, forbid: { on: 2 } } }, /exactly one of/],
    ['a later format', { ...FLAG, format: 2 }, /reads format 1/],
  ])('%s', async ([, spec, message]) => {
    expect(await check(saved(spec))).toMatchObject({ verdict: 'ERROR', message: expect.stringMatching(message) });
  });
});

test('check takes any .json, and a sweep only .sm.json', async () => {
  const cwd = folderWith({ 'a.json': JSON.stringify(FLAG), 'b.sm.json': JSON.stringify(FLAG) });
  expect((await rsmJson(['check', 'a.json'], { cwd })).verdict).toBe('PASS');
  expect((await rsmJson(['check-all', '.'], { cwd })).results).toMatchObject([{ spec: 'b.sm.json' }]);
});

test("a sweep hands each engine its own flags, and reads a spec's expect keys", async () => {
  const cwd = folderWith({
    'a.sm.json': JSON.stringify({ ...COUNTER, expect: 'VIOLATION small' }),
    'b.sm.json': JSON.stringify({ ...FLAG, expect_states: 3 }),
  });
  const { results } = await rsmJson(['check-all', '.', '2', '-workers', '2', '--int-bound', '100'], { cwd });
  expect(results.map(({ mismatch }) => mismatch)).toEqual([null, 'expected 3 states, but found 2']);
});

test('the documented examples need no engine', async () => {
  const { verdict } = await rsmJson(['check-all', 'docs/examples', '4'], { cwd: ROOT, env: bare() });
  expect(verdict).toBe('PASS');
});

test('the smallest benchmark model has its known count', async () => {
  const { verdict, stats } = await check(join(ROOT, 'bench/models/pool-1e5.sm.json'));
  expect([verdict, stats.distinctStates]).toEqual(['PASS', 115_712]);
});

test('the JSON Schema accepts the examples and rejects a misspelt key', () => {
  const read = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
  const valid = new Ajv({ allowUnionTypes: true }).compile(read('schema/sm.schema.json'));
  const examples = readdirSync(join(ROOT, 'docs/examples')).filter((name) => name.endsWith('.sm.json'));
  expect(examples.map((name) => valid(read('docs/examples', name)))).toEqual([true, true]);
  expect(valid({ ...FLAG, transitions: [{ wehn: {}, set: { on: true } }] })).toBe(false);
});

test('the terminal leaves out the middle of a very long trace', async () => {
  const { stdout } = await rsm([
    'check',
    saved({ ...COUNTER, invariants: { small: { forbid: { n: 200_000 } } }, int_bound: 200_000 }),
  ]);
  expect(stdout).toMatch(/ 249 {2}up\n.*\n.*left out.*\n +199751 {2}up\n/);
});
