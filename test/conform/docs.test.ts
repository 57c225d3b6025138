/** Runs what docs/tutorial.md, docs/conformance.md, docs/tla.md and docs/architecture.md show. */
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bare, folderWith, LAUNCHER, ROOT } from '../support/cli.js';

const TUTORIAL = join(ROOT, 'docs', 'tutorial');
const EXIT_CODES = { PASS: 0, VIOLATION: 1, UNPROVEN: 3 };

const source = (name) => readFileSync(join(TUTORIAL, name), 'utf8');

function blocksOf(page, language) {
  const blocks = readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/^```(\w*)\n([^]*?)^```$/gm);
  const found = [...blocks].filter(([, name]) => name === language).map(([, , text]) => text);
  if (found.length === 0) throw new Error(`${page} has no block of ${language}`);
  return found;
}

/** As a reader would type it, on a machine with no engine. */
function typed(script, { cwd = TUTORIAL, input = '' } = {}) {
  const bin = folderWith();
  symlinkSync(LAUNCHER, join(bin, 'rsm'));
  const env = { ...bare(), NO_COLOR: '1', PATH: bin + delimiter + process.env.PATH };
  return execa('sh', ['-c', script], { cwd, env, input, reject: false });
}

test.for(blocksOf('tutorial.md', 'console').map((block) => /^\$ (.*)\n\.\.\.\n([^]*)\n$/.exec(block).slice(1)))(
  '%s ends as the tutorial shows',
  async ([command, shown]) => {
    const { stdout, exitCode } = await typed(command);
    const withoutVersion = (text) => text.replace(/\[builtin \S+\]/, '[builtin]');
    const ending = stdout.split('\n').slice(-shown.split('\n').length).join('\n');
    expect(withoutVersion(ending)).toBe(withoutVersion(shown));
    expect(exitCode).toBe(EXIT_CODES[/(\w+): .*$/.exec(shown)?.[1] ?? 'PASS']);
  },
);

test('the tutorial quotes the first model, and its diffs are all that sets the others apart', () => {
  let model = source('seat-buggy.qnt');
  for (const excerpt of blocksOf('tutorial.md', 'quint')) expect(model).toContain(excerpt);
  const later = blocksOf('tutorial.md', 'diff').map((diff) => {
    const [before, after] = diff.split('\n').map((line) => line.slice(1));
    return (model = model.replace(before, after));
  });
  expect(later).toEqual([source('seat-hollow.qnt'), source('seat.qnt')]);
});

test("the tutorial's gate passes, and fails once the race is back", async () => {
  const [gate] = blocksOf('tutorial.md', 'sh');
  expect((await typed(gate)).exitCode).toBe(0);
  expect((await typed(gate.replace('driver.ts', 'driver.ts --buggy'))).exitCode).toBe(1);
});

test("the driver answers the protocol's example as shown", async () => {
  const lines = blocksOf('conformance.md', '')[0].split('\n');
  const said = (mark) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(2));
  const { stdout } = await typed('npx tsx driver.ts', { input: said('>').join('\n') });
  expect(stdout.split('\n').map((line) => JSON.parse(line))).toMatchObject(said('<').map((line) => JSON.parse(line)));
});

test("the library's example fails as its page says, until the race is gone", async () => {
  const [example] = blocksOf('conformance.md', 'js');
  const cwd = folderWith({ 'package.json': '{"type":"module"}' });
  cpSync(TUTORIAL, cwd, { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules', 'run-state-model'));
  const tested = (text) => {
    writeFileSync(join(cwd, 'seat.test.ts'), text);
    return typed(`"${join(ROOT, 'node_modules', '.bin', 'tsx')}" seat.test.ts`, { cwd });
  };
  const [, message] = /It fails with `(.*?)`/.exec(readFileSync(join(ROOT, 'docs', 'conformance.md'), 'utf8'));
  expect(await tested(example)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(message) });
  expect((await tested(example.replace('buggy: true', 'buggy: false'))).exitCode).toBe(0);
});

test('the TLA+ example fails as its page shows, and passes once it is mended', async () => {
  const [module] = blocksOf('tla.md', 'tla');
  const [config, passed] = blocksOf('tla.md', '');
  const [, command, shown] = /^\$ (.*)\n\.\.\.\n([^]*)\n$/.exec(blocksOf('tla.md', 'console')[0]);
  const checked = async (text) =>
    (await typed(command, { cwd: folderWith({ 'Stock.tla': text, 'Stock.cfg': config }) })).stdout;
  expect(await checked(module)).toContain(shown);
  expect(await checked(module.replace('UNCHANGED holders', "holders' = holders \\ {b}"))).toContain(passed.trim());
});

test('the spec that the architecture follows gets the verdict that its page shows', async () => {
  const [module] = blocksOf('architecture.md', 'tla');
  const config = blocksOf('architecture.md', '').find((block) => block.startsWith('INIT'));
  const [, command, shown] = /^\$ (.*)\n\.\.\.\n([^]*)\n$/.exec(blocksOf('architecture.md', 'console')[0]);
  const { stdout } = await typed(command, { cwd: folderWith({ 'Door.tla': module, 'Door.cfg': config }) });
  expect(stdout).toContain(shown);
});
