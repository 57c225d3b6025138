import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { weighed } from '../../../../engines/checkers/tlc/second-opinion.js';
import { TIMED_OUT } from '../../../../engines/kit/endings.js';
import { checkSpec } from '../../../../src/check/check.js';
import { judge } from '../../../../src/verdict/judge.js';
import { folderWith, rsmJson, stubbed } from '../../../support/cli.js';
import { CASES } from '../../../support/corpus.js';
import { recordingsOf, replayExactly } from '../../../support/recording.js';
import { tla } from '../../../support/tla.js';

const passed = (distinctStates, more = {}) => ({
  finished: true,
  hasInitialState: true,
  properties: [{ name: 'Safe' }],
  distinctStates,
  ...more,
});
const [NEW, OLD] = ['2026.03', '1.7.4'].map((version) => passed(9, { version }));
const BROKEN = { counterexample: { reason: 'invariant-violated', message: 'broken', violated: ['Safe'], trace: null } };
const REFUSED = { fault: { reason: 'unsupported', message: 'it cannot' } };
const VIEW = { bounds: [{ name: 'VIEW', value: 'V', declared: true, reached: true }] };
const cut = (distinctStates) => ({ gaps: [TIMED_OUT], distinctStates });

test.for([
  ['the same count', NEW, passed(9), 'verified', 9],
  ['the same count on 1.7.4', OLD, passed(9), 'verified', 9],
  ['more states', NEW, passed(10), 'checker-fault'],
  ['fewer states', NEW, passed(8), 'checker-fault'],
  ['another count under a VIEW', NEW, passed(8, VIEW), 'verified', 8],
  ['a counterexample', NEW, BROKEN, 'invariant-violated'],
  ['an evaluation error', NEW, { failure: { reason: 'evaluation-error', message: 'no value' } }, 'checker-fault'],
  ['a false assumption', NEW, { fault: { reason: 'assumption-false', message: 'false' } }, 'checker-fault'],
  ['an assumption with no value', NEW, { fault: { reason: 'evaluation-error', message: 'no value' } }, 'verified'],
  ['a refusal', NEW, REFUSED, 'verified'],
  ['a refusal on 1.7.4', OLD, REFUSED, 'checker-fault'],
  ['no end in time', NEW, cut(5), 'verified'],
  ['no end in time on 1.7.4', OLD, cut(5), 'checker-fault'],
  ['no end, and more states already', NEW, cut(10), 'checker-fault'],
  ['a PASS against a violation', BROKEN, passed(9), 'checker-fault'],
  ['a PASS under a VIEW against a violation', BROKEN, passed(9, VIEW), 'invariant-violated'],
  ['a refusal against a violation', BROKEN, REFUSED, 'invariant-violated'],
])('%s', ([, theirs, ours, reason, states]) => {
  expect(judge(weighed(theirs, ours), { spec: 'M.tla', engine: null })).toMatchObject({
    reason,
    secondOpinion: states ? { engine: 'builtin', states } : null,
  });
});

test('without it, TLC 1.7.4 passes a broken model with a warning', async () => {
  const testCase = CASES.find(({ id }) => id === 'tlc/lazy-argument-stale');
  const { runs } = recordingsOf(testCase).find(({ version }) => version === '1.7.4');
  expect(await replayExactly({ ...testCase, args: ['--no-second-opinion'] }, runs)).toMatchObject({
    verdict: 'PASS',
    secondOpinion: null,
    warnings: expect.arrayContaining([expect.stringContaining('computes some values wrongly')]),
  });
});

function successOn(count, banner = '2026.03.16') {
  const messages = [
    [2262, `TLC2 Version ${banner}`],
    [2187, 'Running breadth-first search Model-Checking'],
    [2193, 'Model checking completed. No error has been found.'],
    [2199, `9 states generated, ${count} distinct states found, 0 states left on queue.`],
    [2186, 'Finished in 1ms'],
  ];
  const framed = messages.map(([code, text]) => `@!@!@STARTMSG ${code}:0 @!@!@\n${text}\n@!@!@ENDMSG ${code} @!@!@\n`);
  return stubbed({ stdout: framed.join('') });
}

const toggle = () =>
  folderWith({
    'M.tla': tla('M', "VARIABLE on\nInit == on = TRUE\nNext == on' = ~on\nSafe == on \\in BOOLEAN"),
    'M.cfg': 'INIT Init NEXT Next INVARIANT Safe',
  });

test('a PASS that was cached without it is not taken for one with it', async () => {
  const options = { cwd: toggle(), env: successOn(3) };
  const alone = ['verify', 'M.tla', '--no-second-opinion'];
  expect((await rsmJson(alone, options)).verdict).toBe('PASS');
  expect((await rsmJson(alone, options)).cached).toBe(true);
  expect((await rsmJson(['verify', 'M.tla'], options)).message).toBe('TLC counts 3 states, but the built-in checker 2');
});

test('a sweep has it too, and a search of more than 100,000 states does not', async () => {
  const sweep = async (count) => (await rsmJson(['verify-all', '.'], { cwd: toggle(), env: successOn(count) })).results;
  expect(await sweep(2)).toMatchObject([{ verdict: 'PASS', secondOpinion: { engine: 'builtin', states: 2 } }]);
  expect(await sweep(100_001)).toMatchObject([{ verdict: 'PASS', secondOpinion: null }]);
});

test('on TLC 1.7.4, a search of any size has it', async () => {
  const result = await rsmJson(['verify', 'M.tla'], { cwd: toggle(), env: successOn(100_001, '2.19') });
  expect(result.message).toBe('TLC counts 100,001 states, but the built-in checker 2');
});

test("a check that is cancelled during it does not end as TLC's PASS", async () => {
  for (const [name, value] of Object.entries(successOn(100_000))) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const folder = folderWith({
    'M.tla': tla(
      'M',
      "EXTENDS Naturals\nVARIABLE n\nInit == n = 0\nNext == n' = n\nSlow == \\A a, b, c, d \\in 1..1000 : a + b + c + d > n",
    ),
    'M.cfg': 'INIT Init NEXT Next INVARIANT Slow',
  });
  const control = new AbortController();
  const onOutput = (text) => text.includes('builtin-child') && control.abort();
  expect((await checkSpec(join(folder, 'M.tla'), 'verify', { onOutput, signal: control.signal })).reason).toBe(
    'interrupted',
  );
});
