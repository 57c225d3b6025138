import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffVersions } from '../../src/diff/diff.js';
import { folderWith } from '../support/cli.js';
import { repositoryWith } from '../support/git.js';
import { edited, gist, machine, TLA } from './specs.js';

const HEAD = { base: 'HEAD' };
const module = (name, text) => `---- MODULE ${name} ----\n${text}\n====\n`;
const PROJECT = {
  'specs/Door.tla': TLA['Door.tla'].replace(/Within\(n.*/, '').replace('TLC', 'TLC, Sizes'),
  'specs/small.cfg': TLA['Door.cfg'],
  'lib/Sizes.tla': module('Sizes', 'EXTENDS Naturals\nWithin(n, most) == n <= most'),
  'rsm.json': JSON.stringify({
    lib: ['lib'],
    models: [{ spec: 'specs/Door.tla', config: 'specs/small.cfg', const: { Room: 2 } }],
  }),
};

const save = (folder, files) =>
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);

test('imports, configurations and rsm.json are those of the ref, and nothing is touched', async () => {
  const folder = repositoryWith(PROJECT);
  expect((await diffVersions(HEAD, join(folder, 'specs'))).results).toMatchObject([
    { status: 'untouched', exitCode: 0 },
  ]);

  save(
    folder,
    edited(PROJECT, ['n <= most', 'TRUE'], ['"Room":2', '"Room":3'], ['INVARIANT', 'CHECK_DEADLOCK FALSE INVARIANT']),
  );
  const before = stamps(folder);
  const [whole, single] = [
    await diffVersions(HEAD, join(folder, 'specs')),
    await diffVersions(HEAD, join(folder, 'specs/Door.tla')),
  ];
  expect(stamps(folder)).toEqual(before);
  expect(whole.results.map(gist)).toEqual([gist(single)]);
  expect(gist(single)).toEqual({
    exit: 1,
    gained: 'start,Enter,Enter,Enter',
    'actions changed': 'Enter',
    'properties removed': 'deadlock-free',
    'properties changed': 'Fits',
    'constants changed': 'Room',
  });
  expect(single).toMatchObject({
    base: 'HEAD',
    old: { states: 3 },
    new: { states: 4 },
    constants: { old: { Room: '2' }, new: { Room: '3' } },
  });
});

test('specs are added, removed and renamed', async () => {
  const folder = repositoryWith({ 'a.sm.json': machine(), 'kept.sm.json': machine({ expect_states: 2 }), ...TLA });
  mkdirSync(join(folder, 'moved'));
  renameSync(join(folder, 'a.sm.json'), join(folder, 'b.sm.json'));
  expect(await diffVersions(HEAD, folder)).toMatchObject({ exitCode: 0, message: 'nothing differs in 3 models' });
  expect(await diffVersions(HEAD, join(folder, 'b.sm.json'))).toMatchObject({
    status: 'renamed',
    old: { spec: join(folder, 'a.sm.json') },
  });

  for (const name of Object.keys(TLA)) rmSync(join(folder, name));
  save(folder, {
    'b.sm.json': machine().replace('"wait"', '"rest"'),
    'moved/new.sm.json': JSON.stringify(JSON.parse(machine())),
  });
  const { exitCode, results } = await diffVersions(HEAD, folder);
  expect([
    exitCode,
    ...results.map(({ spec, status, actions }) => [spec.slice(folder.length), status, actions.removed]),
  ]).toEqual([
    1,
    ['/b.sm.json', 'renamed', ['wait']],
    ['/kept.sm.json', 'untouched', []],
    ['/moved/new.sm.json', 'added', []],
    ['/Door.tla', 'removed', ['Enter', 'Leave', 'Evacuate']],
  ]);
  expect(await diffVersions(HEAD, join(folder, 'Door.tla'))).toMatchObject({ exitCode: 1, status: 'removed' });
  expect((await diffVersions(HEAD, join(folder, 'moved'))).results).toMatchObject([{ status: 'added' }]);
});

test('a library that git ignores serves both versions, and a link leads to the old file', async () => {
  const folder = repositoryWith({ ...PROJECT, '.gitignore': 'lib\n', 'a.txt.sm.json': machine() }, (top) =>
    symlinkSync(join(top, 'a.txt.sm.json'), join(top, 'specs/link.sm.json')),
  );
  save(folder, { 'a.txt.sm.json': machine({ invariants: {} }) });
  expect((await diffVersions(HEAD, join(folder, 'specs'))).results.map(gist)).toEqual([
    { exit: 0 },
    { exit: 1, 'properties removed': 'fits' },
  ]);
  expect(readFileSync(join(folder, 'lib/Sizes.tla'), 'utf8')).toBe(PROJECT['lib/Sizes.tla']);
});

test('a fault of the old version is named as git would name its file', async () => {
  const folder = repositoryWith({ 'specs/a.sm.json': '{' });
  save(folder, { 'specs/a.sm.json': machine() });
  expect(await diffVersions(HEAD, folder)).toMatchObject({
    exitCode: 2,
    results: [{ location: { file: 'HEAD:specs/a.sm.json' } }],
  });
});

test.for(['nowhere', '--help', 'HEAD..HEAD', '^HEAD', 'HEAD:a.sm.json'])('%s is no commit', async (base) => {
  const result = await diffVersions({ base }, repositoryWith({ 'a.sm.json': machine() }));
  expect(result).toMatchObject({ exitCode: 2, message: `--base: the repository has no commit "${base}"` });
});

test('there must be a repository, and something to compare', async () => {
  const [plain, folder] = [
    folderWith({ 'a.sm.json': machine(), 'a.smt2': '(check-sat)' }),
    repositoryWith({ 'notes.md': '' }),
  ];
  const failures = [
    [HEAD, plain, /needs a git repository/],
    [HEAD, folder, /holds no specs/],
    [HEAD, join(folder, 'a.qnt'), /does not exist, and did not at HEAD/],
    [plain, join(plain, 'a.sm.json'), /one is a folder/],
    [join(plain, 'a.smt2'), join(plain, 'a.smt2'), /no states to compare/],
    [plain, plain, /has a constant N/, { constants: { N: '1' } }],
    ['', plain, /takes two specs/],
  ];
  for (const [old, path, message, options] of failures)
    expect(await diffVersions(old, path, options)).toMatchObject({
      exitCode: 2,
      message: expect.stringMatching(message),
    });
});
