/** What release 0.1.0 wrote is still read. */
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bare, folderWith, rsm, rsmJson, shellScript } from '../support/cli.js';

const RELEASED = join(import.meta.dirname, '0.1.0');
const HEAD = '03c04acadb63635a9d6a00a40b94857a4eecdd951144c9643d19ec59a039c017';
const read = (name, folder = RELEASED) => readFileSync(join(folder, name), 'utf8');

function copy() {
  const folder = folderWith();
  cpSync(RELEASED, folder, { recursive: true });
  return folder;
}

/** The released sweep of specs/, without what may change: times, versions, wording and its place in the chain. */
function releasedSweep() {
  const changing = ['durationMs', 'version', 'message', 'advice', 'warnings', 'audit'];
  return JSON.parse(read('sweep.json'), (key, value) => (changing.includes(key) ? undefined : value));
}

test('an audit chain is verified, and then extended', async () => {
  const cwd = copy();
  const verified = async (head) =>
    JSON.parse((await rsm(['audit', 'verify', 'chain.jsonl', '--head', head, '--json'], { cwd })).stdout);
  expect(await verified(HEAD)).toMatchObject({ verdict: 'PASS', entryCount: 12, assertedByCaller: 6, lastHash: HEAD });

  const { audit } = await rsmJson(['check', 'specs/model.sm.json', '--audit', 'chain.jsonl'], { cwd });
  expect(await verified(HEAD)).toMatchObject({ verdict: 'PASS', entryCount: 13, lastHash: audit.hash });
  expect(read('chain.jsonl', cwd).startsWith(read('chain.jsonl'))).toBe(true);
});

test('the reports of shards merge', async () => {
  const merged = await rsmJson(['merge', 'shard-2.json', 'shard-1.json', '--count', '4'], { cwd: copy() });
  expect(merged).toMatchObject(releasedSweep());
});

test('.sm.json specs give the same results, with every field', async () => {
  const corrected = releasedSweep();
  // That release called a search exhaustive though it had stopped at its first violation.
  corrected.results.find(({ spec }) => spec === 'specs/model-buggy.sm.json').method = null;
  expect(await rsmJson(['check-all', 'specs', '4', '--no-cache'], { cwd: copy() })).toMatchObject(corrected);
});

test('an installed tool is found, and accepted for as long as it fits its receipt', async () => {
  const RSM_TOOLS_DIR = join(copy(), 'tools');
  const jar = join(RSM_TOOLS_DIR, 'tlc-1.7.4', 'tla2tools.jar');
  const cwd = folderWith({
    'A.tla': "---- MODULE A ----\nVARIABLE n\nInit == n = 0\nNext == n' = n\nZero == n = 0\n====\n",
    'A.cfg': 'INIT Init NEXT Next INVARIANT Zero',
  });
  const env = { ...bare(), RSM_TOOLS_DIR, JAVA_BIN: shellScript('echo \'openjdk version "21"\' >&2') };
  const installed = async () =>
    (await rsmJson(['install', 'tlc-1.7.4', '--dry-run'], { env })).engines.find(({ path }) => path === jar);

  expect((await rsm(['check', 'A.tla', '--verbose'], { cwd, env })).stderr).toContain(`-cp ${jar}`);
  expect(await installed()).toMatchObject({ status: 'present', version: '1.7.4' });
  appendFileSync(jar, 'damage');
  expect(await installed()).toMatchObject({ status: 'planned' });
});

test('a project file that adopt wrote gives the verdicts that it gave, under --strict too', async () => {
  expect(await rsmJson(['verify-all', 'adopted', '--strict'], { cwd: copy() })).toMatchObject({
    exitCode: 0,
    message: '2 specs: 2 as expected',
    results: [{ verdict: 'VIOLATION' }, { verdict: 'PASS' }],
    skipped: [{ path: 'adopted/grow.qnt' }],
  });
});
