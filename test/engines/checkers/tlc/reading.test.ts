import { beforeAll, expect, test } from 'vitest';
import { explainConfigError } from '../../../../engines/checkers/tlc/config-errors.js';
import { readToolOutput } from '../../../../engines/checkers/tlc/messages.js';
import { viewsOf } from '../../../../engines/languages/tla/caveats.js';
import { readConfig } from '../../../../engines/languages/tla/config.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { checkOnTlc, tlaModel } from '../../../support/tla.js';

beforeAll(loadGrammar);

const start = (code, severity) => `@!@!@STARTMSG ${code}:${severity} @!@!@\n`;
const end = (code) => `@!@!@ENDMSG ${code} @!@!@\n`;

test('an error holds its cause, unless it was cut off', () => {
  const cause = `${start(2154, 0)}cause\n${end(2154)}`;
  const whole = `${start(2111, 1)}failed\n${cause}${end(2111)}`;
  const textsOf = (stdout) => readToolOutput(stdout).messages.map(({ text }) => text);
  expect(textsOf(whole)).toEqual(['failed\ncause\n']);
  expect(textsOf(`${start(2111, 1)}cut\n${cause}${whole}`)).toEqual(['cut\n', 'cause\n', 'failed\ncause\n']);
});

test.for([
  ['CONSTANT A = 1 S = 1..3 B = 2', 'Write S = {1, 2, 3}. Or define MCS == 1..3 in'],
  ['CONSTANT S = {1..2}', 'Write S = {1, 2}.'],
  ['CONSTANT S = 1..99\nINIT Init', 'Define MCS == 1..99 in'],
  ['CONSTANT N = 2 * M', 'Define MCN == 2 * M in'],
  ['CONSTANT Q = <<1, 2>>', 'Define MCQ == <<1, 2>> in'],
  ['CONSTANT F = [k \\in S |-> 0]', 'Define MCF == [k \\in S |-> 0] in'],
  ['CONSTANT R = [a |-> 1] N = 2', 'Define MCR == [a |-> 1] in'],
  ['CONSTANT S = {a} \\cup {b}', 'Define MCS == {a} \\cup {b} in'],
  ['CONSTANT S <- {1, 2}', 'Define MCS == {1, 2} in'],
  ['INVARIANT x < 3', 'Define the expression'],
  ['INVARIANT A, B', 'Remove the comma'],
  ['CONSTANT S = {a, {"b"}, -1} T <- Other N', undefined],
])('the advice for the configuration %s', ([text, advice]) => {
  const found = explainConfigError(readConfig({ path: 'M.cfg', text }), 'in the configuration file at line 1');
  expect(found.advice?.slice(0, advice?.length)).toBe(advice);
  expect(found.location).toMatchObject({ file: 'M.cfg', line: 1 });
});

test.for([
  ['<<x, y>>', 0],
  ['<<vars, 1>>', 0],
  ['x', 1],
  ['<<x, y % 2>>', 1],
])('the VIEW %s is %i bounds', ([view, count]) => {
  expect(viewsOf(tlaModel({ M: `VARIABLES x, y\nvars == <<x, y>>\nV == ${view}` }, 'VIEW V'))).toHaveLength(count);
});

const RING = String.raw`EXTENDS Naturals, TLC
VARIABLE n
Init == n = 0
Next == n' = (n + 1) % 3
Three == TLCGet("stats").distinct = 3
Four == TLCGet("stats").distinct = 4
Asserted == Assert(Four, "not four")
Never == TLCGet("level") < 0`;

test.for([
  ['Asserted', [], { verdict: 'VIOLATION', properties: [{ name: 'Asserted', status: 'violated' }] }],
  ['Never', ['-simulate', 'num=2'], { verdict: 'UNPROVEN' }],
  ['Three', ['-dfid', '9'], { reason: 'no-property', message: expect.stringContaining('-dfid') }],
  // The second opinion evaluates what TLC has skipped.
  ['Four', ['-dfid', '9'], { reason: 'assertion-failed' }],
])('the postcondition %s with %j', async ([name, args, expected], context) => {
  const result = await checkOnTlc(context, { M: RING }, `INIT Init NEXT Next POSTCONDITION ${name}`, { args });
  if (result.engine.version === '1.7.4') context.skip('TLC 1.7.4 has no POSTCONDITION');
  expect(result).toMatchObject(expected);
});

test.for([
  ["[][r' = [r EXCEPT !.on = ~@] /\\ n' = n]_<<r, n>>", []],
  ["[][r' = [r EXCEPT !.on = ~@, !.of = 1] /\\ n' = n]_<<r, n>>", [/EXCEPT changes nothing.*M.tla:3/]],
  ["[][n' \\in {0, 1} /\\ UNCHANGED n /\\ r' = [on |-> ~r.on]]_<<r, n>>", [/changes n and also has it UNCHANGED/]],
])("TLC's warning about %s is a sign of vacuity", async ([steps, signs], context) => {
  const M = `VARIABLES r, n\nSpec == r = [on |-> TRUE] /\\ n = 0 /\\ ${steps}\nInv == n = 0`;
  const result = await checkOnTlc(context, { M }, 'SPECIFICATION Spec INVARIANT Inv', { args: ['--strict'] });
  expect(result.reason).toBe(signs.length > 0 ? 'strict-vacuous' : 'verified');
  for (const sign of signs) expect(result.message).toMatch(sign);
});

test.for([
  ['<<r>>', 'UNPROVEN'],
  ['<<r, {n}>>', 'PASS'],
])('with the subscript %s, the verdict is %s', async ([subscript, verdict], context) => {
  const M = `VARIABLES r, n\nSpec == r = TRUE /\\ n = 0 /\\ [][r' = ~r /\\ n' = n]_${subscript}\nInv == n = 0`;
  const result = await checkOnTlc(context, { M }, 'SPECIFICATION Spec INVARIANT Inv');
  expect(result.verdict, result.message).toBe(verdict);
});
