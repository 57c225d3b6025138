import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSpec } from '../../../../src/check/check.js';
import { ServicePool } from '../../../../src/run/services.js';
import { bare, folderWith, ROOT, rsm, rsmJson } from '../../../support/cli.js';
import { onRealEngine } from '../../../support/engines.js';

const LEASE = join(ROOT, 'docs/examples/lease.qnt');
const ENDLESS = `// ENGINE: builtin
module a { pure val STEP = 2 var n: int action init = n' = 0 action step = n' = n + STEP invariant safe = n >= 0 }`;

test('with Node alone it finds a bug, and a second run comes from the cache', async () => {
  const args = ['verify', join(ROOT, 'docs/examples/lease-buggy.qnt')];
  const first = await rsmJson(args, { env: bare() });
  expect(first).toMatchObject({ engine: { name: 'builtin' }, reason: 'invariant-violated', location: { line: 40 } });
  expect(await rsmJson(args, { env: bare() })).toMatchObject({ cached: true, trace: first.trace });
});

test("a sweep's searcher is replaced after a time-out, and gives what single checks give", async ({
  onTestFinished,
}) => {
  const services = new ServicePool();
  onTestFinished(() => services.close());
  const inSweep = (spec, timeoutMs) => checkSpec(spec, 'verify', { services, timeoutMs, cache: false });
  // Only the endless search has a limit, and its searcher has started by then, so a slow machine changes nothing.
  expect((await inSweep(LEASE)).stats.distinctStates).toBe(53);
  expect(await inSweep(join(folderWith({ 'a.qnt': ENDLESS }), 'a.qnt'), 6000)).toMatchObject({
    reason: 'timeout',
    message: expect.stringMatching(/states, depth \d+/),
    advice: expect.stringContaining('STEP'),
  });
  const buggy = join(ROOT, 'docs/examples/lease-buggy.qnt');
  expect(await inSweep(buggy)).toMatchObject({
    reason: 'invariant-violated',
    trace: (await rsmJson(['verify', buggy])).trace,
  });
  expect((await inSweep(LEASE)).reason).toBe('verified');
});

test('running out of memory is UNPROVEN', async () => {
  const text = `module a { var l: List[int] action init = l' = [] action step = l' = l.append(1) invariant safe = l.length() >= 0 }`;
  const result = await rsmJson(['verify', 'a.qnt', '--engine', 'builtin', '--heap', '100m'], {
    cwd: folderWith({ 'a.qnt': text }),
  });
  expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'out-of-memory' });
});

test('an error shows the way to it', async () => {
  const cwd = folderWith({ 'a.qnt': ENDLESS.replace('n + STEP', 'n + 1 + 0 / (2 - n)') });
  const { stdout, exitCode } = await rsm(['check', 'a.qnt'], { cwd });
  expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/The way to the error, 2 steps[^]*division by zero/)]);
});

test('a data-only caller may use it, and no other checker of Quint', async () => {
  const confinement = { root: ROOT, dataOnly: true };
  expect((await checkSpec(LEASE, 'verify', { confinement })).verdict).toBe('PASS');
  for (const engine of ['quint', 'builtin,tlc']) {
    expect((await checkSpec(LEASE, 'verify', { confinement, engine })).message).toContain('takes only data');
  }
});

test('TLC confirms its verdict and its count', async (context) => {
  const seat = join(ROOT, 'docs/tutorial/seat.qnt');
  const result = await onRealEngine(context, ['verify', seat, '--engine', 'builtin,tlc']);
  expect(result).toMatchObject({ verdict: 'PASS', engine: { name: 'builtin,tlc' }, stats: { distinctStates: 16 } });
  expect(result.warnings).toEqual([]);
});
