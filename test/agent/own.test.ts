import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/agent.js';
import { folderWith } from '../support/cli.js';

const ring = (imports = '') => `// CHECK-ARGS: --invariant=safe
module ring { ${imports}
  pure val N = 3
  var n: int
  action init = n' = 0
  action step = n' = if (n < N) n + 1 else 0
  val safe = n <= 3
}`;
const OUTSIDE = { verdict: 'ERROR', message: expect.stringContaining('outside the root folder') };

test("a data-only server checks a project's Quint models on the built-in engine", async () => {
  const model = { spec: 'ring.qnt', engine: 'builtin' };
  const models = [
    { ...model, name: 'small' },
    { ...model, name: 'big', const: { N: 5 }, expect: 'VIOLATION' },
  ];
  const cwd = folderWith({ 'root/ring.qnt': ring(), 'root/rsm.json': JSON.stringify({ models }), 'rsm.json': '{' });
  const { call } = await connect('http', ['--root', 'root', '--data-only'], { cwd });
  const path = 'ring.qnt';
  expect((await call('sweep', { path: '.' })).message).toBe('2 specs: 2 as expected');
  expect(await call('check_spec', { path, model: 'small', constants: { N: 4 } })).toMatchObject({
    verdict: 'VIOLATION',
    constants: { N: '4' },
  });
  expect((await call('check_spec', { path, model: 'small', engine: 'quint' })).message).toContain('takes only data');
});

test('no import, constant or project leads outside the root', async () => {
  const cwd = folderWith({
    'out/lib.qnt': 'module lib { pure val M = 1 }',
    'root/up.qnt': ring('import lib.* from "../out/lib"'),
    'root/linked.qnt': ring('import lib.* from "./link/lib"'),
    'root/second.qnt': ring('import ring.N from "./up"'),
    'root/ring.qnt': ring(),
    'root/project/ring.qnt': ring(),
    'root/project/rsm.json': '{"lib": ["../../out"]}',
  });
  symlinkSync('../out', join(cwd, 'root/link'));
  const { call } = await connect('stdio', ['--root', 'root', '--data-only'], { cwd });
  const subjects = [
    ...['up.qnt', 'linked.qnt', 'second.qnt', 'project/ring.qnt'].map((path) => ({ path })),
    { path: 'ring.qnt', constants: { N: '3) import lib.* from "../out/lib" pure val z = (1' } },
  ];
  for (const tool of ['check_spec', 'mutate_spec'])
    for (const subject of subjects) expect(await call(tool, { ...subject, engine: 'builtin' })).toMatchObject(OUTSIDE);
  for (const subject of subjects)
    expect(await call('reach_state', { ...subject, expression: 'true' })).toMatchObject(OUTSIDE);

  const source = ring(`import lib.* from "${'../'.repeat(20)}${cwd}/out/lib"`);
  expect(await call('check_spec', { language: 'quint', source, engine: 'builtin' })).toMatchObject({
    ...OUTSIDE,
    advice: expect.stringMatching(/^Inline source can import no file/),
  });
});

test('an argument in the wrong place is refused, with the right one', async () => {
  const { call } = await connect('stdio');
  const mistakes = [
    [{ path: 'A.tla', config: 'INIT Init' }, '"-config"'],
    [{ language: 'quint', source: ring(), model: 'big' }, 'model goes with a path'],
    [{ path: 'a.qnt', args: ['--const', 'N=2'] }, 'use the argument constants'],
    [{ path: 'a.qnt', args: ['--timeout=5m'] }, 'use the argument timeout_sec'],
    [{ path: 'a.qnt', constants: { N: true } }, 'constants.N: expected a string or a whole number'],
  ];
  for (const [given, message] of mistakes)
    expect(await call('check_spec', given)).toMatchObject({
      reason: 'bad-usage',
      message: expect.stringContaining(message),
    });
});

test('a simulation takes its limits and its seed, and shortens its trace', async () => {
  const { call } = await connect('stdio');
  const source = "module up {\n var x: int\n action init = x' = 0\n action step = x' = x + 1\n}";
  const limits = { max_samples: 2, max_steps: 30, seed: 7, max_trace_states: 4, full: true };
  expect(await call('simulate_spec', { language: 'quint', source, ...limits })).toMatchObject({
    verdict: 'UNPROVEN',
    seed: '7',
    simulation: { samples: 2, actions: [{ name: 'step', steps: 60 }] },
    trace: { omitted: { count: 27 } },
  });
});
