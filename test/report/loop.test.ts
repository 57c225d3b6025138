/** The step that closes a loop, from each checker to each report. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { readTlcText } from '../../engines/checkers/apalache/tlc-backend.js';
import { traceOf as fizzTrace } from '../../engines/checkers/fizzbee/trace.js';
import { traceOf as itfTrace } from '../../engines/checkers/quint/trace.js';
import { namedFrom } from '../../engines/checkers/tlc/calls.js';
import { shortenedTrace } from '../../engines/kit/trace.js';
import { formatResult } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { onRealEngine } from '../support/engines.js';

const int = (value) => ({ '#bigint': String(value) });
const RETRY = { action: 'Retry', picks: { k: int(2) } };
const FILES = {
  'Up.tla': `---- MODULE Up ----
EXTENDS Naturals
VARIABLE n
Up == n < 3 /\\ n' = n + 1
Retry(k) == n = 3 /\\ n' = k
Next == Up \\/ \\E k \\in {n - 1} : Retry(k)
Spec == n = 0 /\\ [][Next]_n /\\ WF_n(Next)
Done == <>(n = 7)
====`,
  'Up.cfg': 'SPECIFICATION Spec\nPROPERTY Done\n',
  'up.qnt': `// VERIFY-ARGS: --temporal=Done
module up { var n: int action init = n' = 0
  action Up = all { n < 3, n' = n + 1 }
  action Retry(k) = all { n == 3, n' = k }
  action step = any { Up, Retry(2) }
  temporal Done = weakFair(step, n) implies eventually(n == 7)
  temporal Unfair = eventually(n == 7) }`,
  'up.fizz': `action Init:
    n = 0
atomic fair action Up:
    require n < 3
    n += 1
atomic fair action Retry:
    require n == 3
    k = oneof [2]
    n = k
always eventually assertion Done:
    return n == 7
`,
};

test.for([
  ['builtin', 'Up.tla'],
  ['builtin', 'up.qnt'],
  ['tlc', 'Up.tla'],
  ['fizzbee', 'up.fizz'],
])('%s names it in %s', async ([engine, spec], context) => {
  const result = await onRealEngine(context, ['verify', join(folderWith(FILES), spec), '--engine', engine], {});
  const { loop, loopStep, states } = result.trace;
  expect([loop, states.length, loopStep.call ?? loopStep]).toEqual([2, 4, RETRY]);
  expect(formatResult(result)).toContain('↺  Retry(k: 2), back to state 2, and round again for ever\n');
});

test('every report has it, also from the cache', async () => {
  const cwd = folderWith(FILES);
  const env = { RSM_CACHE_DIR: folderWith() };
  const args = ['verify', 'Up.tla', '--engine', 'builtin'];
  await rsm(args, { cwd, env });
  const formats = ['json', 'itf', 'markdown', 'junit', 'sarif', 'html'];
  await rsm([...args, ...formats.flatMap((format) => ['--report', `${format}=out.${format}`])], { cwd, env });
  const [json, itf, markdown, ...others] = formats.map((format) => readFileSync(join(cwd, `out.${format}`), 'utf8'));
  expect(JSON.parse(json)).toMatchObject({ schema: 1, cached: true, trace: { loop: 2, loopStep: RETRY } });
  expect(JSON.parse(itf).states.map((state) => state['#meta'].loopStep)).toEqual([
    undefined,
    undefined,
    undefined,
    expect.toSatisfy((note) => isDeepStrictEqual(JSON.parse(note), RETRY)),
  ]);
  expect(markdown).toMatch(/S3 --> S2 : Retry.*back to state 2.*\n +note right of S3 : the loop breaks Done\n/);
  for (const text of others) expect(text).toContain('Retry(k: 2), back to state 2');
});

test('a behaviour that stands still has none, and an older or a shortened trace still reads', async () => {
  const check = (temporal) =>
    rsmJson(['verify', 'up.qnt', '--engine', 'builtin', '--temporal', temporal], { cwd: folderWith(FILES) });
  const [still, round] = [await check('Unfair'), await check('Done')];
  expect(still.trace).not.toHaveProperty('loopStep');
  expect(formatResult(still)).toContain('↺  stays in state 0 for ever');
  const told = (trace) => formatResult({ ...round, trace });
  expect(told({ ...round.trace, loopStep: undefined })).toContain('↺  back to state 2, and');
  expect(told(shortenedTrace(round.trace, 2))).toContain('↺  Retry(k: 2), back to state 2, and');
});

test("Quint's checkers give it as they give any step", () => {
  const states = [0, 1, 0].map((n, at) => ({ n, __InLoop: at > 0 }));
  expect(itfTrace({ states }, 'step')).toMatchObject({ states: { length: 2 }, loop: 0, loopStep: { action: 'step' } });
  const log = (label) =>
    `State 1: <Initial predicate>\nn = 0\n\nState 2: <up line 1, col 1 to line 1, col 2 of module m>\nn = 1\n\n` +
    `Back to state 1: <${label} line 2, col 1 to line 2, col 2 of module m>\n`;
  const steps = ['retry', 'q_step'].map((label) => readTlcText(log(label), 'step').counterexample.trace.loopStep);
  expect(steps).toEqual([{ action: 'retry' }, { action: 'step' }]);
});

test('where TLC calls it Next, the graph gives its name', () => {
  const states = [{ n: int(0) }, { n: int(1) }];
  const trace = { states: states.map((values, at) => ({ action: at ? 'Up' : null, values })), loop: 0 };
  const named = namedFrom(
    { states, edges: [{ from: 1, to: 0, ...RETRY }] },
    { ...trace, loopStep: { action: 'Next' } },
  );
  expect(named).toEqual({ ...trace, loopStep: { ...RETRY, action: 'Next', call: RETRY } });
});

test("FizzBee's crash says who crashed", () => {
  const thread = (id) => ({ id, stack: [{ name: 'Till.Sell', pc: String(id) }] });
  const link = (Name, ...ids) => ({ Name, Node: { name: 'yield', threads: ids.map(thread) } });
  const path = [link('Init'), link('Till#0.Sell', 1), link('Till#1.Sell', 1, 2), link('Audit', 1, 2, 3)];
  const crashes = [link('crash', 1, 2), link('crash', 2), link('crash-role Till#1')];
  const { states } = fizzTrace([...path, ...crashes], undefined);
  expect(states.slice(path.length).map(({ call }) => call)).toEqual([
    { action: 'crash', picks: { during: 'Audit' } },
    { action: 'crash', picks: { self: 'Till#0', during: 'Sell' } },
    { action: 'crash', picks: { self: 'Till#1' } },
  ]);
});
