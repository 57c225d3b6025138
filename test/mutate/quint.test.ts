import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { graphOf } from '../../src/check/graph.js';
import { folderWith, rsmJson } from '../support/cli.js';
import { lock } from './specs.js';

const mutated = (text: string, ...args: string[]) =>
  rsmJson(['mutate', 'lock.qnt', ...args], { cwd: folderWith({ 'lock.qnt': text }) });
const headless = (text: string) => text.replace(/^\/\/.*\n/gm, '');

test('the tautology alone is hollow, and a shadowed property gets its kill', async () => {
  const { exitCode, message, properties, mutants } = await mutated(lock('exclusion', 'shadowed', 'tautology'));
  expect([exitCode, message]).toEqual([3, expect.stringMatching(/^tautology is hollow/)]);
  expect(properties.filter(({ kills }) => kills === 0)).toMatchObject([{ name: 'tautology', kills: 0, hollow: true }]);
  // Its mutant's own check had stopped at the other property.
  expect(mutants.filter(({ killedBy }) => killedBy.includes('shadowed'))).toMatchObject([
    { killedBy: ['exclusion', 'shadowed'], message: expect.not.stringContaining('shadowed') },
  ]);
  expect(mutants).toContainEqual(
    expect.objectContaining({ before: "clashed' = inside != Set(who)", status: 'equivalent' }),
  );
});

test('a failing test kills nothing', async () => {
  const tested = lock('tautology').replace(
    '  val exclusion',
    '  run enterTest = init.then(enter("ann")).expect(isHeld)\n$&',
  );
  const { reason, mutants } = await mutated(tested);
  expect(reason).toBe('hollow-property');
  expect(mutants.find(({ before }) => before === "isHeld' = true").status).toBe('survived');
});

test('a constant from the command line reaches the mutants', async () => {
  const text = `// ENGINE: builtin
// CHECK-ARGS: --invariant=small
module lock {
  pure val TOP = 9
  var n: int
  action init = n' = TOP + 0
  action step = n' = n
  val small = n <= 2
}`;
  const { mutants } = await mutated(text, '--const', 'TOP=2');
  const shifted = mutants.filter(({ rule }) => rule === 'shift-constant');
  expect(shifted.map(({ after, status }) => [after, status])).toEqual([
    ['1', 'killed'],
    ['(-1)', 'survived'],
  ]);
});

test('a twin carries what the command line and rsm.json said, so that a sweep accepts it', async () => {
  const project = { models: [{ spec: 'lock.qnt', engine: 'builtin', args: ['--invariant=tautology'] }] };
  const cwd = folderWith({ 'lock.qnt': headless(lock()), 'rsm.json': JSON.stringify(project) });
  const result = await rsmJson(['mutate', 'lock.qnt', '--invariant=exclusion', '--write-twin'], { cwd });
  expect(result).toMatchObject({ verdict: 'PASS', twin: ['lock-buggy.qnt'] });
  expect(readFileSync(join(cwd, 'lock-buggy.qnt'), 'utf8')).toContain('// EXPECT: VIOLATION exclusion\n');
  for (const command of ['verify-all', 'check-all']) {
    expect((await rsmJson([command, '.', '2'], { cwd })).verdict).toBe('PASS');
  }
});

test('a graph comes from the built-in checker, whatever the header names', async () => {
  const text = lock('exclusion').replace('builtin', 'apalache');
  const found = await graphOf(join(folderWith({ 'lock.qnt': text }), 'lock.qnt'), 100);
  expect(found).toMatchObject({
    engine: 'builtin',
    evidence: { gaps: [] },
    graph: { states: { length: 3 }, edges: { length: 4 } },
  });
});

test('an assert is credited with its kills', async () => {
  const { verdict, properties } = await mutated(`// ENGINE: builtin
module lock {
  var depth: int
  action init = depth' = 0
  action step = any { all { depth < 2, assert(depth + 1 <= 2), depth' = (depth + 1) % 4 }, depth' = 0 }
}`);
  expect([verdict, properties[0].name]).toEqual(['PASS', 'assert']);
});

test('a tautology is hollow although it shares a definition with a guard', async () => {
  const { reason, mutants } = await mutated(`// ENGINE: builtin
module lock {
  var cars: int
  val hasRoom = cars < 2
  action init = cars' = 0
  action step = any { all { hasRoom, cars' = (cars + 1) % 4 }, cars' = 0 }
  invariant roomOrFull = hasRoom or cars >= 2
}`);
  expect(reason).toBe('hollow-property');
  expect(mutants.filter(({ status }) => status === 'invalid')).toMatchObject([
    { before: '2', after: '1', message: expect.stringContaining('the property itself') },
  ]);
});

test("a twin's own lines push no directive out of its header", async () => {
  const header = `${'// A note.\n'.repeat(8)}/* ENGINE: builtin */\n// CHECK-ARGS: --invariant=exclusion\n`;
  const cwd = folderWith({ 'lock.qnt': header + headless(lock()) });
  expect((await rsmJson(['mutate', 'lock.qnt', '--write-twin'], { cwd })).twin).toEqual(['lock-buggy.qnt']);
  expect((await rsmJson(['verify-all', '.', '2'], { cwd })).verdict).toBe('PASS');
});
