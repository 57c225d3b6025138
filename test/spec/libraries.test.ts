import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeEach, expect, test, vi } from 'vitest';
import { impurityOf } from '../../engines/checker.js';
import { PINS } from '../../install/pins.js';
import { plan } from '../../src/check/plan.js';
import { folderWith } from '../support/cli.js';

const tla = (name, body = '') => `---- MODULE ${name} ----\n${body}\n====\n`;
const { folder } = PINS.find(({ name }) => name === 'community-modules');
const INSTALLED = {
  Folds: '',
  Unused: '',
  IOUtils: 'IOExec(c) == TRUE',
  Pictures: 'LOCAL INSTANCE IOUtils\nDraw(x) == x\nSave(x) == IOExec(x)',
};

beforeEach(() => {
  const files = Object.entries(INSTALLED).map(([name, body]) => [`${folder}/${name}.tla`, tla(name, body)]);
  vi.stubEnv('RSM_TOOLS_DIR', folderWith({ ...Object.fromEntries(files), [`${folder}/rsm-receipt.json`]: '{}' }));
});

function planned(body, { beside = {}, libraries = [], confined = false } = {}) {
  const root = folderWith({ 'M.tla': tla('M', body), 'M.cfg': 'INIT Init', ...beside });
  return plan(join(root, 'M.tla'), 'check', { libraries, ...(confined && { confinement: { root, dataOnly: false } }) });
}

function jarWith(files) {
  const path = join(folderWith(), 'modules.jar');
  writeFileSync(
    path,
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))),
  );
  return path;
}

test('only imported modules are inputs, and a confined caller may use them', async () => {
  const libraries = [folderWith({ 'Other.tla': tla('Other') })];
  const { inputs, fault } = await planned('EXTENDS Folds', { confined: true, libraries });
  expect(fault).toBeUndefined();
  expect(inputs.files.map((path) => basename(path))).toEqual(['M.tla', 'Folds.tla', 'M.cfg']);
  expect(impurityOf(inputs)).toBeUndefined();
});

test("the spec's folder comes first, then --lib", async () => {
  const beside = { 'Folds.tla': tla('Folds') };
  const libraries = [folderWith(beside)];
  expect((await planned('EXTENDS Folds', { libraries })).inputs.files[1]).toBe(join(libraries[0], 'Folds.tla'));
  const { files } = (await planned('EXTENDS Folds', { libraries, beside })).inputs;
  expect(files[1]).toBe(join(files[0], '..', 'Folds.tla'));
});

test.for([
  ['EXTENDS IOUtils', true],
  ['EXTENDS Pictures\nUnused == Save(1)', true],
  ['EXTENDS Pictures\n(* --algorithm A { { print Save(1) } } *)', true],
  [
    'EXTENDS Pictures\n(* --algorithm A { { print Save(1) } } *)\n\\* BEGIN TRANSLATION\nA == 1\n\\* END TRANSLATION',
    true,
  ],
  ['EXTENDS Pictures\nInit == Draw(1)', false],
])('%j has effects: %s', async ([body, hasEffects]) => {
  expect(impurityOf((await planned(body)).inputs) !== undefined).toBe(hasEffects);
  expect((await planned(body, { confined: true })).fault?.reason).toBe(hasEffects ? 'bad-input' : undefined);
});

test('a jar gives modules, and its classes keep the result out of the cache', async () => {
  const modules = { 'Packed.tla': tla('Packed') };
  const [plain, withCode] = [jarWith(modules), jarWith({ ...modules, 'Packed.class': '' })];
  const { inputs } = await planned('EXTENDS Packed', { libraries: [plain] });
  expect(inputs.files).toContain(join(plain, 'Packed.tla'));
  expect(impurityOf(inputs)).toBeUndefined();
  expect(impurityOf((await planned('EXTENDS Packed', { libraries: [withCode] })).inputs)).toContain(withCode);
});

test('a damaged jar is named', async () => {
  const libraries = [join(folderWith({ 'a.jar': 'text' }), 'a.jar')];
  expect((await planned('', { libraries })).fault.message).toContain('a.jar cannot be read as a jar');
});
