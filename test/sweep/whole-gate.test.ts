/** `rsm mutate` and `rsm replay` on a folder. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { languageOf } from '../../engines/registry.js';
import { Toolbox } from '../../src/agent/toolbox.js';
import { plan } from '../../src/check/plan.js';
import { mutate, sweep, verify } from '../../src/index.js';
import { candidatesOf } from '../../src/mutate/candidates.js';
import { adopt } from '../../src/sweep/adopt/adopt.js';
import { mutateAll } from '../../src/sweep/mutate-all.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';

const machine = (forbidden) =>
  JSON.stringify({
    fields: ['n'],
    initial: { n: 0 },
    transitions: [
      { label: 'up', when: { n: 0 }, set: { n: 1 } },
      { label: 'down', when: { n: 1 }, set: { n: 0 } },
    ],
    invariants: { low: { forbid: { n: forbidden } } },
  });
const SPECS = { 'a.sm.json': machine(2), 'b.sm.json': machine(2), 'a-buggy.sm.json': machine(1) };
/** It takes any step that it is given, and leaves a mark in its working folder. */
const DRIVER = `import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
writeFileSync('ran', '');
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify({ state: { n: JSON.parse(line).action === 'up' ? Number(process.argv[2]) : 0 } }));
}`;
const project = (content, files = SPECS) =>
  folderWith({ ...files, 'driver.mjs': DRIVER, 'rsm.json': JSON.stringify(content) });

describe('mutate', () => {
  test('takes each model that should pass, with its own least score', async () => {
    const cwd = project({ minScore: 100, models: [{ spec: 'a.sm.json', minScore: 0 }] });
    const { exitCode, results, skipped } = await rsmJson(['mutate', '.', '--report', 'stryker=all.json'], { cwd });
    expect([exitCode, results.map(({ spec, reason }) => `${spec} ${reason}`)]).toEqual([
      3,
      ['a.sm.json mutants-killed', 'b.sm.json low-score'],
    ]);
    expect(skipped).toEqual([{ path: 'a-buggy.sm.json', reason: 'it expects VIOLATION' }]);
    expect(Object.keys(JSON.parse(readFileSync(join(cwd, 'all.json'), 'utf8')).files)).toEqual([
      'a.sm.json',
      'b.sm.json',
    ]);
    expect((await mutateAll(cwd, { minScore: 0 })).verdict).toBe('PASS');
    expect((await mutate(join(cwd, 'b.sm.json'))).reason).toBe('low-score');
  });

  test('fails for a model that does not pass, and for a folder with none that should', async () => {
    expect((await mutateAll(folderWith({ ...SPECS, 'c.sm.json': machine(1) }))).verdict).toBe('VIOLATION');
    expect((await mutateAll(folderWith({ 'a-buggy.sm.json': machine(1) }))).verdict).toBe('ERROR');
  });

  test('shows what it has when it is interrupted', async () => {
    const stop = new AbortController();
    const spec = join(folderWith(SPECS), 'a.sm.json');
    const onStatus = (status) => status.startsWith('3 of') && stop.abort();
    const { verdict, message, mutants, notRun, score } = await mutate(spec, { signal: stop.signal, onStatus });
    const whole = (await mutate(spec)).mutants;
    expect([verdict, score, mutants.length, notRun]).toEqual(['ERROR', null, 3, whole.length - 3]);
    expect(message).toContain(`${notRun} of ${whole.length} mutants not run`);
  });

  test.each([
    [
      'q.qnt',
      `// ENGINE: builtin
module queue {
  const TOP: int
  pure val SIZE = 3
  pure val GAIN = 5
  pure val SLOTS = 0.to(SIZE - 1)
  var n: int
  action init = n' = 0
  action step = any { all { n < SIZE, n < TOP, SLOTS.contains(n), n' = n + 1 + GAIN }, n' = SIZE }
  invariant fits = n <= SIZE
}
module q { import queue(TOP = 7).* }`,
    ],
    [
      'Q.tla',
      `\\* ENGINE: builtin
---- MODULE Q ----
EXTENDS Integers
VARIABLE n
Size == 3
Gain == 5
Slots == 2..(Size + 4)
Init == n = 0
Next == \\E slot \\in Slots : n < Size /\\ (n' = n + 1 + Gain \\/ n' = Size)
Fits == n <= Size
====
---- CONFIG Q ----
INIT Init NEXT Next INVARIANT Fits CHECK_DEADLOCK FALSE
====`,
    ],
    [
      'q.fizz',
      'SIZE = 3\nGAIN = 5\nALL = range(2, 4)\naction Init:\n  n = 0\natomic action Add:\n  require n < SIZE and n in ALL\n  n += 1 + GAIN\n  n = SIZE\n',
    ],
  ])('leaves the size constants of %s alone, but not an amount', async (name, text) => {
    const planned = await plan(join(folderWith({ [name]: text }), name), 'verify', {});
    const { mutations } = await candidatesOf(planned, (await languageOf(name).loadMutator()).mutator);
    const shifted = mutations
      .filter(({ rule }) => rule === 'shift-constant')
      .map(({ start, end }) => text.slice(start, end));
    expect(shifted.sort()).toEqual(['0', '0', '1', '1', '5', '5']);
  });
});

describe('replay', () => {
  const models = [
    { spec: 'a.sm.json', driver: 'node driver.mjs 1' },
    { spec: 'b.sm.json', name: 'wrong', driver: 'node driver.mjs 7' },
    { spec: 'b.sm.json', name: 'lenient', driver: 'node driver.mjs 1', forbidden: true },
  ];

  test("runs each model's driver, in the project's folder", async () => {
    const folder = project({ models });
    const { exitCode, results } = await rsmJson(['replay', folder]);
    expect([exitCode, results.map(({ reason }) => reason)]).toEqual([
      1,
      ['verified', 'step-accepted', 'state-differs'],
    ]);
    expect(existsSync(join(folder, 'ran'))).toBe(true);
    expect((await rsm(['replay', folder, '--exclude', 'b.*'])).stdout).toMatch(
      /=== REPLAY PASS: 1 spec.*; 1 model with no driver$/,
    );
  });

  test('shows where a program parts from its model, in the terminal and in each report', async () => {
    const cwd = project({ models: [models[1]] });
    const formats = ['json', 'junit', 'sarif', 'markdown', 'html'];
    const reports = formats.flatMap((format) => ['--report', `${format}=out.${format}`]);
    const { exitCode, stdout } = await rsm(['replay', '.', ...reports], { cwd });
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/expected +n = 1\n +got +n = 7/)]);
    const [json, ...others] = formats.map((format) => readFileSync(join(cwd, `out.${format}`), 'utf8'));
    expect(JSON.parse(json).results[0].divergence.got).toEqual({ state: { n: 7 } });
    for (const text of others) expect(text).toContain('n = 7');
  });

  test('is an error where no model has a driver', async () => {
    expect(await rsmJson(['replay', project({})])).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('"driver"'),
    });
  });

  test('does not run the driver of a skipped model, and says so', async () => {
    const folder = project({ models: [{ ...models[0], skip: 'a draft' }] });
    expect(await rsmJson(['replay', folder])).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('left out'),
      skipped: [{ reason: 'a draft' }],
    });
    expect(existsSync(join(folder, 'ran'))).toBe(false);
  });

  test("is the only command that runs one, and no agent's tool does", async () => {
    const cwd = project({ models: models.slice(0, 1) });
    const spec = join(cwd, 'a.sm.json');
    expect([(await verify(spec)).verdict, (await sweep(cwd)).verdict, (await mutateAll(cwd)).verdict]).toEqual([
      'PASS',
      'PASS',
      'PASS',
    ]);
    await adopt(cwd);
    expect(await rsmJson(['replay', 'a.sm.json'], { cwd })).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('--driver'),
    });
    for (const name of ['check_spec', 'sweep', 'mutate_spec']) {
      const order = { name, json: JSON.stringify({ path: name === 'sweep' ? '.' : 'a.sm.json' }), over: 'http' };
      const { text } = await new Toolbox({ root: cwd, dataOnly: false }).call(order, {
        signal: new AbortController().signal,
        progress() {},
      });
      expect(JSON.parse(text).verdict).toBe('PASS');
    }
    expect([cwd, '.'].some((folder) => existsSync(join(folder, 'ran')))).toBe(false);
  });
});
