import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, rsm } from '../support/cli.js';
import { skipIfMissing } from '../support/engines.js';
import { blocksOf, examplesIn, fencesIn, isShownBy, masked, PAGES, read, readersShell } from '../support/manual.js';

const VERDICTS = ['PASS', 'VIOLATION', 'ERROR', 'UNPROVEN'];

function anchorsOf(page) {
  const headings = [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replaceAll(/[^\w -]/g, '').replaceAll(' ', '-'));
}

test.for(['README.md', 'CHANGELOG.md', ...PAGES])('every link in %s leads somewhere', (page) => {
  const prose = read(page).replaceAll(/^```[^]*?^```$/gm, '');
  const links = [...prose.matchAll(/\]\((?!https:)([^)#\s]*)(?:#([\w-]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README leads to every page, and the manual names every command', async () => {
  expect(PAGES.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  const [list] = (await rsm(['--help'])).stdout.split(/^Exit codes:/m);
  const commands = [...list.matchAll(/^ {2}([a-z][a-z-]*)/gm)].map(([, name]) => name);
  expect(commands).toContain('verify');
  expect(commands.filter((name) => !new RegExp(`\`${name}[ \`]`).test(read('docs/commands.md')))).toEqual([]);
});

/** A page's examples run in order, since one may use what another wrote. Those for an engine are a test of their own. */
const SESSIONS = ['README.md', ...PAGES].flatMap((page) => {
  const examples = examplesIn(read(page));
  return [...new Set(examples.map(({ engine }) => engine))].map((engine) => [
    engine ? `${page} on ${engine}` : page,
    examples.filter((example) => example.engine === engine),
  ]);
});

test.for(SESSIONS)('the examples of %s print what they show', async ([, examples], context) => {
  const { type } = readersShell({ engines: Boolean(examples[0].engine) });
  for (const { engine, command, shown, ...where } of examples) {
    const { output, exitCode } = await type(command, where);
    if (engine && / ERROR: .* is not installed/.test(output))
      skipIfMissing(context, { reason: 'engine-missing', engine: { name: engine }, message: output });
    if (!isShownBy(output, shown)) expect.soft(masked(output), command).toBe(masked(shown));
    const [, verdict] = /(?:^|\n)=== [A-Z]+ (?:\[.*?\] )?([A-Z]+): .*\n$/.exec(output) ?? [];
    // After a pipe or a semicolon, the exit code is another program's.
    if (verdict && !/rsm .* [|;&]/.test(command)) expect.soft(exitCode, command).toBe(VERDICTS.indexOf(verdict));
  }
});

test('a block that names a file quotes it', () => {
  const fences = ['README.md', ...PAGES].flatMap((page) => fencesIn(read(page)));
  const quotes = fences.filter(({ language, tag }) => tag && language !== 'console');
  expect(quotes).not.toHaveLength(0);
  for (const { tag, text } of quotes) expect(read(tag)).toContain(text);
});

describe('reading examples', () => {
  test('a command keeps its engine, its input and the last folder entered', () => {
    const page =
      'Run `cd docs/a`.\n```console\n$ one \\\n  two\n> step\nout\n```\n```console tlc\n$ cd docs/b\n$ three\n```\n';
    expect(examplesIn(page)).toEqual([
      { engine: '', folder: 'docs/a', command: 'one \\\n  two', input: 'step\n', shown: '> step\nout\n' },
      { engine: 'tlc', folder: 'docs/b', command: 'three', input: '', shown: '' },
    ]);
  });

  test.for([
    ['a (3 states, 41 ms)\n[tlc 2026.03] b\n', 'a (3 states, 1.2 s)\n[tlc 1.7.4] b\n', true],
    ['a (3 states, 41 ms)\n', 'a (4 states, 41 ms)\n', false],
    ['checking: 10.1 s\na\n', 'a\n', true],
    ['a\nb\nc d e\n', '...\nc ... e\n', true],
    ['a\nb\nc\n', '...\nb\n', false],
    ['a\nb\n', 'b\n', false],
    ['a\nb\n', 'a ...\n', false],
    ['axb\n', 'a.b\n', false],
    ['a\n', '', false],
  ])('%j is shown by %j: %s', ([output, shown, expected]) => {
    expect(isShownBy(output, shown)).toBe(expected);
  });
});

test("the tutorial's diffs are all that sets its models apart", () => {
  let model = read('docs/tutorial/seat-buggy.qnt');
  for (const excerpt of blocksOf('docs/tutorial.md', 'quint')) expect(model).toContain(excerpt);
  const later = blocksOf('docs/tutorial.md', 'diff').map((diff) => {
    const [before, after] = diff.split('\n').map((line) => line.slice(1));
    return (model = model.replace(before, after));
  });
  expect(later).toEqual([read('docs/tutorial/seat-hollow.qnt'), read('docs/tutorial/seat.qnt')]);
});

test("the tutorial's gate passes, and fails once the race is back", async () => {
  const gate = blocksOf('docs/tutorial.md', 'sh').at(-1);
  const { type } = readersShell();
  const where = { folder: 'docs/tutorial' };
  expect((await type(gate, where)).exitCode).toBe(0);
  expect((await type(gate.replace('driver.ts', 'driver.ts --buggy'), where)).exitCode).toBe(1);
});
