import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Scout } from '../../engines/checkers/tlc/scout.js';
import { surveyed } from '../../engines/checkers/tlc/survey.js';
import { BreadthFirstSearch } from '../../engines/core/search/breadth-first.js';
import { Census } from '../../engines/core/search/census.js';
import { outOfMemory } from '../../engines/kit/endings.js';
import { inquire } from '../../src/check/examine.js';
import { plan } from '../../src/check/plan.js';
import { check, verify } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { COUNTER_QNT, pluscalWaiter, quintCounter, tlaCounter } from '../support/counter.js';
import { onRealEngine } from '../support/engines.js';
import { builtIn } from '../support/quint.js';
import { tla } from '../support/tla.js';

const COUNTER = {
  variables: [
    { name: 'n', distinctValues: 4 },
    { name: 'flag', distinctValues: 2 },
  ],
  actions: [
    { name: 'Up', steps: 4, newStates: 4 },
    { name: 'Mark', steps: 1, newStates: 1 },
    { name: 'Reset', steps: 1, newStates: 0 },
    { name: 'Never', steps: 0, newStates: 0 },
  ],
};

function endless() {
  const body = String.raw`EXTENDS Naturals, Sequences
VARIABLES open, log
Init == open = TRUE /\ log = <<>>
Send == \E m \in 1..3 : log' = Append(log, m) /\ UNCHANGED open
Toggle == open' = ~open /\ UNCHANGED log
Next == Send \/ Toggle
Safe == Len(log) >= 0`;
  return join(folderWith({ 'M.tla': tla('M', body), 'M.cfg': 'INIT Init\nNEXT Next\nINVARIANT Safe\n' }), 'M.tla');
}

test('Quint, TLA+ and a JSON machine give the same profile', async () => {
  const machine = {
    fields: ['n', 'flag'],
    initial: { n: 0, flag: false },
    transitions: [
      ...[0, 1, 2].map((n) => ({ label: 'Up', when: { n }, set: { n: n + 1 } })),
      { label: 'Reset', when: { n: 1 }, set: { n: 0 } },
      { label: 'Mark', when: { n: 2, flag: false }, set: { flag: true } },
      { label: 'Never', when: { n: 0, flag: true }, set: { n: 0 } },
    ],
    invariants: { Small: { forbid: { n: 1, flag: true } } },
  };
  const specs = [
    quintCounter('// CHECK-ARGS: --invariant=Small'),
    tlaCounter('INVARIANT Small'),
    join(folderWith({ 'counter.sm.json': JSON.stringify(machine) }), 'counter.sm.json'),
  ];
  for (const spec of specs) {
    const { verdict, profile, vacuity } = await check(spec, { profile: true });
    expect([verdict, profile, vacuity.deadActions], spec).toEqual(['PASS', COUNTER, ['Never']]);
  }
});

test('a cached result has a profile only if one is asked for', async () => {
  const spec = tlaCounter('INVARIANT Small');
  expect(await check(spec, { engine: 'builtin' })).not.toHaveProperty('profile');
  expect(await check(spec, { profile: true })).toMatchObject({ cached: false, profile: COUNTER });
  expect(await check(spec, { profile: true })).toMatchObject({ cached: true, profile: COUNTER });
});

test('the steps that a trace, a loop search or an audit takes again are not counted', () => {
  expect(builtIn(COUNTER_QNT, '--invariant=Small --temporal=Ends --profile').profile).toEqual(COUNTER);
});

test("a PlusCal algorithm's actions are its labels, and it needs no property", async () => {
  const { reason, profile } = await check(pluscalWaiter(2), { profile: true });
  expect(reason).toBe('no-property');
  expect(profile.actions.map(({ name, steps }) => `${name} ${steps}`)).toEqual(['Count 3', 'Wait 1']);
  expect(builtIn(COUNTER_QNT, '--profile')).toMatchObject({ reason: 'no-property', profile: COUNTER });
});

test('the terminal shows two tables', async () => {
  const { stdout } = await rsm(['check', tlaCounter('INVARIANT Small'), '--profile']);
  expect(stdout).toContain('  Variable  Distinct values\n  n                       4\n  flag                    2\n');
  expect(stdout).toContain('  Action  Steps  New states\n  Up          4           4\n');
});

test('a checker that can give none refuses it', async () => {
  for (const [spec, engine] of [
    [quintCounter(), 'tlc'],
    [quintCounter(), 'apalache'],
    [tlaCounter(), 'apalache'],
  ])
    expect((await verify(spec, { engine, profile: true })).message).toMatch(/^--profile is refused: /);
});

test.for(['simulate', 'explore', 'graph'])('%s refuses it, but not in a header', async (command) => {
  const run = (...args) => rsmJson([command, ...args], { input: '' });
  expect(await run(tlaCounter(), '--profile')).toMatchObject({
    exitCode: 2,
    message: '--profile is only for verify, check and reach',
  });
  expect((await run(quintCounter('// CHECK-ARGS: --profile'), '--max-steps=1')).exitCode).not.toBe(2);
});

test('TLC gets the profile of the built-in checker', async (context) => {
  const result = await onRealEngine(context, ['check', tlaCounter('INVARIANT Small'), '--engine=tlc', '--profile']);
  expect(result).toMatchObject({ verdict: 'PASS', engine: { name: 'tlc' }, profile: COUNTER });
});

test('a search on TLC that runs out of time names what grows', async (context) => {
  const { reason, message, profile } = await onRealEngine(context, [
    'check',
    endless(),
    '--engine=tlc',
    '--profile',
    '--timeout=8s',
  ]);
  expect(reason).toBe('timeout');
  expect(message).toMatch(/; this variable keeps growing: log \([\d,]+ values\)$/);
  expect(profile.variables[0].name).toBe('log');
});

test.for([
  [{ gaps: [outOfMemory('')] }, ['log']],
  [{ gaps: [outOfMemory('')], extent: { phase: 'loops' } }, undefined],
  [{ finished: true }, undefined],
])('what grows is added to a search that was cut among its states: %#', async ([theirs, growing]) => {
  const settings = { engine: 'builtin', cache: false, timeoutMs: 20_000 };
  const ask = (job) => surveyed(job, new Scout(job), async () => theirs);
  const { evidence } = await inquire(await plan(endless(), 'verify', settings), settings, { ask });
  expect(evidence.extent?.growing?.map(({ name }) => name)).toEqual(growing);
});

test('a search that runs out of time has a profile of the states that it counts', async () => {
  const { reason, message, profile, stats } = await check(endless(), { profile: true, timeoutMs: 5000 });
  expect(reason).toBe('timeout');
  expect(message).toMatch(/; this variable keeps growing: log \([\d,]+ values\)$/);
  expect(profile.variables).toMatchObject([{ name: 'log' }, { name: 'open', distinctValues: 2 }]);
  expect(profile.actions.reduce((sum, { newStates }) => sum + newStates, 1)).toBe(stats.distinctStates);
});

test('a search that runs out of memory names what grows, unasked', async () => {
  expect(await check(endless(), { engine: 'builtin', heap: '150m' })).toMatchObject({
    reason: 'out-of-memory',
    message: expect.stringMatching(/; this variable keeps growing: log \([\d,]+ values\)$/),
    advice: expect.stringContaining('--profile'),
  });
});

test('a census counts every code once, and tells the variables that still grow', () => {
  const rowOf = (n) => Int32Array.of(n, n % 1500, -1024 * (n % 7), Math.imul(n, 0x9e3779b1), n >> 10, 1);
  const system = { width: 6, initial: (visit) => visit(rowOf(0)), successors: ([n], visit) => visit(rowOf(n + 1)) };
  const search = new BreadthFirstSearch(system);
  const census = new Census(search);
  for (const states of [1, 2998, 2000]) {
    search.advance(states);
    search.table.settle();
    census.update();
  }
  expect(census.distinctValues).toEqual([5000, 1500, 7, 5000, 5, 1]);
  expect(census.growing()).toEqual([0, 3, 4]);
});
