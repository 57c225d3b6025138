import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { checkSpec } from '../../src/check/check.js';
import { plan } from '../../src/check/plan.js';
import { bare, folderWith, ROOT, rsm, rsmJson, shellScript } from '../support/cli.js';
import { tla } from '../support/tla.js';

const MODEL = { 'M.tla': tla('M', 'VARIABLE x'), 'M.cfg': 'INIT Init', 'm.qnt': 'module m {}' };

afterEach(() => vi.unstubAllEnvs());

function withoutEngines(env = {}) {
  for (const [name, value] of Object.entries({ ...bare(), ...env })) vi.stubEnv(name, value);
}

async function checkerFor(spec, { files = {}, env = {}, mode = 'verify', ...settings }) {
  withoutEngines(env);
  const path = join(folderWith({ ...MODEL, ...files }), spec);
  const { name, standsInFor } = await plan(path, mode, { ...settings, findsProject: true });
  return standsInFor ? `${name} for ${standsInFor}` : name;
}

test.for([
  ['M.tla', {}, 'builtin for tlc'],
  ['M.tla', { mode: 'check' }, 'builtin for tlc'],
  ['M.tla', { args: ['-workers', '2', '-deadlock'] }, 'builtin for tlc'],
  ['M.tla', { engine: 'builtin' }, 'builtin'],
  ['M.tla', { engine: 'tlc' }, 'tlc'],
  ['M.tla', { files: { 'M.tla': `\\* ENGINE: tlc\n${MODEL['M.tla']}` } }, 'tlc'],
  ['M.tla', { files: { 'M.cfg': '\\* ENGINE: tlc\nINIT Init' } }, 'tlc'],
  ['M.tla', { files: { 'rsm.json': '{"models": [{"spec": "M.tla", "engine": "tlc"}]}' } }, 'tlc'],
  ['M.tla', { env: { TLA2TOOLS_JAR: '/no/such.jar' } }, 'tlc'],
  ['M.tla', { env: { RSM_STAND_IN: '0' } }, 'tlc'],
  ['M.tla', { args: ['-simulate'] }, 'tlc'],
  ['M.tla', { args: ['--distributed'] }, 'tlc'],
  ['m.qnt', {}, 'builtin for apalache'],
  ['m.qnt', { mode: 'check' }, 'quint'],
  ['m.qnt', { engine: 'apalache' }, 'apalache'],
  ['m.qnt', { args: ['--backend=apalache'] }, 'apalache'],
  ['m.qnt', { files: { 'm.qnt': '// VERIFY-ARGS: --backend=tlc\nmodule m {}' } }, 'quint'],
  ['m.qnt', { args: ['--inductive-invariant=safe'] }, 'apalache'],
])('with no engine installed, %s with %j goes to %s', async ([spec, given, expected]) => {
  expect(await checkerFor(spec, given)).toBe(expected);
});

test('a jar that a variable names is not replaced for want of Java', async () => {
  const env = { TLA2TOOLS_JAR: shellScript(''), PATH: folderWith(), JAVA_HOME: '' };
  expect(await checkerFor('M.tla', { env })).toBe('tlc');
});

test('the Quint and TLA+ examples give their verdicts with Node alone, and say who checked them', async () => {
  const options = { cwd: ROOT, env: bare() };
  const { verdict, results } = await rsmJson(['verify-all', 'examples', '4', '--exclude', '*.fizz'], options);
  expect(verdict).toBe('PASS');
  expect(results.map(({ standsInFor }) => standsInFor)).toEqual(['tlc', 'tlc', 'apalache', 'apalache']);
  expect((await rsm(['verify', 'examples/RoleChangeSaga.tla'], options)).stdout).toMatch(
    /\n=== VERDICT \[builtin .*\] PASS: .* \(in place of tlc, which is not installed\)$/,
  );
});

const counter = (step) => `module m {
  var n: int
  action init = n' = 0
  action step = ${step}
  val safe = n >= 0
}`;
const UP_TO_THREE = "all { n < 3, n' = n + 1 }";

test.for([
  ['every run ends within the bound', UP_TO_THREE, 4, 3],
  ['the longest run is not the shortest way to its end', "all { n < 3, any { n' = 3, n' = n + 1 } }", 4, 3],
  ['no step is possible at all', "all { n > 0, n' = n }", 4, 0],
  ['the runs end only at the bound', UP_TO_THREE, 3, undefined],
  ['a run goes round', "any { all { n == 0, n' = 1 }, all { n == 0, n' = 0 } }", 4, undefined],
])("Apalache's deadlock, where %s", async ([, step, bound, steps]) => {
  withoutEngines();
  const path = join(folderWith({ 'm.qnt': counter(step) }), 'm.qnt');
  const { reason, trace } = await checkSpec(path, 'verify', { args: ['--invariant=safe', `--max-steps=${bound}`] });
  expect([reason, trace?.states.length]).toEqual(
    steps === undefined ? ['verified', undefined] : ['deadlock', steps + 1],
  );
});

test('the built-in checker, when named, lets a model end, and the cache keeps the two apart', async () => {
  withoutEngines();
  const path = join(folderWith({ 'm.qnt': counter(UP_TO_THREE) }), 'm.qnt');
  const args = ['--invariant=safe'];
  expect((await checkSpec(path, 'verify', { args, engine: 'builtin' })).verdict).toBe('PASS');
  expect((await checkSpec(path, 'verify', { args })).reason).toBe('deadlock');
});
