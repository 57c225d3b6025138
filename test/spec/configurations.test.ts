import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { argvOf } from '../../engines/kit/flags.js';
import { plan } from '../../src/check/plan.js';
import { discover } from '../../src/spec/discovery.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';

const tla = (name, header = '') => `---- MODULE ${name} ----\n\\* ${header}\n====\n`;
const cfg = (header = '') => `\\* ${header}\nINIT I`;
const planned = (files, args = []) => plan(join(folderWith(files), 'A.tla'), 'check', { args });
const names = (list) => list.map(({ path }) => basename(path));

test.for([
  ['', 'CHECK-ARGS: -deadlock', ['-deadlock']],
  ['CHECK-ARGS: -workers 2', 'CHECK-ARGS: -workers 2 -deadlock', ['-workers', '2', '-deadlock']],
  ['EXPECT: PASS', 'EXPECT:  PASS', []],
])('the headers %j and %j add up', async ([own, second, argv]) => {
  const { fault, flags } = await planned({ 'A.tla': tla('A', own), 'A.cfg': cfg(second) });
  expect([fault, argvOf(flags)]).toEqual([undefined, argv]);
});

test.for([
  ['EXPECT: PASS', 'EXPECT: VIOLATION', /A.cfg:1.* conflicts with .*A.tla:2/],
  ['EXPECT-STATES: 3', 'EXPECT-STATES: 4', /conflicts/],
  ['ENGINE: tlc', 'ENGINE: apalache', /conflicts/],
  ['', 'CHECK-ARG: -deadlock', /would be ignored/],
  ['CHECK-ARGS: -workers 2', 'CHECK-ARGS: -workers 3', /conflicts/],
  ['', 'CHECK-ARGS: -config B.cfg', /may not name another/],
])('the headers %j and %j conflict', async ([own, second, message]) => {
  const { fault } = await planned({ 'A.tla': tla('A', own), 'A.cfg': cfg(second), 'B.cfg': cfg() });
  expect(fault).toMatchObject({ reason: 'bad-header', message: expect.stringMatching(message) });
});

test('only the configuration in use has a say', async () => {
  const files = { 'A.tla': tla('A'), 'A.cfg': cfg('CHECK-ARGS: -deadlock'), 'B.CFG': cfg('CHECK-ARGS: -workers 2') };
  const { fault, flags } = await planned(files, ['-config', 'B.CFG']);
  expect([fault, flags.map(({ name }) => name)]).toEqual([undefined, ['-workers', '-config']]);
});

test('a sweep finds each kind of configuration, and tells a model from a stranger', async () => {
  const folder = folderWith({
    'Inline.tla': `${tla('Inline')}---- CONFIG Inline ----\nINIT I\n====`,
    'Upper.tla': '---- MODULE Upper ----\nEXTENDS Inline, Lib\n====',
    'Upper.CFG': cfg(),
    'Lib.tla': tla('Lib'),
    'Excluded.tla': tla('Excluded'),
    'Excluded.cfg': cfg(),
    'Large.cfg': cfg(),
    'binary.cfg': '\0',
    'setup.cfg': '[metadata]',
  });
  const { specs, skipped, warnings } = await discover(folder, { exclude: ['Excluded.tla'] });
  expect(names(specs)).toEqual(['Inline.tla', 'Upper.tla']);
  expect(names(skipped.filter(({ unchecked }) => unchecked))).toEqual(['Large.cfg']);
  expect(warnings).toHaveLength(1);
});

test.for([
  [['--strict'], 'UNPROVEN'],
  [[], 'PASS'],
])('a model that nothing runs is not lost between shards: %j', async ([flags, verdict]) => {
  const machine = readFileSync(join(import.meta.dirname, '../compatibility/0.1.0/specs/model.sm.json'), 'utf8');
  const cwd = folderWith({ 'specs/a.sm.json': machine, 'specs/Large.cfg': cfg() });
  for (const index of [1, 2])
    await rsm(['check-all', 'specs', ...flags, '--shard', `${index}/2`, '--report', `json=${index}.json`], { cwd });
  const merged = await rsmJson(['merge', '1.json', '2.json'], { cwd });
  expect([merged.verdict, merged.results[0].verdict]).toEqual([verdict, 'PASS']);
  expect(merged.message.includes('Large.cfg')).toBe(verdict === 'UNPROVEN');
});

test('a configuration may name the checker, and give its arguments', async () => {
  const { fault, name, flags } = await planned({
    'A.tla': tla('A'),
    'A.cfg': cfg('ENGINE: apalache\n\\* CHECK-ARGS: --length=3'),
  });
  expect([fault, name, argvOf(flags)]).toEqual([undefined, 'apalache', ['--length=3']]);
});

test.for([
  ['EXPECT: VIOLATION', '', true],
  ['EXPECT-STATES: 3', 'EXPECT-STATES: 4', true],
  ['EXPECT: VIOLATION Safe', 'EXPECT: VIOLATION', true],
  ['EXPECT: VIOLATION', 'EXPECT: VIOLATION Safe', false],
  ['EXPECT: PASS', '', false],
])('%j in a module that is checked only through a configuration with %j: lost is %s', async ([own, second, isLost]) => {
  const { specs } = await discover(
    folderWith({ 'A.tla': tla('A', own), 'B.cfg': cfg(`SPEC: A.tla\n\\* ${second}`) }),
    {},
  );
  expect(names(specs.filter(({ fault }) => fault))).toEqual(isLost ? ['A.tla'] : []);
});

test("a library's expectation is an ERROR of the sweep, in any language", async () => {
  const cwd = folderWith({
    'lib.qnt': '// EXPECT: VIOLATION\nmodule lib { pure val top = 2 }',
    'main.qnt': `module main { import lib.* from "./lib"\n var n: int action init = n' = 0 action step = n' = 1 - n invariant small = n < top }`,
  });
  const { verdict, results } = await rsmJson(['verify-all', '.', '--engine', 'builtin'], { cwd });
  expect([verdict, results[1].verdict]).toEqual(['ERROR', 'PASS']);
  expect(results[0]).toMatchObject({ location: { line: 1 }, advice: 'Move the line to the header of main.qnt.' });
});

test.for([
  [[{ spec: 'a.sm.json', expect: 'VIOLATION' }], [], 'UNPROVEN'],
  [[{ spec: 'a.sm.json', expect: 'VIOLATION' }], ['--exclude', 'inner'], 'PASS'],
  [[], [], 'PASS'],
])('a deeper project file with the models %j, and %j: %s', async ([models, flags, verdict]) => {
  const machine = readFileSync(join(import.meta.dirname, '../compatibility/0.1.0/specs/model.sm.json'), 'utf8');
  const project = JSON.stringify({ format: 1, models });
  const cwd = folderWith({ 'a.sm.json': machine, 'inner/a.sm.json': machine, 'inner/rsm.json': project });
  expect((await rsmJson(['check-all', '.', ...flags], { cwd })).verdict).toBe(verdict);
});

test.for([
  ['SPECS: A.tla', true],
  ['Spec: A.tla', true],
  ['SPCE = A.tla', true],
  [`${'\n\\* '.repeat(10)}SPEC: A.tla`, true],
  ['SEE: A.tla', false],
  ['Spec: the large one', false],
])('an unused configuration with %j is an ERROR: %s', async ([header, isLost]) => {
  const { specs } = await discover(
    folderWith({ 'A.tla': tla('A'), 'A.cfg': cfg('Spec: A.tla'), 'B.cfg': cfg(header) }),
    {},
  );
  expect(specs.flatMap(({ fault }) => fault?.advice ?? [])).toEqual(
    isLost ? [expect.stringContaining('\\* SPEC: A.tla')] : [],
  );
});
