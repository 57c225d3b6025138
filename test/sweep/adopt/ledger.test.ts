import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findProject } from '../../../src/spec/project.js';
import { Ledger } from '../../../src/sweep/adopt/ledger.js';
import { folderWith } from '../../support/cli.js';

const isWithin = (part, whole) =>
  [...whole].reduce((at, each) => at + Number(each === [...part][at]), 0) === [...part].length;

test.each([
  '{}',
  '{ "format": 1 } // end',
  '{\n  "format": 1 // mine\n}\n',
  '{ "models": [ /* none ] */ ] }',
  '{ "models": [{ "spec": "a.fizz" } // mine, ]\n] }',
  '\uFEFF// mine\r\n{\r\n\t"models": [\r\n\t\t{ "spec": "a.fizz" }\r\n\t],\r\n\t"lib": []\r\n}\r\n',
])('adds to %j and loses none of it', (text) => {
  const folder = folderWith({ 'rsm.json': text, 'a.fizz': '', 'b "é".fizz': '', 'c.fizz': '' });
  const ledger = new Ledger(join(folder, 'rsm.json'), 5000);
  const add = (name) => {
    ledger.add([{ entry: { spec: join(folder, name), skip: 'a\nb', actions: ['a'] }, review: ['two\nlines'] }]);
    ledger.save();
  };
  ledger.addLibraries([folder]);
  add('b "é".fizz');
  appendFileSync(ledger.path, ' /* meanwhile */');
  add('c.fizz');

  const saved = readFileSync(ledger.path, 'utf8');
  expect(isWithin(`${text} /* meanwhile */`.replaceAll(' ', ''), saved)).toBe(true);
  expect(/(?<!\r)\n/.test(saved)).toBe(!text.includes('\r'));
  const { models, libraries, timeoutMs } = findProject(folder);
  expect(models.slice(-2).map(({ spec }) => spec)).toEqual([join(folder, 'b "é".fizz'), join(folder, 'c.fizz')]);
  expect([libraries, timeoutMs]).toEqual([[folder], undefined]);
});

test('a model that someone else lists meanwhile is not listed twice', () => {
  const folder = folderWith({ 'a.fizz': '', 'b.fizz': '' });
  const [first, second] = [0, 1].map(() => new Ledger(join(folder, 'rsm.json'), undefined));
  const model = (name) => ({ entry: { spec: join(folder, name) }, review: [] });
  first.add([model('a.fizz')]);
  second.add([model('a.fizz'), model('b.fizz')]);
  first.save();
  second.save();
  expect(findProject(folder).models.map(({ spec }) => spec)).toEqual([join(folder, 'a.fizz'), join(folder, 'b.fizz')]);
});

test('many models cost one save, which comes unasked', async () => {
  const ledger = new Ledger(join(folderWith(), 'rsm.json'), undefined);
  const saves = vi.spyOn(ledger, 'save');
  for (let at = 0; at < 500; at++) ledger.add([{ entry: { spec: `m${at}.fizz` }, review: [] }]);
  await vi.waitFor(() => expect(readFileSync(ledger.path, 'utf8')).toContain('m499.fizz'));
  expect(saves).toHaveBeenCalledOnce();
});

test('accepting renames one key, and keeps the rest', () => {
  const text = '\uFEFF{ "models": [{ "found": "PASS" }, /* "found" */ { "found": "VIOLATION a" }] }';
  const ledger = new Ledger(join(folderWith({ 'rsm.json': text }), 'rsm.json'), undefined);
  ledger.accept([1]);
  ledger.save();
  expect(readFileSync(ledger.path, 'utf8')).toBe(text.replace('"found": "V', '"expect": "V'));
});
