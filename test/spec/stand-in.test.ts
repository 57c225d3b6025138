import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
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
