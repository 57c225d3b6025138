import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boundedTrace, shortenedTrace, stepsIn } from '../../engines/kit/trace.js';
import { folderWith, rsm } from '../support/cli.js';

const STEPS = 3_000_000;
const FORMATS = ['json', 'junit', 'sarif', 'markdown', 'itf', 'html'];
const SPECS = {
  'count.sm.json': JSON.stringify({
    fields: ['n'],
    initial: { n: 0 },
    int_bound: STEPS,
    transitions: [{ label: 'tick', set: { n: { incr: 1 } } }],
    invariants: { small: { forbid: { n: STEPS } } },
  }),
  'count.qnt': `// CHECK-ARGS: --invariant=small
module count {
  var n: int
  action init = n' = 0
  action tick = n' = n + 1
  action step = any { tick }
  val small = n < ${STEPS}
}`,
};

test.for([
  ['count.sm.json', []],
  ['count.qnt', ['--engine', 'builtin', '--heap', '500m']],
])('three million steps of %s fit a small heap, and every report states the cut', async ([spec, args]) => {
  const cwd = folderWith(SPECS);
  const requests = FORMATS.flatMap((format) => ['--report', `${format}=${format}`]);
  const env = { NODE_OPTIONS: '--max-old-space-size=500' };
  const { exitCode, stdout } = await rsm(['verify', spec, ...args, ...requests], { cwd, env });
  const [json, junit, sarif, markdown, itf, html] = FORMATS.map((format) => readFileSync(join(cwd, format), 'utf8'));

  expect(exitCode).toBe(1);
  const { trace } = JSON.parse(json);
  expect(trace.omitted).toEqual({ from: 500, count: STEPS + 1 - 1000 });
  expect([499, 500, 999].map((place) => Number(trace.states[place].values.n['#bigint']))).toEqual([
    499,
    STEPS - 499,
    STEPS,
  ]);
  expect(JSON.parse(itf)).toMatchObject({
    '#meta': { omitted: JSON.stringify(trace.omitted) },
    states: { 999: { '#meta': { index: STEPS } } },
  });
  for (const text of [stdout, junit, sarif, markdown.replaceAll('#44;', ','), html]) {
    expect(text).toMatch(/Counterexample, 3,000,000 steps[^]*2,999,\d{3} steps left out/);
    expect(text).not.toContain('has every step');
  }
  expect(stdout).toMatch(/\n {2}3000000 {2}tick\n +n: 2999999 → 3000000\n/);
});

test('a trace is cut by its length and its width, and asks for no state that it leaves out', () => {
  const asked = [];
  const stateAt = (index) => (asked.push(index), { action: null, values: {} });
  const wide = boundedTrace(5000, 100, stateAt);
  expect([asked.length, stepsIn(wide)]).toEqual([1000, 4999]);
  expect(boundedTrace(5000, 3, stateAt).omitted).toBeUndefined();
  expect(boundedTrace(1000, 1e6, stateAt).omitted).toBeUndefined();
});

test('a trace that is cut again has one gap', () => {
  const long = boundedTrace(1e6, 1, (index) => ({ action: String(index), values: {} }));
  const { states, omitted } = shortenedTrace(long, 5);
  expect(states.map(({ action }) => Number(action))).toEqual([0, 1, 999_997, 999_998, 999_999]);
  expect(omitted).toEqual({ from: 2, count: 1e6 - 5 });
});
