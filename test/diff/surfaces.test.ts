import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { diff } from '../../src/index.js';
import { renderDiffMarkdown } from '../../src/report/diff/markdown.js';
import { connect } from '../support/agent.js';
import { bare, ROOT, rsm, rsmJson } from '../support/cli.js';
import { repositoryWith } from '../support/git.js';
import { diffOf, machine } from './specs.js';

function changedRepository() {
  const cwd = repositoryWith({ 'specs/a.sm.json': machine(), 'other/a.sm.json': machine() });
  writeFileSync(join(cwd, 'specs/a.sm.json'), machine({ transitions: JSON.parse(machine()).transitions.slice(0, 1) }));
  return cwd;
}

test("the manual's example prints what it shows, with no engine installed", async () => {
  const [, command, shown] = /^\$ rsm (.*)\n([^]*?)\n```/m.exec(readFileSync(join(ROOT, 'docs/diff.md'), 'utf8'));
  expect(await rsm(split(command), { cwd: ROOT, env: bare() })).toMatchObject({ exitCode: 1, stdout: shown });
});

test('the command line, the library and an agent give one result', async () => {
  const cwd = changedRepository();
  const printed = await rsmJson(['diff', 'specs', '--base', 'main'], { cwd });
  expect(printed).toMatchObject({
    exitCode: 1,
    results: [{ spec: 'specs/a.sm.json', gained: null, actions: { removed: ['leave', 'wait'] } }],
  });
  expect((await diff({ base: 'main' }, join(cwd, 'specs'))).results[0].lost).toEqual(printed.results[0].lost);

  const { call } = await connect('stdio', ['--data-only'], { cwd: join(cwd, 'specs') });
  expect((await call('diff_specs', { path: '.', base: 'main', full: true })).results[0].lost).toEqual(
    printed.results[0].lost,
  );
  for (const outside of [
    { path: '../other', base: 'main' },
    { path: '.', old: '../other' },
  ])
    expect((await call('diff_specs', outside)).message).toMatch(/outside the root folder/);
  expect(await call('diff_specs', { path: '.' })).toMatchObject({ reason: 'bad-usage' });
});

test('under GitHub the report goes to the step summary, and a usage error replaces an older report', async () => {
  const cwd = changedRepository();
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary') };
  await rsm(['diff', 'other', 'specs', '--report', 'markdown=diff.md'], { cwd, env });
  expect(read('summary')).toBe(read('diff.md'));
  expect(read('diff.md')).toContain('- Action removed: leave');
  expect(read('diff.md')).toContain('| 2 | leave | inside: 1 → 0 |');

  expect(await rsmJson(['diff', 'specs', '--report', 'markdown=diff.md'], { cwd })).toMatchObject({
    exitCode: 2,
    lost: null,
  });
  expect(read('diff.md')).toMatch(/^## rsm diff: error\n/);
});

test("the user's text stays text in the Markdown", async () => {
  const name = '<img src=x>|[a](b) `c` @all\n# d';
  const transitions = [{ label: name, set: { inside: name } }];
  const page = renderDiffMarkdown(
    await diffOf(
      { 'a.sm.json': machine() },
      { '*a*.sm.json': machine({ transitions, invariants: { [name]: { forbid: { inside: 2 } } } }) },
    ),
  );
  expect(page.match(/img src/g)).toHaveLength(4);
  expect(page).not.toMatch(/<img|\|\[|[^\\]\[a|[^\\]`|@all|^# d|[^\\]\*a/m);
});
