import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeTraces } from '../../src/conform/traces.js';
import { formatItf, reach, replay, verify } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { COIN, LIGHT_FILES, saved, shop, SHOP, story } from './shop.js';

const savedPath = (result) => saved(formatItf(result), 'bug.itf.json');
const stuck = () => shop({ refund: (due, { paid }) => due && { ...due, paid } });
const lax = () => shop({ pay: (due, { sold }) => due || (sold && {}) });

test.for([
  ['state-differs', stuck],
  ['step-accepted', lax],
  ['driver-failed', () => shop({ refund: () => JSON.parse('{') })],
  ['state-differs', () => ({ ...shop(), reset: () => ({ state: { sold: true } }) })],
])('a path to %s fails again, until the program is mended', async ([reason, broken]) => {
  const found = await replay(SHOP, broken(), { forbidden: true });
  const path = savedPath(found);
  const { message, trace, mismatch } = found;
  expect(await replay(SHOP, broken(), { path })).toMatchObject({ reason, message, trace, mismatch });
  expect(await replay(SHOP, shop(), { path })).toMatchObject({
    verdict: 'PASS',
    method: 'bounded',
    path,
    requests: { steps: story(found).length, resets: 1 },
  });
});

test('a driver that reports nothing does not pass one', async () => {
  const path = savedPath(await replay(SHOP, stuck()));
  const silent = () => ({ state: {} });
  expect((await replay(SHOP, { reset: silent, step: silent }, { path })).message).toContain('reports no variable');
});

test('a path that the model no longer has is an ERROR, and the program is not asked', async () => {
  const [text, forbidden] = [await replay(SHOP, stuck()), await replay(SHOP, lax(), { forbidden: true })].map(
    formatItf,
  );
  const lenient = saved(readFileSync(SHOP, 'utf8').replace('holder == user, not(sold)', 'holder == user'));
  for (const [itf, says, spec = SHOP] of [
    [text.replace('"action": "pay"', '"action": "expire"'), 'step 2, expire, is not possible there'],
    [text.replace('"sold": true', '"sold": false'), 'step 2, pay, is not possible there'],
    [text.replace('"holder": "none"', '"holder": "ann"'), 'does not start in an initial state'],
    [text.replace('"action": "pay"', '"action": "pey"'), 'step 2: the model has no action "pey"'],
    [text.replaceAll('"sold"', '"gone"'), 'no variable "gone"'],
    [forbidden, 'step 3, pay, was forbidden, and is now allowed', lenient],
    [formatItf(await replay(SHOP, shop())), 'has no states'],
    ['{"#meta":', 'not one JSON object'],
    ['{"#meta": {}, "states": 7}', 'no list of "states"'],
    ['module shop {}', 'is not an ITF trace'],
  ]) {
    const result = await replay(spec, shop(), { path: saved(itf, 'bug.itf.json') });
    expect(result).toMatchObject({
      reason: 'bad-input',
      message: expect.stringContaining(says),
      requests: { resets: 0 },
    });
  }
});

test('it may come from traces or reach, and have a byte order mark and CRLF', async () => {
  const { files } = await writeTraces(SHOP, folderWith(), {});
  const way = formatItf(await reach(SHOP, 'sold', { engine: 'builtin' }));
  for (const path of [files[0], saved(`\uFEFF${way.replaceAll('\n', '\r\n')}`, 'way.json')]) {
    expect((await replay(SHOP, shop(), { path })).verdict).toBe('PASS');
    expect((await replay(SHOP, shop({ pay: () => false }), { path })).reason).toBe('step-refused');
  }
});

test('a model without end needs no graph, and an empty map keeps its form', async () => {
  const model = saved(`module m { var total: int var seen: int -> bool
    action init = all { total' = 0, seen' = Map() }
    action deposit(amount) = all { total' = total + amount, seen' = seen }
    action note = all { total' = total, seen' = seen.put(total, true) }
    action step = any { note, nondet amount = Nat.oneOf() deposit(amount) } }`);
  const state = (total, amount) => ({
    '#meta': amount && { action: 'deposit', picks: { amount: { '#bigint': String(amount) } } },
    total: { '#bigint': String(total) },
    seen: { '#map': [] },
  });
  const path = saved(JSON.stringify({ states: [state(0), state(1e9, 1e9), state(1e9 + 5, 5)] }), 'bug.json');
  const [starts, bank] = [
    [],
    (fee, total = 0) => ({
      reset: (given) => (starts.push(given), { state: given }),
      step: (_, { amount }) => ({ state: { total: (total += amount - (total > 0 ? fee : 0)) } }),
    }),
  ];
  expect((await replay(model, bank(0), { path })).verdict).toBe('PASS');
  expect(story(await replay(model, bank(1), { path }))).toHaveLength(2);
  expect(starts[0]).toEqual({ total: 0, seen: [] });
});

test('the program gets more tries at an outcome that the path lies behind', async () => {
  const coin = (toss, shown = true) => {
    let side;
    return {
      reset: (state) => ({ state }),
      step: (action) => ({ state: action === 'toss' ? { side: (side = toss()), shown: false } : { side, shown } }),
    };
  };
  const path = savedPath(
    await replay(
      COIN,
      coin(() => 'tails', false),
    ),
  );
  let tosses = 0;
  const seldom = coin(() => (++tosses % 5 ? 'heads' : 'tails'));
  expect(await replay(COIN, seldom, { path })).toMatchObject({ verdict: 'PASS', requests: { resets: 5 } });
  expect(
    await replay(
      COIN,
      coin(() => 'heads'),
      { path },
    ),
  ).toMatchObject({ exitCode: 3, reason: 'edges-untried' });
});

test('on the command line, a report saves it, and never replaces it', async () => {
  const cwd = folderWith(LIGHT_FILES);
  const args = (on, ...more) => [
    'replay',
    'light.sm.json',
    '--driver',
    `'${process.execPath}' driver.cjs ${on}`,
    ...more,
  ];
  expect((await rsm(args('never', '--report', 'itf=bug.json'), { cwd })).exitCode).toBe(1);
  const text = readFileSync(join(cwd, 'bug.json'), 'utf8');
  expect((await rsmJson(args('never', '--path', 'bug.json'), { cwd })).reason).toBe('state-differs');
  expect((await rsmJson(args('step', '--path', 'bug.json'), { cwd })).verdict).toBe('PASS');
  expect((await rsmJson(args('step', '--path', 'bug.json', '--report', 'itf=bug.json'), { cwd })).exitCode).toBe(2);
  expect(readFileSync(join(cwd, 'bug.json'), 'utf8')).toBe(text);
});

test('a counterexample is a path, by the names of any checker, and with the step that closes its loop', async () => {
  const model = saved(`module m { var n: int action init = n' = 0
    action up(by) = all { n == 0, n' = by } action retry = all { n == 1, n' = 0 }
    action step = any { up(1), retry } temporal done = weakFair(step, n) implies eventually(n == 2) }`);
  const lasso = await verify(model, { engine: 'builtin', args: ['--temporal=done'] });
  const [start, up] = lasso.trace.states;
  const { action, picks, values } = up;
  for (const step of [up, { action: 'up(1)', picks, values }, { action: 'step', call: { action, picks }, values }]) {
    const asked = [];
    const driver = { reset: (state) => ({ state }), step: (name) => ({ state: { n: asked.push(name) % 2 } }) };
    const path = savedPath({ ...lasso, trace: { ...lasso.trace, states: [start, step] } });
    expect([(await replay(model, driver, { path })).verdict, asked]).toEqual(['PASS', ['up', 'retry']]);
  }
});
