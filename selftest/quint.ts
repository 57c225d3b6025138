import { family, type Case } from './case.js';
import type { Script } from './script.js';

const BANNER = '[ok] No violation found (3ms).\n';
const ITF = { flag: '--out-itf', content: JSON.stringify({ states: [{ n: { '#bigint': '1' } }] }) };

function reporting(report: object, { exit = 0, cut = false } = {}): Script {
  const content = JSON.stringify({ errors: [], modules: [], ...report });
  return { stdout: BANNER, exit, files: [{ flag: '--out', content: cut ? content.slice(0, -9) : content }, ITF] };
}

const MODEL = "var n: int\naction init = n' = 0\naction step = n' = n\nval safe = n == 0";
const specWith = (args: string): Pick<Case, 'files'> => ({
  files: { 'a.qnt': `// CHECK-ARGS: ${args}\nmodule a {\n${MODEL}\n}\n` },
});
const { files } = specWith('--invariant=safe --max-steps=4');
const run = family('quint', files, ['check', 'a.qnt']);
const verify = family('apalache', files, ['verify', 'a.qnt']);

const SAMPLED = { stage: 'running', status: 'ok', trace: [{}] };
const VERIFIED = { stage: 'verifying', status: 'ok' };
const ASSERTING = [{ declarations: [{ name: 'q::step', expr: { kind: 'app', opcode: 'assert', args: [] } }] }];

export const QUINT_CASES: Case[] = [
  run.honest('a violation', reporting({ stage: 'running', status: 'violation' }, { exit: 1 }), [
    'VIOLATION',
    'invariant-violated',
  ]),
  run.lie('ok after mere sampling', reporting(SAMPLED), ['UNPROVEN', 'sampled']),
  run.lie('a banner over a violation', reporting({ stage: 'running', status: 'violation' }), [
    'VIOLATION',
    'invariant-violated',
  ]),
  run.lie('ok with no initial state', reporting({ ...SAMPLED, trace: [] }), ['ERROR', 'no-initial-state']),
  run.lie('ok with no invariant', reporting(SAMPLED), ['ERROR', 'no-property'], specWith('--max-steps=4')),
  run.lie('a banner and no result file', { stdout: BANNER }, ['ERROR', 'output-unrecognised']),
  run.lie(
    "an error with a violation's exit code",
    reporting({ stage: 'parsing', errors: [{ explanation: 'bad' }] }, { exit: 1 }),
    ['ERROR', 'parse-error'],
  ),

  verify.honest('a pass within a declared bound', reporting(VERIFIED), ['PASS', 'verified-within-bounds']),
  verify.lie(
    'ok at the default bound',
    reporting(VERIFIED),
    ['UNPROVEN', 'undeclared-bound'],
    specWith('--invariant=safe'),
  ),
  verify.lie(
    'ok for the invariant "true"',
    reporting(VERIFIED),
    ['ERROR', 'no-property'],
    specWith('--invariant=true --max-steps=4'),
  ),
  verify.lie('ok after random transitions', reporting(VERIFIED), ['UNPROVEN', 'sampled'], {
    args: ['verify', 'a.qnt', '--randomTransitions'],
  }),
  verify.lie('ok with an assert read as a guard', reporting({ ...VERIFIED, modules: ASSERTING }), [
    'UNPROVEN',
    'property-skipped',
  ]),
  verify.lie('ok under a flag that rsm does not know', reporting(VERIFIED), ['UNPROVEN', 'unvetted-argument'], {
    args: ['verify', 'a.qnt', '--hurry'],
  }),
  verify.lie('a truncated result file', reporting(VERIFIED, { cut: true }), ['ERROR', 'output-unrecognised']),
  verify.lie(
    'a dead server with exit 0',
    reporting({ ...VERIFIED, status: 'failure', message: 'Connection dropped' }),
    ['ERROR', 'engine-failed'],
  ),
  ...verify.misbehaving(reporting(VERIFIED)),
];
