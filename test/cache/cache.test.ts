import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LANGUAGES } from '../../engines/registry.js';
import { BUCKET_BYTES, readEntry, writeEntry } from '../../src/cache/store.js';
import { checkSpec } from '../../src/check/check.js';
import { folderWith, ROOT, rsm, rsmJson } from '../support/cli.js';

const PASSED = { finished: true, hasInitialState: true, properties: [{ name: 'Safe' }] };
const EXAMPLE = join(ROOT, 'docs/examples/seat-booking-buggy.sm.json');
const TLA = (name, body = '') => `---- MODULE ${name} ----\n${body}\n====\n`;

/** For each engine: a spec first, all else that it reads, its programs, files that it would read if they came, and arguments. */
const PROJECTS = {
  fizzbee: {
    files: { 'a.fizz': 'compose:\n    part: {}\n', 'part.fizz': '', 'fizz.yaml': '', 'lib.star': '' },
    programs: ['tools/fizz', 'tools/fizzbee', 'tools/fizz.env', 'tools/parser/parser_bin'],
    newcomers: ['more.star'],
    args: ['--seed', '1'],
  },
  quint: {
    files: {
      'a.qnt': 'module a { import b.* from "./sub/b" }',
      'sub/b.qnt': 'module b { import c.* from "../c" }',
      'c.qnt': '',
    },
    programs: ['tools/quint'],
    newcomers: [],
    args: ['--max-steps=3'],
  },
  tlc: {
    files: {
      'A.tla': TLA('A', 'EXTENDS B\nI == INSTANCE C'),
      'A.cfg': 'INIT I',
      'B.tla': TLA('B'),
      'lib/C.tla': TLA('C', 'EXTENDS D'),
      'lib/D.tla': TLA('D'),
    },
    programs: ['tools/tla2tools.jar', 'tools/bin/java', 'tools/release'],
    newcomers: ['C.tla', 'Naturals.tla', 'B.class', 'lib/C.class', 'lib/Bags.tla', 'tools/CommunityModules.jar'],
    args: ['-deadlock'],
  },
  machine: { files: { 'a.sm.json': '{}' }, programs: [], newcomers: [], args: ['--int-bound=3'] },
  z3: { files: { 'a.smt2': '(check-sat)' }, programs: [], newcomers: [] },
};

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** The project on disk, with an engine that gives whatever `examine` does. */
async function projectOf(name, examine = () => PASSED) {
  const { files, programs } = PROJECTS[name];
  const folder = folderWith({ 'lib/.keep': '', ...files, ...Object.fromEntries(programs.map((path) => [path, ''])) });
  for (const path of programs) chmodSync(join(folder, path), 0o755);
  const variables = { FIZZ_BIN: 'fizz', QUINT_BIN: 'quint', TLA2TOOLS_JAR: 'tla2tools.jar', JAVA_BIN: 'bin/java' };
  for (const [variable, path] of Object.entries(variables)) vi.stubEnv(variable, join(folder, 'tools', path));
  const { checker } = await LANGUAGES.flatMap(({ checkers }) => checkers)
    .findLast((each) => each.name === name)
    .load();
  vi.spyOn(checker, 'examine').mockImplementation(async (job) => examine(job, folder));
  const spec = join(folder, Object.keys(files)[0]);
  return { folder, check: (options) => checkSpec(spec, 'check', { libraries: [join(folder, 'lib')], ...options }) };
}

test.for(Object.keys(PROJECTS))('%s: changing any input misses', async (name) => {
  const { files, programs, newcomers, args } = PROJECTS[name];
  const [spec, ...others] = Object.keys(files);
  const changes = [
    ...[spec, ...others, ...programs, ...newcomers].map((path) => ({ write: path })),
    ...others.map((path) => ({ remove: path })),
    ...[{ strict: true }, { heap: '1g' }, { libraries: [] }, ...(args ? [{ args }] : [])].map((options) => ({
      options,
    })),
  ];
  const everyChange = fc.shuffledSubarray(changes, { minLength: changes.length });
  await fc.assert(
    fc.asyncProperty(everyChange, fc.stringMatching(/^[ \n]{1,3}$/), fc.boolean(), async (order, text, cumulative) => {
      let project = await projectOf(name);
      for (const { write, remove, options } of cumulative ? order.filter((each) => !each.remove) : order) {
        if (!cumulative) project = await projectOf(name);
        await project.check();
        if (!cumulative) expect(await project.check()).toMatchObject({ verdict: 'PASS', cached: true });
        if (write) appendFileSync(join(project.folder, write), text);
        if (remove) rmSync(join(project.folder, remove));
        expect((await project.check(options)).cached, JSON.stringify({ write, remove, options })).toBe(false);
      }
    }),
    { seed: 20261225, numRuns: 8 },
  );
});

describe('what is not kept', () => {
  const twice = async ({ check }, options) => (await check(options), (await check(options)).cached);

  test.for([
    ['an UNPROVEN', { ...PASSED, sampled: { advice: 'more' } }],
    ['an ERROR', {}],
  ])('%s', async ([, evidence]) => {
    expect(await twice(await projectOf('tlc', () => evidence))).toBe(false);
  });

  test.for(['EXTENDS IOUtils', 'EXTENDS Json', 'EXTENDS OnlyInTheJar', 'Now == JavaTime', 'T == TLCGet("duration")'])(
    'a spec with %s',
    async (body) => {
      const project = await projectOf('tlc');
      writeFileSync(join(project.folder, 'B.tla'), TLA('B', body));
      expect(await twice(project)).toBe(false);
    },
  );

  test('a run that writes files, or whose output is wanted', async () => {
    expect(await twice(await projectOf('tlc'), { args: ['-dump', 'states'] })).toBe(false);
    expect(await twice(await projectOf('tlc'), { onOutput: () => undefined })).toBe(false);
  });

  test('a run during which a file was saved, even if it was put back', async () => {
    const project = await projectOf('tlc', async (_, folder) => {
      await new Promise((resume) => setTimeout(resume, 30));
      writeFileSync(join(folder, 'B.tla'), TLA('B'));
      return PASSED;
    });
    expect(await twice(project)).toBe(false);
  });

  test('a run that was given a file that the key does not cover', async () => {
    const project = await projectOf(
      'fizzbee',
      ({ workspace }, folder) => (workspace.write('x', '', join(folder, 'x.fizz')), PASSED),
    );
    expect(await twice(project)).toBe(false);
  });
});

test('a file that the spec does not read is no reason to run again', async () => {
  const { folder, check } = await projectOf('tlc');
  await check();
  writeFileSync(join(folder, 'Other.tla'), TLA('Other'));
  expect((await check()).cached).toBe(true);
});

test('a damaged entry is a miss', () => {
  const [key, other] = ['ab'.repeat(32), 'ab'.repeat(31) + 'cd'];
  const pathOf = (name) => join(process.env.RSM_CACHE_DIR, 'results/ab', name);
  writeEntry(key, PASSED);
  expect(readEntry(key)).toEqual(PASSED);
  const bytes = readFileSync(pathOf(key));
  writeFileSync(pathOf(other), bytes);
  expect(readEntry(other)).toBeUndefined();
  for (const at of bytes.keys()) {
    for (const damaged of [bytes.subarray(0, at), Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1)]) {
      writeFileSync(pathOf(key), damaged);
      expect(readEntry(key)).toBeUndefined();
    }
  }
});

test('the size is capped', () => {
  const keys = Array.from({ length: 30 }, (_, n) => `ab${n}`);
  for (const key of keys) writeEntry(key, { warnings: ['x'.repeat(BUCKET_BYTES / 10)] });
  const bucket = join(process.env.RSM_CACHE_DIR, 'results/ab');
  const sizes = readdirSync(bucket).map((name) => statSync(join(bucket, name)).size);
  expect(sizes.length).toBeGreaterThan(5);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUCKET_BYTES);
});

test('a hit is the same result, and is marked in every output', async () => {
  const cwd = folderWith();
  const first = await rsmJson(['check', EXAMPLE]);
  const formats = ['junit', 'sarif', 'markdown', 'itf', 'html'];
  const { stdout } = await rsm(
    ['check', EXAMPLE, '--audit', 'audit', ...formats.map((each) => `--report=${each}=${each}`)],
    { cwd },
  );
  const written = (name) => readFileSync(join(cwd, name), 'utf8');
  for (const text of [stdout, ...[...formats.filter((name) => name !== 'itf'), 'audit'].map(written)]) {
    expect(text).toMatch(/cached[)<| ]|"cached": true/);
  }
  // The notes of an ITF file are all strings.
  expect(JSON.parse(written('itf'))['#meta'].cached).toBe('true');
  expect(await rsmJson(['check', EXAMPLE])).toEqual({
    ...first,
    cached: true,
    stats: { ...first.stats, durationMs: expect.any(Number) },
  });
  expect((await rsmJson(['check', EXAMPLE, '--no-cache'])).cached).toBe(false);
});

test('doctor and --no-cache leave no trace, and cache clear removes only what is ours', async () => {
  const folder = process.env.RSM_CACHE_DIR;
  await rsm(['doctor', 'machine']);
  await rsm(['check-all', join(ROOT, 'docs/examples'), '--no-cache']);
  expect(readdirSync(folder)).toEqual([]);
  await rsm(['check-all', join(ROOT, 'docs/examples')]);
  expect(existsSync(join(folder, 'results'))).toBe(true);
  writeFileSync(join(folder, 'mine'), '');
  expect((await rsm(['cache', 'clear'])).exitCode).toBe(0);
  expect(readdirSync(folder)).toEqual(['mine']);
});

test('a cache that cannot be written changes nothing', async () => {
  const env = { RSM_CACHE_DIR: join(EXAMPLE, 'below-a-file') };
  expect((await rsmJson(['check-all', join(ROOT, 'docs/examples')], { env })).verdict).toBe('PASS');
});
