import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { schema } from 'mutation-testing-report-schema';
import { afterAll, expect, test } from 'vitest';
import { connect } from '../support/agent.js';
import { closeBrowser, contrastOf, isInSight, openInBrowser } from '../support/browser.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { DOOR, json, lock } from './specs.js';

afterAll(closeBrowser);

const MARKUP = '</script><!--<img src=x onerror="window.ran=1">';
const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);

async function reportsOf(name: string, machine: object) {
  const cwd = folderWith({ [name]: json(machine) });
  const result = await rsmJson(
    ['mutate', name, ...['json', 'stryker', 'html'].flatMap((each) => ['--report', `${each}=${each}.out`])],
    { cwd },
  );
  const read = (format: string) => readFileSync(join(cwd, `${format}.out`), 'utf8');
  expect(JSON.parse(read('json'))).toEqual(result);
  const stryker = JSON.parse(read('stryker'));
  expect(validate(stryker) || validate.errors).toBe(true);
  return { result, stryker, html: read('html') };
}

test('the terminal shows each survivor as a diff, and ends with the verdict', async () => {
  const { stdout, exitCode } = await rsm(['mutate', 'door.sm.json'], {
    cwd: folderWith({ 'door.sm.json': json(DOOR) }),
  });
  expect(stdout).toContain('survived door.sm.json:7:13 shift-constant\n  - "door": "shut",\n  + "door": "open",\n');
  expect(stdout).toMatch(/\d+ kills {2}safe\n\n=== MUTATE PASS: every property kills a mutant; \d+ of \d+ .*%\)$/);
  expect(exitCode).toBe(0);
});

test('a spec that does not pass exits as its check does', async () => {
  const cwd = folderWith({
    'a.sm.json': json({ ...DOOR, invariants: { shut: { require: { door: 'shut' } } } }),
    'b.sm.json': json(DOOR),
  });
  expect(await rsmJson(['mutate', 'a.sm.json'], { cwd })).toMatchObject({
    exitCode: 1,
    mutants: [],
    original: { trace: {} },
  });
  expect(await rsmJson(['mutate', 'b.sm.json', '--max-states=1'], { cwd })).toMatchObject({
    exitCode: 3,
    reason: 'search-cut',
  });
  expect((await rsm(['mutate', 'a.sm.json'], { cwd })).stdout).toMatch(/Counterexample[^]*=== MUTATE VIOLATION: .*$/);
});

test.each([
  [[], 'missing required argument'],
  [['none.qnt'], 'does not exist'],
  [['a.smt2'], 'SMT-LIB specs cannot be mutated'],
  [['a.sm.json', '--min-score', '101'], 'from 0 to 100'],
  [['a.sm.json', '--report', 'junit=out.xml'], 'json, stryker, html'],
  [['a.sm.json', '--report', 'json=a.sm.json'], 'would overwrite'],
  [['a.qnt', '--engine', 'quint', '--out-itf', 'out.json'], 'is for a single check'],
])('bad usage %j gives an ERROR in the shape of a mutation run', async (args, cause) => {
  const cwd = folderWith({ 'a.sm.json': json(DOOR), 'a.smt2': '(check-sat)', 'a.qnt': lock('exclusion') });
  const result = await rsmJson(['mutate', ...args], { cwd });
  expect(result).toMatchObject({ exitCode: 2, score: null, mutants: [], message: expect.stringContaining(cause) });
});

test('the report fits its schema, and its spans hold the text that was changed', async () => {
  const { result, stryker } = await reportsOf('door.sm.json', DOOR);
  const { source, mutants } = stryker.files['door.sm.json'];
  const offsetOf = ({ line, column }) =>
    source.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
  expect(mutants.map(({ location }) => source.slice(offsetOf(location.start), offsetOf(location.end)))).toEqual(
    result.mutants.map(({ before }) => before),
  );
  expect(new Set(mutants.map(({ status, killedBy }) => `${status}${killedBy}`))).toEqual(
    new Set(['Killed0', 'Survived', 'Ignored']),
  );
  expect(stryker.testFiles['door.sm.json'].tests).toEqual([{ id: '0', name: 'safe' }]);
});

test('the reports of an error are whole', async () => {
  const { stryker, html } = await reportsOf('door.sm.json', { [MARKUP]: 1 });
  expect(stryker.files).toEqual({});
  expect(html).toContain('>ERROR</span>');
  expect(html).not.toContain('<img');
});

test('the page works offline, and the text of a spec stays text', async (context) => {
  const name = '<img src=x>.sm.json';
  const machine = JSON.parse(json(DOOR).replace(/"(open|safe)"/g, () => JSON.stringify(MARKUP)));
  const { html } = await reportsOf(name, machine);
  expect(html).not.toContain('<img src=x');

  const { page, requests, errors } = await openInBrowser(context, html);
  await page.getByRole('link', { name }).last().click();
  await expect
    .poll(() => page.locator('mte-file code').textContent(), { timeout: 30_000 })
    .toContain('</script><!--<img src=x');
  await page.locator('mte-file .mutant-dot').first().click();
  await page.locator('mte-drawer-mutant').getByText('Survived').first().waitFor();
  expect(await page.locator('img').count()).toBe(0);
  expect([requests, errors]).toEqual([[], []]);
});

test('the page calls a hollow property hollow, leads to its line, and has a score that can be read', async (context) => {
  const machine = { ...DOOR, invariants: { ...DOOR.invariants, idle: { forbid: { door: 'gone' } } } };
  const { html, result } = await reportsOf('door.sm.json', machine);
  const line =
    json(machine)
      .split('\n')
      .findIndex((text) => text.includes('"idle"')) + 1;
  expect(result.properties.at(-1)).toMatchObject({ name: 'idle', hollow: true, location: { line } });

  const { page, errors } = await openInBrowser(context, html, { colorScheme: 'dark' });
  expect(await page.locator('.properties tr').first().textContent()).toMatch(/^hollowidle/);
  await page.getByRole('link', { name: `door.sm.json:${line}` }).click();
  const marked = page.locator('.source [aria-current]');
  expect([await marked.textContent(), await isInSight(marked)]).toEqual([expect.stringContaining('"idle"'), true]);
  expect(await page.getByText(/NotCovering|Tests/).count()).toBe(0);

  // A score is red, yellow or green by its size.
  const score = page
    .locator('mte-metrics-table')
    .getByText(/^\s*\d+\.\d\d\s*$/)
    .first();
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`mutation-test-report-app[theme=${colorScheme}]`).waitFor();
    for (const shade of ['red-700', 'yellow-600', 'green-700']) {
      await score.evaluate(
        (cell, name) => (cell.className = cell.className.replace(/text-\w+-\d+/, `text-${name}`)),
        shade,
      );
      // The viewer fades from one colour to the next.
      await expect.poll(() => contrastOf(score), { timeout: 10_000 }).toBeGreaterThan(4.5);
    }
  }
  expect(errors).toEqual([]);
});

test('an agent mutates by path or inline, under the root, and writes no twin', async () => {
  const cwd = folderWith({
    'root/door.sm.json': json(DOOR),
    'root/a.fizz': 'action Init:\n  pass',
    'out.sm.json': json(DOOR),
  });
  const { call } = await connect('stdio', ['--root', 'root', '--data-only'], { cwd });
  const mutate = (given: object) => call('mutate_spec', { ...given, full: true });
  expect(await mutate({ path: 'door.sm.json', min_score: 100 })).toMatchObject({ reason: 'low-score' });
  const inline = await mutate({ language: 'machine', source: json(DOOR), max_mutants: 3 });
  expect(inline.mutants.map(({ location }) => location.file)).toEqual(Array(3).fill('spec.sm.json'));
  expect((await mutate({ path: '../out.sm.json' })).message).toContain('outside the root folder');
  expect((await mutate({ path: 'a.fizz' })).message).toContain('takes only data');
  expect(await mutate({ path: 'door.sm.json', write_twin: true })).toMatchObject({ reason: 'bad-usage', twin: [] });
});
