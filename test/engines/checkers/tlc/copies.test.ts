import { expect, test } from 'vitest';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { translateModule } from '../../../../engines/languages/tla/pluscal/index.js';
import { folderWith } from '../../../support/cli.js';
import { onRealEngine } from '../../../support/engines.js';
import { tla as moduleText } from '../../../support/tla.js';

const tla = (name, body) => moduleText(name, `EXTENDS Naturals\n${body}`);
const algorithm = (last) =>
  `(* --algorithm A\nvariables x = 0, y;\nbegin\nOne: x := 1;\nTwo: y := 2;\n${last}\nend algorithm *)`;
const check = (context, files) =>
  onRealEngine(context, ['check', 'M.tla'], {
    cwd: folderWith({ 'M.cfg': 'SPECIFICATION Spec INVARIANT Inv', ...files }),
  });

test('an algorithm between empty markers is translated, and later lines keep their numbers', async (context) => {
  const body = `${algorithm('x := 2;')}\n\\* BEGIN TRANSLATION\n\\* END TRANSLATION\nInv == x < 2`;
  const result = await check(context, { 'M.tla': tla('M', body) });
  expect(result).toMatchObject({ verdict: 'VIOLATION', location: { line: 12 } });
  expect(JSON.stringify(result.trace)).toMatch(/"One".*"Two"/);
});

test.for([
  ['x := 1 \\div (x - 1);', 'evaluation-error'],
  ['x := nowhere;', 'parse-error'],
  ['y := 3;', 'parse-error'],
])('an error in %s names the line of the algorithm', async ([statement, reason], context) => {
  const result = await check(context, { 'M.tla': tla('M', `${algorithm(statement)}\nInv == x < 2`) });
  expect(result).toMatchObject({ reason, location: { file: 'M.tla', line: 8 } });
});

test('an instantiated algorithm is translated too', async (context) => {
  const root = tla('M', 'VARIABLES x, y, pc\nA == INSTANCE A\nSpec == A!Spec\nInv == x < 3');
  expect((await check(context, { 'M.tla': root, 'A.tla': tla('A', algorithm('x := 2;')) })).verdict).toBe('PASS');
});

test('a placeholder for Java code gives no verdict', async (context) => {
  const result = await check(context, {
    'M.tla': tla('M', "INSTANCE Statistics\nVARIABLE x\nSpec == x = 0 /\\ [][x' = x]_x\nInv == ChiSquare(x, 1, 2)"),
    'Statistics.tla': tla('Statistics', 'ChiSquare(a, b, c) == TRUE'),
  });
  expect(result).toMatchObject({ reason: 'unsupported', message: expect.stringContaining('ChiSquare') });
});

test("an error in the file's own translation names the line of the algorithm", async (context) => {
  const written = { path: 'M.tla', text: tla('M', `${algorithm('x := 1 \\div (x - 1);')}\nInv == x < 2`) };
  await loadGrammar();
  const result = await check(context, { 'M.tla': translateModule(written).file.text });
  expect(result).toMatchObject({ reason: 'evaluation-error', location: { file: 'M.tla', line: 8 } });
});

test('each of a set of processes starts with an element of its own set', async (context) => {
  const processes = 'process (P \\in 1..2) variables pick \\in {self, 0}; { a: skip }';
  const body = `(* --algorithm A { ${processes} } *)\nInv == \\A p \\in 1..2 : pick[p] \\in {p, 0}`;
  expect(await check(context, { 'M.tla': tla('M', body) })).toMatchObject({
    verdict: 'PASS',
    stats: { distinctStates: 16 },
  });
});
