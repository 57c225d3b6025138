import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { formatResult, sweep, verify } from '../../src/index.js';
import { renderJunit } from '../../src/report/formats/junit.js';
import { renderMarkdown } from '../../src/report/formats/markdown.js';
import { renderSarif } from '../../src/report/formats/sarif.js';
import { renderHtml } from '../../src/report/html/index.js';
import { addStepSummary } from '../../src/report/step-summary.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';

const machine = (text, forbidden) =>
  JSON.stringify({
    fields: ['text', 'n'],
    initial: { text: '', n: 0 },
    transitions: [{ label: 'fill', set: { text, n: 1 } }],
    invariants: { low: { forbid: { n: forbidden } } },
  });

async function passAndFailure() {
  const all = await sweep(folderWith({ 'a.sm.json': machine('', 2), 'z.sm.json': machine('x', 1) }));
  return [all, ...all.results];
}

test('a huge value is cut short, with its size and where to find the whole', async () => {
  const result = await verify(join(folderWith({ 'a.sm.json': machine('x'.repeat(300_000), 1) }), 'a.sm.json'));
  expect(result.trace.states[1].values.text).toHaveLength(300_000);
  for (const render of [formatResult, renderJunit, renderSarif, renderHtml])
    expect(render(result)).toMatch(/xxx\.\.\. \(cut from 300,002 characters; --json has the whole\)/);
  for (const render of [formatResult, renderJunit, renderSarif, renderMarkdown])
    expect(render(result).length).toBeLessThan(5000);
});

test('so is a step that changes very many things', async () => {
  const [, , failure] = await passAndFailure();
  const stateOf = (value) => ({
    action: 'a',
    values: Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`v${at}`, value])),
  });
  const text = formatResult({ ...failure, trace: { states: [stateOf(false), stateOf(true)], loop: null } });
  expect(text.match(/\.\.\. and 800 more; --json has them all/g)).toHaveLength(2);
});

test('many long failures stay within what a host reads, and each keeps its end', async () => {
  const [all, , failure] = await passAndFailure();
  const states = Array.from({ length: 100 }, (_, at) => ({
    action: `step${at}`,
    values: { text: `${'x'.repeat(900)}${at}` },
  }));
  const results = Array(100).fill({ ...failure, trace: { states, loop: null } });
  for (const render of [renderJunit, renderSarif]) {
    const report = render({ ...all, results });
    expect(report.length).toBeLessThan(5_000_000);
    expect(report.match(/characters cut here; the JSON report has the whole result/g)).toHaveLength(100);
    expect(report.match(/step99/g)).toHaveLength(100);
  }
});

test('a step summary has the failures first, and stays within its limit however much is added', async () => {
  const [all, pass, failure] = await passAndFailure();
  const file = join(folderWith(), 'summary');
  vi.stubEnv('GITHUB_STEP_SUMMARY', file);
  onTestFinished(() => vi.unstubAllEnvs());

  addStepSummary(renderMarkdown({ ...all, results: [...Array(4000).fill(pass), failure] }));
  expect(readFileSync(file, 'utf8')).toMatch(
    /^[^✅]*z\.sm\.json[^✅]*```mermaid[^✅]*✅[^]*The rest is too long for a summary.\n$/,
  );
  for (let round = 0; round < 6; round++)
    addStepSummary(`## ${round}\n\n\`\`\`mermaid\n${'é\n'.repeat(round > 0 ? 70_000 : 99_000)}\`\`\`\n`);
  expect(statSync(file).size).toBeLessThanOrEqual(2 ** 20);
  expect(readFileSync(file, 'utf8').match(/^```/gm).length % 2).toBe(0);
});

test('a wide graph is given, but not as JSON, and the refusal names an option that shrinks it', async () => {
  const count = (field) => Array.from({ length: 49 }, (_, n) => ({ when: { [field]: n }, set: { [field]: n + 1 } }));
  const initial = { a: 0, b: 0, text: 'x'.repeat(220_000) };
  const cwd = folderWith({
    'a.sm.json': JSON.stringify({ fields: ['a', 'b', 'text'], initial, transitions: [...count('a'), ...count('b')] }),
  });
  expect(await rsm(['graph', 'a.sm.json'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('2,500 states'),
  });
  expect(await rsmJson(['graph', 'a.sm.json'], { cwd })).toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/too large.*--only/),
  });
  expect((await rsmJson(['graph', 'a.sm.json', '--only', 'a'], { cwd })).states).toHaveLength(50);
});

test('the built-in checker refuses a graph that it could not hand over', async () => {
  const body = [
    'VARIABLE n, texts',
    `Init == n = 0 /\\ texts = [at \\in 1..200 |-> "${'x'.repeat(500)}"]`,
    "Next == n < 6000 /\\ n' = n + 1 /\\ UNCHANGED texts",
  ].join('\n');
  const cwd = folderWith({
    'A.tla': `---- MODULE A ----\nEXTENDS Naturals\n${body}\n====\n`,
    'A.cfg': 'INIT Init NEXT Next',
  });
  expect(await rsmJson(['graph', 'A.tla', '--engine', 'builtin'], { cwd })).toMatchObject({
    exitCode: 3,
    message: expect.stringMatching(/the graph is too large/),
    advice: expect.stringContaining('--max-states'),
  });
});
