/** Random runs of a model: `rsm simulate`, and the library's `simulate`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { simulate } from '../../src/index.js';
import { progressText } from '../../src/report/text.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { tla } from '../support/tla.js';

const quint = (body, header = '') => join(folderWith({ 'm.qnt': `${header}\nmodule m {\n${body}\n}` }), 'm.qnt');
const module = (body, config = '', start = 'INIT Init NEXT Next') =>
  join(
    folderWith({
      'M.tla': tla('M', `EXTENDS Integers, Sequences, FiniteSets, TLC\n${body}`),
      'M.cfg': `${start} ${config}`,
    }),
    'M.tla',
  );
const few = { maxSamples: 50, maxSteps: 20, seed: 1 };
const actionsOf = ({ trace }) => trace.states.slice(1).map(({ action }) => action);
const last = ({ trace }, name) => BigInt(trace.states.at(-1).values[name]['#bigint']);

const JUGS = {
  Quint: (invariant) =>
    quint(
      `var x: int
      var y: int
      action init = all { x' = 0, y' = 0 }
      action up(by) = all { x + by < 9, x' = x + by, y' = y }
      action down = all { x > 0, x' = x - 1, y' = y }
      action copy = all { y != x, y' = x, x' = x }
      action never = all { x > 9, x' = 0, y' = y }
      action step = any { nondet by = 1.to(2).oneOf() up(by), down, copy, never }
      val low = y < 6
      val bounded = y < 9`,
      invariant ? `// CHECK-ARGS: --invariant=${invariant}` : '',
    ),
  'TLA+': (invariant) =>
    module(
      `VARIABLES x, y
Init == x = 0 /\\ y = 0
up(by) == x + by < 9 /\\ x' = x + by /\\ y' = y
down == x > 0 /\\ x' = x - 1 /\\ y' = y
copy == y # x /\\ y' = x /\\ x' = x
never == x > 9 /\\ x' = 0 /\\ y' = y
Next == (\\E by \\in 1..2 : up(by)) \\/ down \\/ copy \\/ never
low == y < 6
bounded == y < 9`,
      invariant ? `INVARIANT ${invariant}` : '',
    ),
};

describe('one model in Quint and in TLA+', () => {
  const inBoth = (invariant, options = few) =>
    Promise.all(Object.values(JUGS).map((spec) => simulate(spec(invariant), options)));

  test('gives the same runs and counts, and never passes', async () => {
    const [first, second] = await inBoth('bounded');
    expect(first).toMatchObject({ verdict: 'UNPROVEN', reason: 'sampled', method: 'sampled', seed: '1' });
    expect(first.properties).toEqual([{ name: 'bounded', status: 'unknown' }]);
    expect(first.trace.states).toHaveLength(21);
    const { samples, steps, actions } = first.simulation;
    expect([samples, steps]).toEqual([50, 1000]);
    expect(actions.map((each) => [each.name, each.steps > 0])).toEqual([
      ['up', true],
      ['down', true],
      ['copy', true],
      ['never', false],
    ]);
    expect(actions.reduce((sum, each) => sum + each.steps, 0)).toBe(1000);
    for (const field of ['verdict', 'reason', 'properties', 'trace', 'simulation'])
      expect(second[field]).toEqual(first[field]);
  });

  test('gives the same shortest counterexample, and says why', async () => {
    for (const result of await inBoth('low')) {
      expect(result).toMatchObject({ verdict: 'VIOLATION', reason: 'invariant-violated', method: 'sampled' });
      expect(actionsOf(result)).toEqual(['up', 'up', 'up', 'copy']);
      expect(result.why.location.line).toBeGreaterThan(0);
    }
  });

  test('needs no property', async () => {
    for (const result of await inBoth(''))
      expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'sampled', simulation: { steps: 1000 } });
  });
});

describe('the seed', () => {
  test('is fresh unless it is given, and repeats the runs', async () => {
    const [spec, options] = [JUGS['TLA+']('bounded'), { maxSamples: 5 }];
    const [first, second] = [await simulate(spec, options), await simulate(spec, options)];
    expect(second.seed).not.toBe(first.seed);
    expect(second.trace).not.toEqual(first.trace);
    const again = await simulate(spec, { ...options, seed: first.seed });
    expect([again.trace, again.simulation]).toEqual([first.trace, first.simulation]);
  });

  test("comes from the header, as do the limits, unless the caller's replace them", async () => {
    const spec = quint(
      "var x: int\naction init = x' = 0\naction step = x' = x + 1",
      '// CHECK-ARGS: --seed=0x2a --max-samples=3 --max-steps=4',
    );
    expect(await simulate(spec, { maxSteps: 5 })).toMatchObject({ seed: '0x2a', simulation: { steps: 15 } });
  });

  test.each([{ seed: 'abc' }, { maxSamples: 0 }, { maxSteps: 1.5 }])('%j is refused', async (options) => {
    expect(await simulate(JUGS['TLA+'](''), options)).toMatchObject({ verdict: 'ERROR', reason: 'bad-usage' });
  });
});

describe('a set that is too large to build', () => {
  test.each([
    ['1..1000000000', 'v < 900000000'],
    ['Nat', 'v < 1000'],
    ['Int', 'v >= 0'],
    ['Nat \\ {0}', 'v < 1000'],
    ['{n \\in 1..1000000000 : n % 2 = 0}', 'v < 900000000'],
    ['(1..1000000000) \\union {-1}', 'v # -1'],
    ['SUBSET (1..200)', 'Cardinality(v) < 150'],
    ['SUBSET (1..1000000000)', 'Cardinality(v) < 3'],
    ['[1..50 -> 1..1000]', 'v[7] < v[8]'],
    ['[a : 1..100000, b : SUBSET (1..64)]', 'v.a < 90000 \\/ 3 \\in v.b'],
    ['(1..100000) \\X Nat', 'v[1] > v[2]'],
    ['Seq(1..3)', 'Len(v) < 4'],
  ])('%s is picked from, at the start and in a step', async (set, invariant) => {
    const [atStart, inStep] = [
      `Init == n0 = 1 /\\ v \\in ${set}\nNext == UNCHANGED <<n0, v>>`,
      `Init == n0 = 0 /\\ v = 0\nNext == \\E w \\in ${set} : v' = w /\\ n0' = 1`,
    ].map((text) =>
      module(
        `VARIABLES n0, v\n${text}\nSafe == n0 = 0 \\/ (${invariant})\nIn == n0 = 0 \\/ v \\in ${set}`,
        'INVARIANTS In Safe',
      ),
    );
    for (const [steps, spec] of [atStart, inStep].entries()) {
      const result = await simulate(spec, { ...few, maxSamples: 500 });
      expect(result.message).toBe('Safe: the invariant is violated');
      expect(result.trace.states).toHaveLength(steps + 1);
    }
  });

  test('in Quint, with the picks in a shortened trace', async () => {
    const spec = quint(`var x: int
      var noise: (Set[int], int -> int)
      action init = { nondet f = 1.to(30).setOfMaps(Nat).oneOf() all { x' = 0, noise' = (Set(), f) } }
      action add(n) = all { x' = x + n, noise' = noise }
      action stir = { nondet pair = tuples(1.to(99).powerset(), 1.to(30).setOfMaps(Int)).oneOf() all { x' = x, noise' = pair } }
      action step = any { nondet n = 1.to(10^12).oneOf() add(n), stir }`);
    const result = await simulate(spec, { seed: 1, args: ['--invariant', 'x < 3 * 10^12'] });
    expect(new Set(actionsOf(result))).toEqual(new Set(['add']));
    const picks = result.trace.states.slice(1).map(({ picks }) => BigInt(picks.n['#bigint']));
    expect(picks.reduce((sum, each) => sum + each)).toBe(last(result, 'x'));
    expect(last(result, 'x')).toBeGreaterThanOrEqual(3n * 10n ** 12n);
    // No step can be left out.
    for (const each of picks) expect(last(result, 'x') - each).toBeLessThan(3n * 10n ** 12n);
  });

  test('in Quint, under a filter and a map', async () => {
    const spec = quint(`var x: int
      pure val EVEN = 1.to(10^12).filter(n => n % 2 == 0)
      action init = x' = 1
      action step = { val odd = EVEN.map(n => n + 1) nondet n = odd.oneOf() x' = n }`);
    const result = await simulate(spec, { ...few, args: ['--invariants', 'x % 2 == 1', 'x < 9 * 10^11'] });
    expect(result.message).toBe('x < 9 * 10^11: the invariant is violated');
    expect(result.trace.states[1].picks).toEqual({ n: result.trace.states[1].values.x });
  });

  test('in Quint, early in a sequence of steps', async () => {
    const spec = quint(`var x: int
      action init = x' = 0
      action jump = { nondet n = 1.to(10^12).oneOf() x' = n }
      action step = jump.then(x' = x + 1)`);
    const result = await simulate(spec, { ...few, args: ['--invariant', 'x < 9 * 10^11'] });
    expect([result.reason, actionsOf(result)]).toEqual(['invariant-violated', ['step']]);
  });

  const picking = (size, guard) =>
    module(
      `VARIABLES n, v\nInit == n = 0 /\\ v = 0\nTake(w) == ${guard} /\\ v' = w /\\ n' = n + 1\nNext == \\E w \\in 1..${size} : Take(w)`,
    );

  test('an unlucky pick is no deadlock', async () => {
    const result = await simulate(picking(2e9, 'w = 1234567891'), few);
    expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'search-cut', location: { line: 6 } });
    const rare = await simulate(picking(100000, 'w = 54321'), { ...few, maxSamples: 2, maxSteps: 3 });
    expect(rare).toMatchObject({ reason: 'sampled', simulation: { steps: 6 } });
  });

  test('a guard that no pick can help is a deadlock', async () => {
    const result = await simulate(picking(2e9, 'n < 3'), few);
    expect([result.reason, actionsOf(result)]).toEqual(['deadlock', ['Take', 'Take', 'Take']]);
  });

  test('an unlucky pick does not mean that there is no initial state', async () => {
    const spec = (set) => module(`VARIABLE v\nInit == v \\in ${set} /\\ v = 1234567891\nNext == v' = v`);
    expect((await simulate(spec('1..2000000000'), few)).reason).toBe('search-cut');
    expect((await simulate(spec('1..5000'), few)).reason).toBe('no-initial-state');
  });
});

describe('what a search checks', () => {
  const counter = (more, config, next = "x' = x + 1 \\/ (x > 0 /\\ x' = x - 1)") =>
    module(`VARIABLE x\nInit == x = 0\nNext == ${next}\n${more}`, config);
  const outcome = async (spec, options) => {
    const result = await simulate(spec, { ...few, ...options });
    return [result.reason, last(result, 'x'), result.trace.states.length - 1];
  };

  test('a state outside a constraint is checked, and then left', async () => {
    const bounded = (limit) =>
      counter(`In == x < 3\nSafe == x < ${limit}`, 'CONSTRAINT In INVARIANT Safe', "x' = x + 1");
    expect(await outcome(bounded(3))).toEqual(['invariant-violated', 3n, 3]);
    expect(await outcome(bounded(4))).toEqual(['sampled', 2n, 2]);
  });

  test('a deadlock counts in the last state of a run too, unless it is allowed', async () => {
    const next = "x < 3 /\\ x' = x + 1";
    expect(await outcome(counter('', '', next), { maxSteps: 3 })).toEqual(['deadlock', 3n, 3]);
    expect(await outcome(counter('', 'CHECK_DEADLOCK FALSE', next))).toEqual(['sampled', 3n, 3]);
  });

  test('in Quint, a deadlock is a warning unless it is asked about', async () => {
    const spec = quint("var x: int\naction init = x' = 0\naction step = all { x < 3, x' = x + 1 }");
    expect((await simulate(spec, few)).warnings).toEqual([expect.stringContaining('the nearest after 3 steps')]);
    expect(await outcome(spec, { deadlock: true })).toEqual(['deadlock', 3n, 3]);
  });

  test('a step property, an assertion and an evaluation error', async () => {
    expect(await outcome(counter("P == [][x' < 4]_x", 'PROPERTY P'))).toEqual(['transition-violated', 4n, 4]);
    const failing = (guard) => counter('', '', `\\E w \\in Nat : x' = x + 1 /\\ (w > 5 => ${guard})`);
    expect(await outcome(failing('Assert(x < 2, "no")'))).toEqual(['assertion-failed', 2n, 2]);
    expect(await outcome(failing('w \\div (2 - x) > -99999'))).toEqual(['evaluation-error', 2n, 2]);
  });

  test('a false assumption is an error', async () => {
    expect((await simulate(counter('ASSUME 1 > 2', ''), few)).reason).toBe('assumption-false');
  });

  test('a temporal property is said to be unchecked', async () => {
    const result = await simulate(counter('Live == <>(x = -1)', 'PROPERTY Live'), few);
    expect(result).toMatchObject({ reason: 'sampled', properties: [{ name: 'Live', status: 'unknown' }] });
    expect(result.message).toContain('Live is a temporal property, and was not checked');
  });

  test('the end of a PlusCal algorithm is no deadlock, and no action', async () => {
    const algorithm = '(* --algorithm M { variable x = 0; { A: x := 1; B: with (n \\in 1..1000000000) x := n } } *)';
    const result = await simulate(module(algorithm, '', 'SPECIFICATION Spec'), few);
    expect([result.reason, actionsOf(result)]).toEqual(['sampled', ['A', 'B']]);
    expect(result.simulation).toMatchObject({
      steps: 100,
      actions: [
        { name: 'A', steps: 50 },
        { name: 'B', steps: 50 },
      ],
    });
  });
});

describe('the command', () => {
  test('shows one run and the counts, and writes reports', async () => {
    const [spec, folder] = [JUGS['TLA+']('bounded'), folderWith({})];
    const reports = ['html', 'markdown', 'itf'].flatMap((kind) => ['--report', `${kind}=${join(folder, kind)}`]);
    const { stdout, exitCode } = await rsm(['simulate', '--seed=7', spec, '--max-samples', '10', ...reports]);
    expect(exitCode).toBe(3);
    expect(stdout).toMatch(/1,000 steps in 10 runs, seed 7.*One run, 100 steps.*each action fired.* 0 {2}never/s);
    for (const kind of ['html', 'markdown'])
      expect(readFileSync(join(folder, kind), 'utf8')).toContain('never fired 0 times');
    expect(JSON.parse(readFileSync(join(folder, 'itf'), 'utf8')).states).toHaveLength(101);
  });

  test('says what it had done when time ran out', async () => {
    const result = await rsmJson([
      'simulate',
      JUGS['TLA+']('bounded'),
      '--max-samples',
      '9999999999',
      '--timeout',
      '5s',
    ]);
    expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'timeout', method: 'sampled' });
    expect(result.seed).toMatch(/^0x/);
    expect(result.simulation.steps).toBeGreaterThan(0);
  });
});

test('progress counts steps, and says so', async () => {
  const seen = [];
  const onProgress = (progress) => progress.states > 0 && seen.push(progressText(progress));
  await simulate(JUGS['TLA+']('bounded'), { maxSamples: 10 ** 9, timeoutMs: 5000, onProgress });
  expect(seen.at(-1)).toMatch(/^[\d,]+ steps so far$/);
});
