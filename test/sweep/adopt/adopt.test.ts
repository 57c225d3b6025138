import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProject } from '../../../src/spec/project.js';
import { bare, folderWith, ROOT, rsm, rsmJson } from '../../support/cli.js';

const example = (name) => readFileSync(join(ROOT, 'docs', 'examples', `${name}.sm.json`), 'utf8');
const [GOOD, BAD] = [example('seat-booking'), example('seat-booking-buggy')];

test('records each verdict, shows a violation, and later adds only what is new', async () => {
  const cwd = folderWith({ 'specs/good.sm.json': GOOD, 'specs/bad.sm.json': BAD, 'specs/torn.sm.json': '{' });
  const first = await rsm(['adopt', 'specs', '--timeout', '90s'], { cwd });
  expect(first.exitCode).toBe(0);
  expect(first.stdout).toMatch(/Review these.*\nVIOLATION specs\/bad.sm.json/);
  expect(first.stdout).toContain('added 3 models to specs/rsm.json: 1 PASS, 1 VIOLATION, 1 skipped');
  const saved = readFileSync(join(cwd, 'specs/rsm.json'), 'utf8');
  expect(saved).toMatch(/"timeout": "90s"[^]*"good.sm.json", "expect": "PASS", "states": \d+/);

  expect((await rsmJson(['adopt', 'specs'], { cwd })).added).toEqual([]);
  expect(readFileSync(join(cwd, 'specs/rsm.json'), 'utf8')).toBe(saved);
  const gate = await rsmJson(['verify-all', 'specs'], { cwd });
  expect([gate.exitCode, gate.results.map(({ cached }) => cached)]).toEqual([0, [true, true]]);
  writeFileSync(join(cwd, 'specs/new.sm.json'), GOOD);
  expect((await rsmJson(['adopt', 'specs'], { cwd })).added).toMatchObject([{ entry: { spec: 'specs/new.sm.json' } }]);
});

test('adds to the file above the folder, and honours what it excludes', async () => {
  const cwd = folderWith({
    'rsm.json': '{ "exclude": ["specs/drafts/**"] }',
    'specs/a.sm.json': GOOD,
    'specs/drafts/b.sm.json': BAD,
  });
  expect(await rsmJson(['adopt', 'specs'], { cwd })).toMatchObject({
    file: 'rsm.json',
    added: [{ entry: { spec: 'specs/a.sm.json' } }],
  });
});

test('a model whose engine is missing is reported, and not written down', async () => {
  const cwd = folderWith({ 'a.sm.json': GOOD, 'b.fizz': 'always assertion Safe:\n    return True\n' });
  const { exitCode, pending } = await rsmJson(['adopt', '.'], { cwd, env: bare() });
  expect([exitCode, pending.map(({ spec }) => spec)]).toEqual([2, ['b.fizz']]);
  expect(readFileSync(join(cwd, 'rsm.json'), 'utf8')).not.toContain('b.fizz');
});

test('a folder with no specs is an error', async () => {
  expect(await rsmJson(['adopt', folderWith()])).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining('holds no specs'),
  });
});

test('two at once list each model once', async () => {
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`m${at}.sm.json`, GOOD])));
  const both = await Promise.all([0, 1].map(() => rsmJson(['adopt', '.'], { cwd })));
  expect(both.map(({ added }) => added.length).sort()).toEqual([0, 40]);
  expect(findProject(cwd).models).toHaveLength(40);
  expect(readdirSync(cwd)).toHaveLength(41);
});

test('if every model is skipped, the last line of adopt and of the sweep says that nothing is checked', async () => {
  const cwd = folderWith({ 'torn.sm.json': '{' });
  for (const command of ['adopt', 'verify-all']) {
    const { stdout } = await rsm([command, '.'], { cwd });
    expect(stdout.trim().split('\n').at(-1)).toMatch(/the gate checks nothing. Mend .* "skip" in rsm.json/);
  }
});
