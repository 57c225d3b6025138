/** What the built-in checker does for a TLA+ model around the search: flags, signs, the cache, and rsm's other commands. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { canonical } from '../../../../engines/kit/itf.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { checkSpec } from '../../../../src/check/check.js';
import { graphOf } from '../../../../src/check/graph.js';
import { mutateSpec } from '../../../../src/mutate/mutate.js';
import { bare, folderWith, ROOT, rsmJson } from '../../../support/cli.js';
import { onRealEngine } from '../../../support/engines.js';
import { tla } from '../../../support/tla.js';

const RING = "EXTENDS Naturals, TLC\nVARIABLE x\nInit == x = 0\nUp == x' = (x + 1) % 3\nSmall == x < 3\n";
const BEHAVIOUR = 'INIT Init NEXT Next ';

const specOf = (body, cfg, others = {}) =>
  join(folderWith({ 'M.tla': tla('M', body), 'M.cfg': cfg, ...others }), 'M.tla');
const check = (path, settings = {}) => checkSpec(path, 'verify', { engine: 'builtin', ...settings });
const ring = (more, cfg, settings?) => check(specOf(RING + more, BEHAVIOUR + cfg), settings);

test.for([
  ["Reset == x = 2 /\\ x' = 0\nNext == Up", 'INVARIANT Small', /the action Reset .* nothing else uses it/],
  ['Next == Up', 'PROPERTY Small', /PROPERTY Small is not temporal/],
])('a sign of vacuity is UNPROVEN under --strict: %s %s', async ([more, cfg, sign]) => {
  expect(await ring(more, cfg)).toMatchObject({ verdict: 'PASS', warnings: [expect.stringMatching(sign)] });
  expect((await ring(more, cfg, { strict: true })).reason).toBe('strict-vacuous');
});

test("PlusCal's Terminating is no dead action, and no step of a graph", async () => {
  const algorithm = (body) => `EXTENDS Naturals\n(* --algorithm M { variable x = 0; { ${body} } } *)\nSmall == x < 2`;
  const cfg = 'SPECIFICATION Spec INVARIANT Small';
  const endless = specOf(algorithm('a: while (x < 2) { x := 1 - x }'), cfg);
  expect(await check(endless, { strict: true })).toMatchObject({ verdict: 'PASS', vacuity: { deadActions: [] } });
  const { graph } = await graphOf(specOf(algorithm('a: x := 1'), cfg), 9, { engine: 'builtin' });
  expect(graph?.edges.map(({ action }) => action)).toEqual(['a']);
});

test("a definition below a PlusCal algorithm is placed at its line in the user's file", async () => {
  const algorithm = 'EXTENDS Naturals\n(* --algorithm M { variable x = 0; { a: x := 1 } } *)\n';
  const spec = specOf(`${algorithm}Zero == x = 0\nSmall == x < 2\nReset == x' = 0 /\\ pc' = "a"`, '');
  const checked = (invariant) => {
    writeFileSync(spec.replace(/tla$/, 'cfg'), `SPECIFICATION Spec INVARIANT ${invariant}`);
    return check(spec);
  };
  expect((await checked('Zero')).location).toMatchObject({ line: 4, column: 1 });
  expect((await checked('Small')).warnings).toEqual([expect.stringContaining(`Reset (${spec}:6)`)]);
});

test.for([
  ['Next == Up /\\ Assert(x < 3, "big")', 'verified'],
  ['Next == Up /\\ Assert(x < 2, "big")', 'assertion-failed'],
  ['Never == x > 7 /\\ Assert(FALSE, "big") /\\ x\' = 0\nNext == Up \\/ Never', 'no-property'],
  ['Next == Up', 'no-property'],
])('an Assert that a step can reach is a property: %s', async ([more, reason]) => {
  expect((await ring(more, '')).reason).toBe(reason);
});

test.for([
  ['x < 3', { verdict: 'PASS', properties: [{ name: 'x < 3' }] }],
  ['x < 2', { verdict: 'VIOLATION', properties: [{ name: 'x < 2', status: 'violated' }] }],
  ['x <', { reason: 'bad-usage' }],
])('-inv %s', async ([expression, expected]) => {
  expect(await ring('Next == Up', '', { args: ['-inv', expression] })).toMatchObject(expected);
});

test('a variable that the subscript lacks is no PASS', async () => {
  const body = (subscript) =>
    `${RING}VARIABLE y\nSpec == Init /\\ y = 0 /\\ [][Up /\\ y' = y]_${subscript}\nZero == y = 0`;
  const cfg = 'SPECIFICATION Spec INVARIANT Zero';
  expect(await check(specOf(body('x'), cfg))).toMatchObject({ verdict: 'UNPROVEN', advice: 'Add y to x.' });
  expect((await check(specOf(body('<<x, y>>'), cfg))).verdict).toBe('PASS');
});

test("a mutant's one property is checked past another's violation, an Assert and a deadlock", async () => {
  const more = 'Next == x < 2 /\\ Up /\\ Assert(x < 1, "big")\nZero == x = 0\nBelowTwo == x < 2';
  const path = specOf(RING + more, `${BEHAVIOUR} INVARIANT Zero BelowTwo Small`);
  const only = (name) => check(path, { mutant: { original: new Sources(), only: name } });
  expect((await only('BelowTwo')).properties).toEqual([{ name: 'BelowTwo', status: 'violated' }]);
  expect((await only('Small')).verdict).toBe('PASS');
});

test('an evaluation that does not end meets the time limit', async () => {
  const more = 'Next == Up\nSlow == \\A a, b, c, d \\in 1..1000 : a + b + c + d > x';
  expect((await ring(more, 'INVARIANT Slow', { timeoutMs: 1500 })).reason).toBe('timeout');
});

test('a recursion too deep for this process is left to the one that searches', async () => {
  const more = 'Next == Up\nRECURSIVE Sum(_)\nSum(n) == IF n = 0 THEN x ELSE 1 + Sum(n - 1)\nDeep == Sum(9000) >= 9000';
  expect((await ring(more, 'INVARIANT Deep')).verdict).toBe('PASS');
});

test('Java code beside the spec is refused, since it may replace a definition', async () => {
  const path = specOf(`${RING}Next == Up`, `${BEHAVIOUR} INVARIANT Small`);
  expect((await check(path)).verdict).toBe('PASS');
  writeFileSync(path.replace('.tla', '.class'), '');
  expect(await check(path)).toMatchObject({ reason: 'unsupported', advice: expect.stringContaining('--engine tlc') });
});

test('the cache knows each module, and confinement each folder', async () => {
  const library = folderWith({ 'Limit.tla': tla('Limit', 'Top == 3') });
  const path = specOf(`${RING}INSTANCE Limit\nNext == Up\nBelow == x < Top`, `${BEHAVIOUR} INVARIANT Below`);
  const settings = { libraries: [library] };
  expect(await check(path, settings)).toMatchObject({ verdict: 'PASS', cached: false });
  expect(await check(path, settings)).toMatchObject({ verdict: 'PASS', cached: true });
  writeFileSync(join(library, 'Limit.tla'), tla('Limit', 'Top == 2'));
  expect((await check(path, settings)).verdict).toBe('VIOLATION');
  const confinement = { root: join(path, '..'), dataOnly: true };
  expect((await check(path, { ...settings, confinement })).message).toContain('outside the root folder');
});

test('a data-only caller gets the built-in checker, and may name no other', async () => {
  const path = specOf(`${RING}Next == Up`, `${BEHAVIOUR} INVARIANT Small`);
  const confinement = { root: join(path, '..'), dataOnly: true };
  expect(await checkSpec(path, 'check', { confinement })).toMatchObject({
    verdict: 'PASS',
    engine: { name: 'builtin' },
  });
  expect((await check(path, { confinement, engine: 'tlc' })).message).toContain('takes only data');
});

test('mutate finds a hollow property beside a useful one', async () => {
  const path = specOf(`${RING}Next == Up\nHollow == x = x`, `${BEHAVIOUR} INVARIANT Small Hollow`);
  const { message, mutants } = await mutateSpec(path, { engine: 'builtin' });
  expect(message).toMatch(/^Hollow is hollow/);
  expect(mutants.some(({ killedBy }) => killedBy.includes('Small'))).toBe(true);
});

test.for(['Shop', 'Dice', 'Till'])('the steps of %s have the names and picks that TLC gives', async (name, context) => {
  const path = join(import.meta.dirname, '..', 'tlc', 'graph', `${name}.tla`);
  const stepsOn = async (engine) => {
    const { states, edges } = await onRealEngine(context, ['graph', path, '--engine', engine]);
    return edges.map(({ from, to, action, picks }) => canonical([states[from], action, picks, states[to]])).sort();
  };
  const theirs = await stepsOn('tlc');
  expect(theirs).not.toHaveLength(0);
  expect(await stepsOn('builtin')).toEqual(theirs);
});

test('the driver of a Quint model fits its translation, with no Java', async () => {
  const options = { cwd: join(ROOT, 'docs', 'tutorial'), env: bare() };
  const replayed = (driver) => rsmJson(['replay', 'translations/Seat.tla', '--forbidden', '--driver', driver], options);
  expect(await replayed('npx tsx driver.ts')).toMatchObject({ verdict: 'PASS', coverage: { edges: 38, tried: 38 } });
  expect((await replayed('npx tsx driver.ts --buggy')).reason).toBe('state-differs');
});

test('graph, traces, conform and adopt need no Java', async () => {
  const cwd = join(specOf(`${RING}Next == Up \\/ FALSE`, `${BEHAVIOUR} INVARIANT Small`), '..');
  const run = (args, input?) => rsmJson(args, { cwd, input, env: { ...bare(), PATH: cwd, JAVA_HOME: '' } });
  expect((await run(['graph', 'M.tla'])).exitCode).toBe(0);
  expect((await run(['traces', 'M.tla'])).exitCode).toBe(0);
  const log = (x) => JSON.stringify({ action: 'Up', state: { x } });
  expect(await run(['conform', 'M.tla', '-'], log(1))).toMatchObject({ verdict: 'PASS', engine: { name: 'builtin' } });
  expect((await run(['conform', 'M.tla', '-'], log(2))).verdict).toBe('VIOLATION');
  expect(await run(['adopt', '.'])).toMatchObject({ exitCode: 0, pending: [] });
  expect((await run(['verify-all', '.', '1'])).verdict).toBe('PASS');
});
