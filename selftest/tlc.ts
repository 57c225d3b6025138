import { family, type Case } from './case.js';
import type { Script } from './script.js';

function message(code: number, text: string, severity = 0): string {
  return `@!@!@STARTMSG ${code}:${severity} @!@!@\n${text}\n@!@!@ENDMSG ${code} @!@!@\n`;
}

const START = message(2187, 'Running breadth-first search Model-Checking');
const SUCCESS = message(2193, 'Model checking completed. No error has been found.');
const FINISHED = message(2186, 'Finished in 1ms');
const VIOLATED = message(2110, 'Invariant Safe is violated.', 1) + message(2217, '1: <Initial predicate>\nn = 0\n', 4);
const counts = (distinct: number, queued: number): string =>
  message(2199, `9 states generated, ${distinct} distinct states found, ${queued} states left on queue.`);
const succeeding = (middle = '', end = counts(3, 0)): Script => ({ stdout: START + middle + SUCCESS + end + FINISHED });

const MODULE = "---- MODULE A ----\nVARIABLE n\nInit == n = 0\nNext == n' = n\nSafe == n = 0\nLive == <>Safe\n====\n";
const WITH_ALGORITHM = MODULE.replace(
  'VARIABLE',
  '(* --algorithm A { variable n = 1; { l: skip } } *)\n\\* BEGIN TRANSLATION\nVARIABLE',
).replace('Safe', '\\* END TRANSLATION\nSafe');
const filesWith = (properties: string): Pick<Case, 'files'> => ({
  files: { 'A.tla': MODULE, 'A.cfg': `INIT Init\nNEXT Next\n${properties}\n` },
});

/** Each lie must be caught in TLC's own output, so only the cases that say so get a second opinion. */
const ALONE = ['check', 'A.tla', '--no-second-opinion'];
const SECONDED = { args: ['check', 'A.tla'] };
const { honest, lie, misbehaving } = family('tlc', filesWith('INVARIANT Safe').files, ALONE);
const LIVENESS =
  message(2212, 'Implied-temporal checking') +
  message(2192, 'Checking temporal properties for the complete state space');

export const TLC_CASES: Case[] = [
  honest('a pass', succeeding(), ['PASS', 'verified']),
  honest(
    'a pass within a constraint',
    succeeding(),
    ['PASS', 'verified-within-bounds'],
    filesWith('INVARIANT Safe CONSTRAINT Safe'),
  ),
  honest('a pass that a second search confirms', succeeding('', counts(1, 0)), ['PASS', 'verified'], SECONDED),
  honest('a violation', { stdout: START + VIOLATED + FINISHED, exit: 12 }, ['VIOLATION', 'invariant-violated']),

  lie('success after a violation', succeeding(VIOLATED), ['VIOLATION', 'invariant-violated']),
  lie('success after an error', succeeding(message(1000, 'Attempted to divide by zero.', 1)), [
    'ERROR',
    'evaluation-error',
  ]),
  lie('success with states still queued', succeeding('', counts(3, 2)), ['UNPROVEN', 'search-cut']),
  lie('success with the wrong count of states', succeeding(), ['UNPROVEN', 'checker-fault'], SECONDED),
  lie('success on a model that is broken', succeeding('', counts(1, 0)), ['VIOLATION', 'invariant-violated'], {
    ...SECONDED,
    files: { ...filesWith('INVARIANT Safe').files, 'A.tla': MODULE.replace('Safe == n = 0', 'Safe == n = 1') },
  }),
  lie('success over no states', succeeding('', counts(0, 0)), ['ERROR', 'no-initial-state']),
  lie('success with no count of states', succeeding('', ''), ['ERROR', 'output-unrecognised']),
  lie('a banner outside any frame', { stdout: 'Model checking completed. No error has been found.\n' }, [
    'ERROR',
    'output-unrecognised',
  ]),
  lie(
    'success with the only invariant commented out',
    succeeding(),
    ['ERROR', 'no-property'],
    filesWith('\\* INVARIANT Safe'),
  ),
  lie(
    'success on a configuration cut short',
    succeeding(),
    ['ERROR', 'bad-config'],
    filesWith('INVARIANT Safe; PROPERTY Live'),
  ),
  lie('success from a simulation', succeeding(message(2188, 'Running Random Simulation with seed 1')), [
    'UNPROVEN',
    'sampled',
  ]),
  lie(
    'success on liveness under symmetry',
    succeeding(LIVENESS),
    ['UNPROVEN', 'unsound-setting'],
    filesWith('PROPERTY Live SYMMETRY Safe'),
  ),
  lie('success on a stale translation', succeeding(), ['ERROR', 'stale-translation'], {
    files: { ...filesWith('INVARIANT Safe').files, 'A.tla': WITH_ALGORITHM },
  }),
  lie("a violation's exit code alone", { stdout: START, exit: 12 }, ['ERROR', 'engine-failed']),
  ...misbehaving(succeeding()),
];
