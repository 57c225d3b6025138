import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CASES } from '../support/corpus.js';
import { recordingsOf, replay } from '../support/recording.js';

const failing = CASES.filter((each) => each.expect === 'VIOLATION').flatMap((testCase) =>
  recordingsOf(testCase)
    .filter(({ version }) => (testCase.on?.[version]?.expect ?? 'VIOLATION') === 'VIOLATION')
    // Where TLC itself misses the violation, its run is not a failing one.
    .filter(({ runs }) => !testCase.id.startsWith('tlc/') || runs.some(({ stdout }) => /STARTMSG \d+:1 /.test(stdout)))
    // A second opinion would find the violation that a faulty reader had lost.
    .map(({ runs }) => ({ testCase: { ...testCase, args: ['--no-second-opinion', ...testCase.args] }, runs })),
);

const position = fc.double({ min: 0, max: 1, noNaN: true });
const at = (text, fraction) => Math.floor(text.length * fraction);
const withoutLine = (lines, fraction) => lines.toSpliced(at(lines, fraction), 1).join('\n');

const mangling = fc.oneof(
  position.map((end) => (text) => text.slice(0, at(text, end))),
  position.map((start) => (text) => text.slice(at(text, start))),
  position.map((where) => (text) => withoutLine(text.split('\n'), where)),
  fc.tuple(position, fc.string()).map(
    ([where, noise]) =>
      (text) =>
        text.slice(0, at(text, where)) + noise + text.slice(at(text, where) + 1),
  ),
  fc.constantFrom(
    (text) => text,
    (text) => text.toLowerCase(),
    (text) => text.replace(/^/gm, '  '),
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replaceAll('\n', ''),
    () => '',
  ),
);

test("no truncation or mangling of a failing run's output gives PASS", async () => {
  const damage = fc.record({ stdout: mangling, stderr: mangling, file: mangling, exitZero: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...failing),
      damage,
      async ({ testCase, runs }, { stdout, stderr, file, exitZero }) => {
        const mangled = runs.map((run) => ({
          ...run,
          stdout: stdout(run.stdout),
          stderr: stderr(run.stderr),
          exitCode: exitZero ? 0 : run.exitCode,
          files: Object.fromEntries(Object.entries(run.files).map(([name, content]) => [name, file(content)])),
        }));
        const { verdict, reason, message } = await replay(testCase, mangled);
        expect(verdict, testCase.id).not.toBe('PASS');
        expect(reason, message).not.toBe('internal-error');
      },
    ),
    { seed: 20261225, numRuns: 600 },
  );
});

test('with -continue, TLC reports success after a violation, and no single lost line hides that', async () => {
  for (const { testCase, runs } of failing.filter((each) => each.testCase.id === 'tlc/continue-after-violation')) {
    const lines = runs[0].stdout.split('\n');
    for (const index of lines.keys()) {
      const result = await replay(testCase, [{ ...runs[0], stdout: lines.toSpliced(index, 1).join('\n') }]);
      expect(result.verdict, `without ${lines[index]}`).not.toBe('PASS');
    }
  }
});
