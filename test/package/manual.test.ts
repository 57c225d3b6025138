import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { bare, ROOT, rsm } from '../support/cli.js';

const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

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
  const [, list] = (await rsm(['--help'])).stdout.split(/^Commands:|^Exit codes:/m);
  const commands = [...list.matchAll(/^ {2}([a-z-]+)/gm)].map(([, name]) => name);
  expect(commands).toContain('verify');
  expect(commands.filter((name) => !new RegExp(`\`${name}[ \`]`).test(read('docs/commands.md')))).toEqual([]);
});

test("the README's commands end as it shows, with no engine installed", async () => {
  const shown = [...read('README.md').matchAll(/^\$ rsm (.*)\n(.*)/gm)];
  expect(shown).toHaveLength(4);
  for (const [, command, lastLine] of shown) {
    const { stdout } = await rsm(split(command), { cwd: ROOT, env: bare() });
    expect(stdout.split('\n').at(-1)).toBe(lastLine);
  }
});
