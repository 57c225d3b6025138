import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as rsm from '../../src/index.js';
import { folderWith, ROOT } from '../support/cli.js';
import { machine } from '../diff/specs.js';
import { read } from '../support/manual.js';

const SPEC = join(ROOT, 'docs/examples/seat-booking.sm.json');
const driver = { reset: () => ({}), step: () => ({}) };
/** Each function's arguments, up to its options. */
const CALLS = {
  check: [SPEC],
  verify: [SPEC],
  reach: [SPEC, 'true'],
  simulate: [SPEC],
  explore: [SPEC, []],
  sweep: [join(ROOT, 'docs/examples')],
  mutate: [SPEC],
  diff: [SPEC, SPEC],
  replay: [SPEC, driver],
  conform: [SPEC, SPEC],
};
const WRONG = [null, 7, {}, [7], '', 'a\0b', Symbol('s'), Promise.resolve()];
const WRONG_OPTIONS = [
  { args: '--max-states=2' },
  { constants: ['N=3'] },
  { constants: { N: {} } },
  { libraries: 'lib' },
  { strict: 'false' },
  { timeoutMs: '5m' },
  { onProgress: true },
  { signal: new AbortController() },
  { engine: ['builtin'] },
];

const refusal = (words) => ({
  verdict: 'ERROR',
  exitCode: 2,
  reason: 'bad-usage',
  message: expect.stringMatching(words),
});

test.for(Object.entries(CALLS))('%s resolves to an ERROR that names what is wrong', async ([name, sound]) => {
  expect(await rsm[name]()).toMatchObject(refusal(/^the \w+( version)? must be a path, not undefined$/));
  for (const at of sound.keys())
    for (const wrong of WRONG)
      expect(await rsm[name](...sound.with(at, wrong))).toMatchObject(refusal(/must be|takes/));
  expect(await rsm[name](...sound, 'strict')).toMatchObject(refusal(/^the options must be an object/));
  for (const options of WRONG_OPTIONS)
    expect(await rsm[name](...sound, options)).toMatchObject(refusal(`^the option ${Object.keys(options)} must be`));
});

test('so do merge and solve, each in its own shape', async () => {
  for (const wrong of [undefined, ...WRONG]) {
    expect(await rsm.merge(wrong)).toMatchObject({ ...refusal(/^the reports must be/), results: [] });
    expect(await rsm.solve(wrong)).toEqual({
      status: 'error',
      message: expect.stringMatching(/^the constraint set must be/),
    });
  }
});

test('null is no option, and a whole number is a constant', async () => {
  expect(await rsm.verify(SPEC, null)).toMatchObject({ verdict: 'PASS' });
  const spec = 'CONSTANT N\nVARIABLE n\nInit == n = N\nNext == UNCHANGED n\nTwo == n = 2';
  const folder = folderWith({
    'A.tla': `---- MODULE A ----\n${spec}\n====\n`,
    'A.cfg': 'INIT Init NEXT Next INVARIANT Two CONSTANT N = 1',
  });
  const options = { engine: 'builtin', constants: { N: 2 }, signal: null };
  expect(await rsm.verify(join(folder, 'A.tla'), options)).toMatchObject({ verdict: 'PASS', constants: { N: '2' } });
});

test('a mutation and a diff can be asserted, and what is no result cannot', async () => {
  const folder = folderWith({ 'a.sm.json': machine(), 'b.sm.json': machine({ invariants: {} }) });
  const [a, b] = ['a', 'b'].map((name) => join(folder, `${name}.sm.json`));
  const different = await rsm.diff(a, b);
  expect(() => rsm.assertPass(different)).toThrow(/property removed: fits/);
  expect(rsm.formatResult(await rsm.mutate(a))).toMatch(/^=== MUTATE/m);
  for (const format of [rsm.formatItf, rsm.formatResult])
    expect(() => format(Promise.resolve())).toThrow(/is an await missing/);
});

test('the manual names every function that the package exports', () => {
  expect(Object.keys(rsm).filter((name) => !new RegExp(`\`${name}[(\`]`).test(read('docs/library.md')))).toEqual([]);
});
