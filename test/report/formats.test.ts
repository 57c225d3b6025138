import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sweep, verify } from '../../src/index.js';
import { renderJunit } from '../../src/report/formats/junit.js';
import { renderSarif } from '../../src/report/formats/sarif.js';
import { folderWith, ROOT, rsm } from '../support/cli.js';

const FORMATS = ['json', 'junit', 'sarif', 'markdown', 'itf', 'html'];
const example = (name) => readFileSync(join(ROOT, 'docs/examples', name), 'utf8');
const MARKUP = '::error::<script>alert(1)</script> ]]> & "q" | `c` ```\n[l](u) --> %% ##[error] \u001b[31m\uFFFF';
const SPECS = {
  'a-buggy.sm.json': example('seat-booking-buggy.sm.json'),
  'a.sm.json': example('seat-booking.sm.json'),
  'broken.sm.json': '{\n"fields": [,]}',
  'cut.sm.json': JSON.stringify({ ...JSON.parse(example('seat-booking.sm.json')), max_states: 2 }),
  '<b>&,: é.sm.json': JSON.stringify({
    fields: [MARKUP, '#meta'],
    initial: { [MARKUP]: 0, '#meta': 0 },
    transitions: [{ label: MARKUP, set: { [MARKUP]: MARKUP } }],
    invariants: { [MARKUP]: { forbid: { [MARKUP]: MARKUP } } },
  }),
};

/** The elements of a document, which must be well formed. */
function elementsOf(xml) {
  const [parser, elements] = [new SaxesParser(), []];
  parser.on('opentag', ({ name, attributes }) => elements.push({ element: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

async function reported(...args) {
  const cwd = folderWith(SPECS);
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: cwd,
    GITHUB_WORKFLOW_REF: 'o/r/.github/workflows/specs.yml@refs/heads/main',
    GITHUB_STEP_SUMMARY: join(cwd, 'summary'),
  };
  const run = await rsm([...args, ...FORMATS.flatMap((format) => ['--report', `${format}=out/${format}`])], {
    cwd,
    env,
  });
  const [json, junit, sarif, markdown, itf, html] = FORMATS.map((format) =>
    readFileSync(join(cwd, 'out', format), 'utf8'),
  );
  expect(JSON.parse(json).exitCode).toBe(run.exitCode);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toBe(markdown);
  for (const page of [markdown, html]) expect(page).toContain(JSON.parse(json).verdict);
  const commands = `${run.stdout}\n${run.stderr}`.split('\n').filter((line) => /^\s*::/.test(line));
  // GitHub takes no log without these.
  const [{ invocations, results }] = JSON.parse(sarif).runs;
  expect(invocations).toEqual([{ executionSuccessful: true, exitCode: run.exitCode }]);
  for (const result of results) expect(placeOf(result)).toEqual([expect.stringMatching(/./), expect.any(Number)]);
  return {
    ...run,
    commands,
    junit: elementsOf(junit),
    sarif: JSON.parse(sarif).runs[0],
    markdown,
    itf: JSON.parse(itf),
    html,
  };
}

const placeOf = ({ locations: [{ physicalLocation }] }) => [
  physicalLocation.artifactLocation.uri,
  physicalLocation.region.startLine,
];

test('a violation', async () => {
  const { junit, sarif, markdown, itf, commands, stdout } = await reported('check', 'a-buggy.sm.json');
  expect(junit).toContainEqual(expect.objectContaining({ element: 'failure', type: 'VIOLATION' }));
  expect(sarif.results).toMatchObject([{ ruleId: 'invariant-violated', level: 'error' }]);
  expect(placeOf(sarif.results[0])).toEqual(['a-buggy.sm.json', 15]);
  expect(markdown).toMatch(/```mermaid\nstateDiagram-v2\n[^`]*S3 --> S4 : 4\. bob books\n/);
  expect(itf).toMatchObject({ vars: ['seat', 'ann', 'bob'], states: { 4: { '#meta': { index: 4 }, bob: 'booked' } } });
  expect(commands).toEqual([expect.stringMatching(/^::error file=a-buggy.sm.json,line=15,.*%0ACounterexample/)]);
  expect(stdout.split('\n').at(-1)).toMatch(/^=== VERDICT/);
});

test('a pass', async () => {
  const { junit, sarif, itf, commands } = await reported('check', 'a.sm.json');
  expect(junit[1]).toMatchObject({ tests: '1', failures: '0', errors: '0' });
  expect([sarif.results, itf.states, commands]).toEqual([[], [], []]);
});

test('an error, with --json', async () => {
  const { junit, sarif, stdout, commands } = await reported('check', 'broken.sm.json', '--json');
  expect(junit[1]).toMatchObject({ errors: '1' });
  expect(placeOf(sarif.results[0])).toEqual(['broken.sm.json', 2]);
  expect([JSON.parse(stdout).reason, commands.length]).toEqual(['parse-error', 1]);
});

test('a sweep, in which UNPROVEN is a failure and an expected violation is none', async () => {
  const { junit, sarif, markdown } = await reported('check-all', '.');
  expect(junit[1]).toMatchObject({ tests: '5', failures: '2', errors: '1' });
  expect(sarif.results.map(({ ruleId }) => ruleId)).toEqual(['invariant-violated', 'parse-error', 'search-cut']);
  expect(markdown).toContain('| a-buggy.sm.json | VIOLATION (as expected) |');
});

test('a sweep that fails as a whole is not green', async () => {
  const { junit, sarif } = await reported('check-all', '.', '9');
  expect([junit[1].errors, sarif.results.length]).toEqual(['1', 1]);
  expect(placeOf(sarif.results[0])).toEqual(['.github/workflows/specs.yml', 1]);
});

test('markup stays text', async () => {
  const { junit, sarif, markdown, html, itf, commands, stdout } = await reported('check', '<b>&,: é.sm.json');
  expect(junit.map(({ element }) => element).join(' ')).toBe(
    'testsuites testsuite properties testcase failure system-out system-err',
  );
  expect(junit[3].name).toBe('<b>&,: é.sm.json');
  expect(placeOf(sarif.results[0])[0]).toBe('%3Cb%3E%26%2C%3A%20%C3%A9.sm.json');
  expect(itf.states[1]).toMatchObject({ [MARKUP]: MARKUP, '#meta': { index: 1 } });
  for (const page of [markdown, html]) expect(page).not.toMatch(/<script>alert|<b>&/);

  const [prose, diagram, ...rest] = markdown.split(/^```.*$/m);
  expect(rest).toHaveLength(1);
  expect(prose).not.toMatch(/(?<!\\)[`[]/);
  expect(prose.match(/^\|.*/gm).map((row) => row.split('|').length)).toEqual([8, 8, 8]);
  for (const [, label] of diagram.matchAll(/ : (.*)/g))
    expect(label.replace(/#\d+;|<br>/g, '')).toMatch(/^[\w =,./-]+$/);

  expect(commands).toEqual([expect.stringMatching(/^::error file=<b>&%2C%3A é.sm.json,line=1,/)]);
  expect(stdout.replace(commands[0], '')).not.toContain('##[');
  expect(stdout + markdown).not.toContain('\u001b');
});

test.for([
  ['xml=out.xml', 'one of json, junit'],
  ['json=a.sm.json', 'would overwrite'],
  ['json=a.sm.json/below', 'cannot write the report'],
])('--report %s is refused', async ([request, cause]) => {
  const cwd = folderWith(SPECS);
  expect(await rsm(['check', 'a.sm.json', '--report', request], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(join(cwd, 'a.sm.json'), 'utf8')).toBe(SPECS['a.sm.json']);
});

const sarifOf = (outcome) => JSON.parse(renderSarif(outcome)).runs[0];

test('SARIF has whole rules, doubles every brace, and names a file by its real path', async () => {
  const machine = {
    fields: ['s'],
    initial: { s: '{0} {{a}}' },
    transitions: [{ set: { s: 'b' } }],
    invariants: { i: { forbid: { s: 'b' } } },
  };
  const folder = folderWith({ 'real/a.sm.json': JSON.stringify(machine) });
  symlinkSync('real', join(folder, 'link'));
  symlinkSync('.', join(folder, 'workspace'));
  vi.stubEnv('GITHUB_WORKSPACE', join(folder, 'workspace'));
  onTestFinished(() => vi.unstubAllEnvs());

  const { tool, results } = sarifOf(await verify(join(folder, 'link/a.sm.json')));
  const words = { text: expect.stringMatching(/invariant is false/) };
  expect(tool.driver.rules).toMatchObject([{ fullDescription: words, help: words }]);
  expect(results[0].message.text).toContain('s = "{{0}} {{{{a}}}}"');
  expect(placeOf(results[0])[0]).toBe('real/a.sm.json');
});

test.for([
  ['a configuration that nothing uses', { 'Old.cfg': 'INIT Init\n' }, 'Old.cfg', ['warning']],
  [
    'a known gap',
    {
      'gap.sm.json': JSON.stringify({
        ...JSON.parse(SPECS['cut.sm.json']),
        expect: 'UNPROVEN',
        expect_states: undefined,
      }),
    },
    'gap.sm.json',
    ['note'],
  ],
  [
    'a model that is too large',
    { 'b.sm.json': '{}', 'rsm.json': '{"models": [{"spec": "b.sm.json", "skip": "endless", "tooLarge": true}]}' },
    'b.sm.json',
    [],
  ],
])('%s fails the reports of a strict sweep, and of no other', async ([, files, name, levels]) => {
  const folder = folderWith({ 'a.sm.json': SPECS['a.sm.json'], ...files });
  const [lax, strict] = [await sweep(folder), await sweep(folder, { strict: true })];
  expect([lax.verdict, strict.verdict]).toEqual(['PASS', 'UNPROVEN']);
  expect([lax, strict].map((each) => elementsOf(renderJunit(each))[1].failures)).toEqual(['0', '1']);
  expect(sarifOf(lax).results.map(({ level }) => level)).toEqual(levels);
  expect(sarifOf(strict).results[0].level).toBe('error');
  for (const result of [...sarifOf(lax).results, ...sarifOf(strict).results])
    expect(placeOf(result)[0]).toContain(name);
  for (const warning of lax.warnings) expect(renderJunit(lax)).toContain(warning.split(';')[0]);
});
