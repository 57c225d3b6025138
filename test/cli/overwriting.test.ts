/** No output replaces an input, a spec or a project file. */
import { linkSync, lstatSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, runClaim } from '../../src/index.js';
import { folderWith, rsm } from '../support/cli.js';

const MACHINE = JSON.stringify({
  fields: ['n'],
  initial: { n: 0 },
  transitions: [{ label: 'go', when: { n: 0 }, set: { n: 1 } }],
  invariants: { small: { forbid: { n: 2 } } },
});
const FILES = {
  'a.sm.json': MACHINE,
  'other/machine.json': MACHINE,
  'other/rsm.json': '{ "format": 1 }',
  'other/fizz.yaml': 'options: {}',
  'other/chain.jsonl': '{"entry": {}}\n',
  'other/Empty.cfg': '',
  'quint/q.qnt': '// VERIFY-ARGS: --apalache-config=tuning.json\nmodule q {}',
  'quint/tuning.json': '{ "checker": {} }',
  'A.tla': '---- MODULE A ----\n====',
  'A.cfg': 'INIT Init',
  'f.fizz': 'action Init:\n  n = 0\n',
  'out/trace.txt': 'Init',
  'run.jsonl': '{"action":"go"}\n',
  'driver.mjs': '// a driver',
  'shard.json': '{ "schema": 1, "results": [] }',
};

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => [name, lstatSync(join(folder, name)).isFile() && readFileSync(join(folder, name), 'utf8')]);

async function expectRefusal(words, prepare, options) {
  const cwd = folderWith(FILES);
  prepare?.((name) => join(cwd, name));
  const before = contentsOf(cwd);
  const { exitCode, stdout, stderr } = await rsm(words, { cwd, ...options?.(cwd) });
  expect([exitCode, contentsOf(cwd)]).toEqual([2, before]);
  return stdout + stderr;
}

const LINKS = {
  'a symbolic link': (target) => (at) => symlinkSync(target, at('link.json')),
  'a hard link': (target) => (at) => linkSync(at(target), at('link.json')),
};

for (const [kind, link] of Object.entries(LINKS)) {
  test.for([
    ['verify a.sm.json', 'a.sm.json'],
    ['verify-all .', 'A.cfg'],
    ['graph a.sm.json', 'a.sm.json'],
    ['mutate a.sm.json', 'other/rsm.json'],
    ['conform a.sm.json run.jsonl', 'run.jsonl'],
    ['merge shard.json', 'shard.json'],
  ])(`%s writes no report through ${kind} to %s`, async ([line, target]) => {
    expect(await expectRefusal([...line.split(' '), '--report', 'json=link.json'], link(target))).toContain(
      'would overwrite',
    );
  });
}

test.for([
  ['verify a.sm.json --report json=other/rsm.json', 'a project file'],
  ['verify a.sm.json --report json=other/machine.json', 'a spec'],
  ['verify a.sm.json --report json=other/fizz.yaml', 'part of a spec'],
  ['verify a.sm.json --report json=other/chain.jsonl', 'an audit chain'],
  ['verify quint/q.qnt --report json=quint/tuning.json', 'used for something else'],
  ['verify-all quint --report json=quint/tuning.json', 'used for something else'],
  ['verify quint/q.qnt --timeout soon --report json=quint/tuning.json', 'It takes a time'],
  ['verify a.sm.json --audit other/Empty.cfg', 'a spec'],
  ['verify-all out --audit other/Empty.cfg', 'a spec'],
  ['check quint/q.qnt --out-itf quint/q.qnt', 'a spec'],
  ['check A.tla -dump A.cfg', 'a spec'],
  ['check A.tla -dumpTrace json other/rsm.json', 'a project file'],
  ['check f.fizz --trace-file out/trace.txt --output-dir out', 'read by --trace-file'],
])('%s is refused', async ([line, why]) => {
  expect(await expectRefusal(line.split(' '))).toContain(why);
});

test('nor does a report replace the script of a driver, or a log on stdin', async () => {
  await expectRefusal(['replay', 'a.sm.json', '--driver', 'node driver.mjs', '--report', 'json=driver.mjs']);
  const fromLog = (cwd) => ({ stdin: openSync(join(cwd, 'run.jsonl')) });
  await expectRefusal(['conform', 'a.sm.json', '-', '--report', 'json=run.jsonl'], undefined, fromLog);
});

test.for([
  ['verify a.sm.json --report json=link', 'link', 'new.qnt'],
  ['verify a.sm.json --report json=link/rsm.json', 'link', 'other'],
  ['check quint/q.qnt --out-itf t{seq}.json', 't0.json', 'a.sm.json'],
  ['check A.tla -dump dot graph', 'graph.dot', 'A.tla'],
])('%s is refused where %s leads to %s', async ([line, link, target]) => {
  expect(await expectRefusal(line.split(' '), (at) => symlinkSync(target, at(link)))).toContain('would overwrite');
});

test('a report replaces any other file, also through a link, and traces replace a link but not its target', async () => {
  const cwd = folderWith({ ...FILES, 'old.txt': 'old' });
  symlinkSync('old.txt', join(cwd, 'link.json'));
  symlinkSync('../a.sm.json', join(cwd, 'out/a.sm.json.1.itf.json'));
  for (const line of ['verify a.sm.json --report json=link.json', 'traces a.sm.json --out-dir out'])
    expect((await rsm(line.split(' '), { cwd })).exitCode).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, 'old.txt'), 'utf8')).verdict).toBe('PASS');
  expect(readFileSync(join(cwd, 'a.sm.json'), 'utf8')).toBe(MACHINE);
});

test('the library writes no audit entry into a spec', async () => {
  const folder = folderWith(FILES);
  const audit = join(folder, 'other/Empty.cfg');
  expect((await check(join(folder, 'a.sm.json'), { audit })).reason).toBe('bad-usage');
  const stages = { preCheck: () => true, action: () => 1, postCheck: () => ({ verdict: 'confirmed', markers: [] }) };
  await expect(runClaim('a claim', stages, { audit })).rejects.toThrow('which is a spec');
  expect(readFileSync(audit, 'utf8')).toBe('');
});
