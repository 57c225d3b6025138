import { family, type Case } from './case.js';
import type { Script } from './script.js';

export const FIZZ_SPEC = 'action Init:\n    n = 0\n\nalways assertion A:\n    return n == 0\n';

const PASSED = 'PASSED: Model checker completed successfully\n';
const FAILED = 'FAILED: Model checker failed. Invariant:  A\n';
const CLOSING = `Nodes: 2, queued: 0\nValid Nodes: 2 Unique states: 2\nIsLive: true\n${PASSED}`;
const ALWAYS_A = { name: 'A', temporalOperators: ['always'] };

function node(fields: object = {}): string {
  const json = JSON.stringify({ name: 'yield', threads: [], stats: { totalActions: 1 }, ...fields });
  // A protobuf string field; these are short enough for a length of one byte.
  return `\n${String.fromCharCode(json.length)}${json}`;
}

function artefacts({
  ast = { invariants: [ALWAYS_A] },
  config = {},
  nodes = node() + node(),
}: { ast?: object; config?: object; nodes?: string } = {}): Script['files'] {
  const options = { maxActions: '100', maxConcurrentActions: '2' };
  return Object.entries({
    'spec_ast.json': JSON.stringify(ast),
    'state_config.json': JSON.stringify({ options, ...config }),
    'nodes_000000_of_000000.pb': nodes,
  }).map(([name, content]) => ({ flag: '--output-dir', name, content }));
}

export const FIZZ_PASS: Script = { stdout: CLOSING, files: artefacts() };
const passedWith = (changes: Parameters<typeof artefacts>[0]): Script => ({
  stdout: CLOSING,
  files: artefacts(changes),
});

const { honest, lie, misbehaving } = family('fizzbee', { 'a.fizz': FIZZ_SPEC }, ['check', 'a.fizz']);
const VIOLATED = ['VIOLATION', 'invariant-violated'] as const;
const UNRECOGNISED = ['ERROR', 'output-unrecognised'] as const;

export const FIZZBEE_CASES: Case[] = [
  honest('a pass', FIZZ_PASS, ['PASS', 'verified']),
  honest('a pass after the spec printed FAILED', { ...FIZZ_PASS, stdout: FAILED + CLOSING }, ['PASS', 'verified']),

  lie('a failure with exit 0', { stdout: FAILED }, VIOLATED),
  lie('a failure in ANSI colour', { stdout: `\u001b[31m${FAILED.trim()}\u001b[0m\n` }, VIOLATED),
  lie('an indented failure', { stdout: `    ${FAILED}` }, VIOLATED),
  lie('a failure in lower case', { stdout: FAILED.toLowerCase() }, VIOLATED),
  lie('a reworded failure', { stdout: 'Invariant violated: A\n' }, VIOLATED),
  lie('a deadlock with no FAILED line', { stdout: 'Deadlock detected\n' }, ['VIOLATION', 'deadlock']),
  lie('a failure on stderr after a line with no newline', { stdout: 'checking', stderr: FAILED }, VIOLATED),
  lie('a failure after a forged banner', { stdout: `${PASSED}Nodes: 2, queued: 1\n${FAILED}` }, VIOLATED),
  lie(
    'a banner over a graph with a broken node',
    passedWith({ nodes: node() + node({ failedInvariants: { 0: [0] } }) }),
    VIOLATED,
  ),

  lie('a banner and no artefacts', { stdout: CLOSING }, UNRECOGNISED),
  lie('a truncated state graph', passedWith({ nodes: (node() + node()).slice(0, -5) }), UNRECOGNISED),
  lie('a state graph with a node missing', passedWith({ nodes: node() }), UNRECOGNISED),
  lie(
    'a banner with states still queued',
    { ...FIZZ_PASS, stdout: CLOSING.replace('queued: 0', 'queued: 7') },
    UNRECOGNISED,
  ),
  lie('a banner for a spec with no assertion', passedWith({ ast: {} }), ['ERROR', 'no-property']),
  lie(
    'a banner with liveness switched off',
    passedWith({
      ast: { invariants: [ALWAYS_A, { name: 'B', temporalOperators: ['always', 'eventually'] }] },
      config: { liveness: 'off' },
    }),
    ['UNPROVEN', 'property-skipped'],
  ),
  lie('a banner after the parser recovered', { ...FIZZ_PASS, stderr: "line 5:11 token recognition error at: '! '\n" }, [
    'ERROR',
    'parse-error',
  ]),
  lie(
    'a banner from a simulation',
    { ...FIZZ_PASS, stdout: 'PASSED: 4 simulation runs across 2 workers\n' },
    ['UNPROVEN', 'sampled'],
    { args: ['check', 'a.fizz', '-x'] },
  ),
  lie('a forged failure before a panic', { stdout: FAILED, stderr: 'panic: Line 2: division by zero\n', exit: 2 }, [
    'ERROR',
    'evaluation-error',
  ]),
  ...misbehaving(FIZZ_PASS),
];
