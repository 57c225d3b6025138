import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { OMISSION } from '../../engines/host.js';
import { FIZZ_SPEC } from '../../selftest/fizzbee.js';
import { check } from '../../src/index.js';
import { Capture } from '../../src/run/capture.js';
import { folderWith, ROOT, rsm, shellScript } from '../support/cli.js';

/**
 * An engine whose child ignores signals. `ending` is what the engine itself does next. It pauses before it shows that
 * it has started, since rsm can tell its watchdog of a process only once that is running.
 */
function stubborn(ending = 'wait') {
  const cwd = folderWith({ 'a.fizz': FIZZ_SPEC });
  const pidFile = join(cwd, 'pid');
  const FIZZ_BIN = shellScript(
    `trap '' TERM INT\nsleep 600 &\necho $! > "$TMPDIR/pid"\nsleep 0.5\ncp "$TMPDIR/pid" ${pidFile}\n${ending}`,
  );
  const env = { FIZZ_BIN, TMPDIR: folderWith() };
  const pid = () => readFileSync(pidFile, 'utf8').trim();
  const state = () => execaSync('ps', ['-o', 'stat=', '-p', pid()], { reject: false }).stdout.trim();
  const expectEnded = () => vi.waitFor(() => expect(state()).toMatch(/^(Z|$)/), { timeout: 30_000 });
  return {
    cwd,
    env,
    started: () => vi.waitUntil(() => existsSync(pidFile) && pid(), { timeout: 60_000 }),
    FIZZ_BIN,
    state,
    expectEnded,
    async expectNothingLeft() {
      await expectEnded();
      expect(readdirSync(env.TMPDIR)).toEqual([]);
    },
  };
}

test('nothing outlives a time-out', async () => {
  const { cwd, env, expectNothingLeft } = stubborn();
  expect((await rsm(['check', 'a.fizz', '--timeout', '3'], { cwd, env })).exitCode).toBe(3);
  await expectNothingLeft();
});

test('nothing outlives an engine that exits and leaves a child', async () => {
  const { cwd, env, expectNothingLeft } = stubborn('exit 0');
  expect((await rsm(['check', 'a.fizz'], { cwd, env })).exitCode).toBe(2);
  await expectNothingLeft();
});

test.for([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('nothing outlives %s, and the exit is %i', async ([signal, code]) => {
  const { cwd, env, started, expectNothingLeft } = stubborn();
  const child = rsm(['check', 'a.fizz', '--json'], { cwd, env });
  await started();
  child.kill(signal);
  const { exitCode, stdout } = await child;
  expect([exitCode, JSON.parse(stdout).reason]).toEqual([code, 'interrupted']);
  await expectNothingLeft();
});

const laterRun = (env) => rsm(['check', join(ROOT, 'docs/examples/seat-booking.sm.json')], { env });

test.for([
  ['rsm', 1],
  ["rsm's whole group", -1],
])('after SIGKILL to %s, the engine ends, and a later run removes its folder', async ([, sign]) => {
  const { cwd, env, started, expectEnded } = stubborn();
  const child = rsm(['check', 'a.fizz'], { cwd, env, detached: true });
  await started();
  process.kill(sign * child.pid, 'SIGKILL');
  await child;
  await expectEnded();
  expect(readdirSync(env.TMPDIR)).toHaveLength(1);
  expect((await laterRun(env)).exitCode).toBe(0);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('after SIGKILL, a driver that ignores the end of its input ends too', async () => {
  const { env, FIZZ_BIN: driver, started, expectEnded } = stubborn();
  const child = rsm(['replay', join(ROOT, 'docs/examples/seat-booking.sm.json'), '--driver', driver], { env });
  await started();
  child.kill('SIGKILL');
  await child;
  await expectEnded();
});

test('a run leaves alone the engine and the folder of one that is alive', async () => {
  const { cwd, env, started, state, expectNothingLeft } = stubborn();
  const child = rsm(['check', 'a.fizz'], { cwd, env });
  await started();
  const before = readdirSync(env.TMPDIR);
  await rsm(['check', 'a.fizz'], { cwd, env: { ...env, FIZZ_BIN: shellScript('exit 1') } });
  expect([state(), readdirSync(env.TMPDIR)]).toEqual([expect.stringMatching(/^[^Z]/), before]);
  child.kill();
  await child;
  await expectNothingLeft();
});

test("nothing outlives the library's abort signal", async ({ onTestFinished }) => {
  const { cwd, env, started, expectNothingLeft } = stubborn();
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const controller = new AbortController();
  const result = check(join(cwd, 'a.fizz'), { signal: controller.signal });
  await started();
  controller.abort();
  expect(await result).toMatchObject({ verdict: 'ERROR', reason: 'interrupted' });
  await expectNothingLeft();
});

test('an engine that prints 1 GB leaves rsm under 300 MB', async () => {
  const cwd = folderWith({
    'a.fizz': FIZZ_SPEC,
    'peak.cjs': "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));",
  });
  const FIZZ_BIN = shellScript('yes | head -c 500000000\nyes | head -c 500000000 >&2');
  const { exitCode, stderr } = await rsm(['check', 'a.fizz'], {
    cwd,
    env: { FIZZ_BIN, NODE_OPTIONS: '--require ./peak.cjs' },
  });
  expect(exitCode).toBe(2);
  expect(Number(/peak (\d+)/.exec(stderr)[1]) / 1000).toBeLessThan(300);
});

test('a capture keeps both ends of a stream, however it arrives', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 25 })), (chunks) => {
      const capture = new Capture(8);
      for (const chunk of chunks) capture.add(Buffer.from(chunk));
      const whole = chunks.join('');
      expect(capture.text()).toBe(whole.length > 16 ? whole.slice(0, 8) + OMISSION + whole.slice(-8) : whole);
    }),
    { seed: 20261225 },
  );
});
