/** Each part of the key, alone, sets two checks apart. cache.test.ts does the same for every file that an engine reads. */
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { inquire } from '../../src/check/examine.js';
import { plan } from '../../src/check/plan.js';
import { check } from '../../src/index.js';
import manifest from '../../package.json' with { type: 'json' };
import { folderWith } from '../support/cli.js';

const build = vi.hoisted(() => ({ digest: undefined }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const readFileSync = (path, ...rest) =>
    (String(path).endsWith('digest.txt') && build.digest) || fs.readFileSync(path, ...rest);
  return { ...fs, readFileSync };
});

const { version } = manifest;
afterEach(() => {
  build.digest = undefined;
});

const withTask = (planned, change) => ({ ...planned, task: { ...planned.task, ...change } });
const withFiles = (planned, files) => ({ ...planned, inputs: { files } });

test.for([
  ['the checker', { plan: (planned) => ({ ...planned, name: 'another' }) }],
  ['a flag', { plan: (planned) => ({ ...planned, flags: [{ name: '--int-bound', values: ['3'], tokens: [] }] }) }],
  ['a program', { plan: (planned) => ({ ...planned, checker: { ...planned.checker, programs: () => ['absent'] } }) }],
  ['the libraries', { plan: (planned) => withTask(planned, { libraries: ['lib'] }) }],
  ['the configuration', { plan: (planned) => withTask(planned, { config: 'B.cfg' }) }],
  ["a file's name", { plan: (planned, folder) => withFiles(planned, [join(folder, 'b.sm.json')]) }],
  ["a constant's name", { settings: { constants: { M: '1' } } }],
  ["a constant's value", { settings: { constants: { N: '2' } } }],
  ['--strict', { settings: { strict: true } }],
  ['--heap', { settings: { heap: '1g' } }],
  ['being a mutant', { settings: { mutant: {} } }],
  ["a mutant's only property", { before: { mutant: { only: 'A' } }, settings: { mutant: { only: 'B' } } }],
  ['the question', { key: 'graph 10' }],
])('%s is part of the key', async ([, change]) => {
  const folder = folderWith({ 'a.sm.json': '{}', 'b.sm.json': '{}' });
  const planned = await plan(join(folder, 'a.sm.json'), 'check', {});
  const isCached = async (each, settings, key) => {
    const question = { key, ask: async () => ({ finished: true }) };
    const { cached, keep } = await inquire(each, { constants: { N: '1' }, ...settings }, question);
    keep?.();
    return cached;
  };
  const changed = () => isCached(change.plan?.(planned, folder) ?? planned, change.settings, change.key);
  const unchanged = () => isCached(planned, change.before);
  expect([await unchanged(), await unchanged(), await changed(), await changed()]).toEqual([false, true, false, true]);
});

test("rsm's version and its build are part of the key", async () => {
  const freshKey = async (own = version) => {
    vi.resetModules();
    (await import('../../package.json', { with: { type: 'json' } })).default.version = own;
    return (await import('../../src/cache/key.js')).keyOf([], [], []);
  };
  const keys = [await freshKey(), await freshKey(), await freshKey('0.0.0')];
  build.digest = 'another build';
  keys.push(await freshKey());
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3]);
});

test('the PASS of one constant is not the verdict on another', async () => {
  const spec = `module a { pure val TOP = 2 var n: int action init = n' = 0 action step = n' = (n + 1) % TOP invariant small = n < 3 }`;
  const path = join(folderWith({ 'a.qnt': spec }), 'a.qnt');
  const under = async (TOP) => {
    const { verdict, cached } = await check(path, { engine: 'builtin', constants: { TOP } });
    return [verdict, cached];
  };
  expect([await under('3'), await under('4'), await under('3')]).toEqual([
    ['PASS', false],
    ['VIOLATION', false],
    ['PASS', true],
  ]);
});
