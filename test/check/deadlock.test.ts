import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { check, mutate, sweep, verify } from '../../src/index.js';
import { connect } from '../support/agent.js';
import { folderWith, rsmJson } from '../support/cli.js';
import { COUNTER_QNT, pluscalWaiter, quintCounter, statuses, tlaCounter } from '../support/counter.js';
import { onRealEngine } from '../support/engines.js';
import { builtIn } from '../support/quint.js';

const STUCK = { verdict: 'VIOLATION', reason: 'deadlock', properties: [{ name: 'deadlock-free', status: 'violated' }] };
const RING = "module ring {\nvar n: int\naction init = n' = 0\naction step = all { n < 2, n' = 1 - n }\n}";

test('Quint and TLA+ give the same shortest trace', async () => {
  const inQuint = await check(quintCounter(), { deadlock: true });
  const inTla = await check(tlaCounter(), { deadlock: true, engine: 'builtin' });
  expect(inQuint).toMatchObject({ ...STUCK, engine: { name: 'builtin' } });
  expect(inQuint.trace.states.map(({ action }) => action)).toEqual([null, 'Up', 'Up', 'Up']);
  expect(inTla).toMatchObject({ ...STUCK, trace: inQuint.trace, advice: inQuint.advice });
});

test('TLC is made to look, whatever the configuration says', async (context) => {
  expect(await onRealEngine(context, ['check', tlaCounter(), '--deadlock'])).toMatchObject({
    ...STUCK,
    engine: { name: 'tlc' },
  });
  expect(await onRealEngine(context, ['check', pluscalWaiter(2), '--deadlock'])).toMatchObject({
    verdict: 'PASS',
    secondOpinion: { engine: 'builtin' },
  });
});

test('a PlusCal algorithm that waits for ever is stuck, and one that ends is not', async () => {
  const options = { deadlock: true, engine: 'builtin' };
  expect(await check(pluscalWaiter(3), options)).toMatchObject(STUCK);
  expect(statuses(await check(pluscalWaiter(2), options))).toEqual({ 'deadlock-free': 'holds' });
});

test('it counts as something checked, and a bound is no deadlock', () => {
  expect(builtIn(RING, '').reason).toBe('no-property');
  expect(builtIn(RING, '--deadlock').reason).toBe('verified');
  expect(builtIn(COUNTER_QNT, '--deadlock --max-steps=2').reason).toBe('verified-within-bounds');
  expect(builtIn(COUNTER_QNT, '--deadlock --max-steps=3')).toMatchObject(STUCK);
});

test('without it a warning shows the nearest such state, and that PASS is not reused', async () => {
  const spec = quintCounter('// ENGINE: builtin\n// CHECK-ARGS: --invariant=Small');
  const { verdict, warnings } = await verify(spec);
  expect(verdict).toBe('PASS');
  expect(warnings[0]).toMatch(/^no step is possible in 2 states, the nearest after 3 steps: n = 3, flag = false;/);
  expect(await verify(spec, { deadlock: true })).toMatchObject({ reason: 'deadlock', cached: false });
});

test.for([
  ['check', '// CHECK-ARGS: --deadlock --max-samples=10 --backend=typescript'],
  ['check', '// CHECK-ARGS: --deadlock\n// VERIFY-ARGS: --invariant=Small'],
  ['verify', '// CHECK-ARGS: --deadlock'],
  ['verify', '// CHECK-ARGS: --invariant=Small\n// VERIFY-ARGS: --deadlock'],
])('%s takes it from the header %j', async ([mode, header]) => {
  expect(await { check, verify }[mode](quintCounter(header))).toMatchObject(STUCK);
});

test('a sweep takes it from rsm.json or the caller, and says where it does not apply', async () => {
  const models = [{ spec: 'counter.qnt', args: ['--deadlock'], expect: 'VIOLATION deadlock-free' }];
  const listed = folderWith({ 'counter.qnt': COUNTER_QNT, 'rsm.json': JSON.stringify({ models }) });
  expect(await sweep(listed)).toMatchObject({ verdict: 'PASS', results: [STUCK] });

  const machine = { fields: ['n'], initial: { n: 0 }, transitions: [{ set: { n: 1 } }], goal: { n: 1 } };
  const mixed = folderWith({ 'a.sm.json': JSON.stringify(machine), 'ring.qnt': `// CHECK-ARGS: --deadlock\n${RING}` });
  expect((await rsmJson(['check-all', mixed, '--deadlock'])).results).toMatchObject([
    { warnings: ['--deadlock does not apply to a JSON machine spec'] },
    { verdict: 'PASS', properties: [{ name: 'deadlock-free' }] },
  ]);
  expect((await check(join(mixed, 'a.sm.json'), { deadlock: true })).reason).toBe('bad-usage');
});

test.for([
  [quintCounter, { engine: 'quint' }],
  [quintCounter, { engine: 'apalache' }],
  [quintCounter, { engine: 'tlc' }],
  [quintCounter, { args: ['--backend=tlc'] }],
  [tlaCounter, { engine: 'apalache' }],
  [tlaCounter, { args: ['-deadlock'] }],
  [tlaCounter, { args: ['-deadlock'], engine: 'builtin' }],
])('it is refused, and not ignored, by %$', async ([spec, options]) => {
  expect(await verify(spec(), { ...options, deadlock: true })).toMatchObject({
    reason: 'bad-usage',
    message: expect.stringContaining('--deadlock'),
  });
});

test("on the command line it replaces a header's -deadlock", async () => {
  const spec = tlaCounter('\\* CHECK-ARGS: -deadlock');
  expect(await rsmJson(['check', spec, '--engine', 'builtin', '--deadlock'])).toMatchObject(STUCK);
});

test('it kills mutants as any property does', async () => {
  const { properties } = await mutate(quintCounter('// CHECK-ARGS: --deadlock', RING), { maxMutants: 8 });
  expect(properties).toMatchObject([{ name: 'deadlock-free', kills: expect.toSatisfy((kills) => kills > 0) }]);
});

test('an agent can ask for it, and for a profile', async () => {
  const { call } = await connect('stdio', [], { cwd: dirname(quintCounter()) });
  expect(await call('check_spec', { path: 'counter.qnt', deadlock: true, profile: true, full: true })).toMatchObject({
    ...STUCK,
    profile: { variables: [{ name: 'n' }, { name: 'flag' }] },
  });
});
