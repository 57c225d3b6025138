import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coveringRoutes } from '../../src/conform/cover.js';
import { Approaches } from '../../src/conform/routes.js';
import { StoredSystem } from '../../src/check/stored-system.js';
import { StateSpace } from '../../src/conform/state-space.js';
import { folderWith, rsmJson } from '../support/cli.js';
import { saved, SHOP } from './shop.js';

const graph = (...args) => rsmJson(['graph', SHOP, ...args]);

test('a graph has every state and edge', async () => {
  const found = await graph();
  expect(found).toMatchObject({
    schema: 1,
    exitCode: 0,
    complete: true,
    initial: [0],
    message: '5 states and 8 edges',
  });
  expect(found.edges[0]).toEqual({ from: 0, to: 1, action: 'hold', picks: { user: 'ann' } });
  expect(found.states[1]).toEqual({ holder: 'ann', sold: false, paid: { '#set': [] } });
});

test('--only merges the states that agree', async () => {
  const { states, edges } = await graph('--only', 'sold');
  expect(states).toEqual([{ sold: false }, { sold: true }]);
  expect(edges.filter(({ action }) => action === 'refund')).toEqual([{ from: 1, to: 0, action: 'refund', picks: {} }]);
  expect(await graph('--only', 'sould')).toMatchObject({
    exitCode: 2,
    advice: expect.stringContaining('It has: sold,'),
  });
});

test('a merged graph has a path that the model cannot take, if there is one', async () => {
  const merged = (only, transitions, ...args) => {
    const machine = { fields: ['at', 'key'], initial: { at: 'hall', key: false }, transitions };
    return rsmJson(['graph', 'a.sm.json', '--only', only, ...args], {
      cwd: folderWith({ 'a.sm.json': JSON.stringify(machine) }),
    });
  };
  const walk = { label: 'walk', when: { at: 'hall' }, set: { at: 'door' } };
  const take = { label: 'take', when: { at: 'door' }, set: { key: true } };
  const open = { label: 'open', when: { at: 'door', key: true }, set: { at: 'room' } };
  const found = await merged('at', [walk, take, open]);
  expect(found.merged).toMatchObject({ only: ['at'], hidden: ['key'], realStates: 4 });
  expect(found.merged.falsePath.map(({ action }) => action)).toEqual(['walk', 'open']);
  expect(found.edges.filter(({ partial }) => partial).map(({ action }) => action)).toEqual(['open']);
  expect((await merged('at', [walk, take])).merged.falsePath).toBeNull();
  expect(await merged('at,key', [walk, take, open])).not.toHaveProperty('merged');
  // The state with the key may have any step, for all that this graph knows.
  const cut = await merged('at', [walk, take, open], '--max-states', '2');
  expect([cut.merged.falsePath, cut.edges.some(({ partial }) => partial), cut.frontier]).toEqual([null, false, [1]]);
});

test('a limit leaves it incomplete, and only a declared bound is no gap', async () => {
  expect(await graph('--max-states', '2')).toMatchObject({ complete: false, exitCode: 3 });
  expect(await graph('--max-steps=1')).toMatchObject({
    complete: false,
    exitCode: 0,
    message: expect.stringContaining('bounded by'),
  });
});

test('a graph has no more states than --max-states, and marks those that lost a step', async () => {
  const whole = await graph();
  const { states, edges, frontier, message } = await graph('--max-states', '2', '--max-steps=3');
  expect([states, frontier]).toEqual([whole.states.slice(0, 2), [0, 1]]);
  expect(edges).toEqual([whole.edges[0]]);
  expect(message).toContain('cut at 2 states');
  expect(await graph('--max-states', '5')).toMatchObject({ complete: true, exitCode: 0 });
});

test('initial states count towards --max-states', async () => {
  const text = "module m { var n: int  action init = { nondet k = 1.to(9).oneOf()  n' = k }  action step = n' = n }";
  const found = await rsmJson(['graph', 'm.qnt', '--max-states', '2'], { cwd: folderWith({ 'm.qnt': text }) });
  expect(found).toMatchObject({ exitCode: 3, initial: [0, 1], frontier: [0, 1], states: { length: 2 } });
});

test("an instance's variables go by their own names", async () => {
  const text = `module ring { const N: int var n: int action init = n' = 0 action step = n' = (n + 1) % N }
    module model { import ring(N = 2).* }`;
  expect(Object.keys((await rsmJson(['graph', saved(text)])).states[0])).toEqual(['n']);
});

test('the traces cover every edge, Quint reads them, and they replace only their own kind', async () => {
  const cwd = folderWith();
  const {
    files: [first],
  } = await rsmJson(['traces', SHOP], { cwd });
  for (const name of ['shop.qnt.9.itf.json', 'mine.itf.json']) writeFileSync(join(cwd, dirname(first), name), '');
  const { files, exitCode } = await rsmJson(['traces', SHOP], { cwd });
  expect([exitCode, readdirSync(join(cwd, 'shop-traces'))]).toEqual([0, ['mine.itf.json', 'shop.qnt.1.itf.json']]);

  const itf = JSON.parse(readFileSync(join(cwd, files[0]), 'utf8'));
  expect(itf.vars).toEqual(['holder', 'sold', 'paid', 'mbt::actionTaken', 'mbt::nondetPicks']);
  expect(itf.states[0]).toMatchObject({ 'mbt::actionTaken': 'init', 'mbt::nondetPicks': { user: { tag: 'None' } } });
  expect(itf.states[1]).toMatchObject({
    'mbt::actionTaken': 'hold',
    'mbt::nondetPicks': { user: { tag: 'Some', value: 'ann' } },
  });
  const steps = itf.states
    .slice(1)
    .map((state, at) => [itf.states[at].holder, state['mbt::actionTaken'], state.holder].join());
  expect(new Set(steps).size).toBe(8);
  const { ofItf } = createRequire(import.meta.url)('@informalsystems/quint/dist/src/itf.js');
  expect(ofItf(itf)).toHaveLength(itf.states.length);
});

const modelOf = (size, pairs, initial = [0]) =>
  new StateSpace(
    new StoredSystem({
      states: Array.from({ length: size }, () => ({})),
      initial,
      edges: pairs.map(([from, to], at) => ({ from, to, action: `a${at % 3}`, picks: {} })),
      frontier: [],
    }),
  );

test('in any graph, the routes are paths from initial states, and take every edge that can be reached', () => {
  const state = fc.nat(11);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(state, state), { maxLength: 60 }),
      fc.uniqueArray(state, { minLength: 1 }),
      (pairs, initial) => {
        const model = modelOf(12, pairs, initial);
        const routes = [...coveringRoutes(model)];
        for (const { start, edges } of routes) {
          expect(model.initial).toContain(start);
          expect(edges.map(({ from }) => from)).toEqual([start, ...edges.map(({ to }) => to)].slice(0, -1));
        }
        const reached = new Approaches(model).order;
        expect(new Set(routes.flatMap(({ edges }) => edges))).toEqual(
          new Set(reached.flatMap((each) => model.edgesFrom(each))),
        );
      },
    ),
    { seed: 20261226 },
  );
});

test('the routes through a grid are near the fewest possible', () => {
  const pairs = Array.from({ length: 100 }, (_, at) => [at % 10 < 9 && [at, at + 1], at < 90 && [at, at + 10]]).flat();
  // Each path crosses the widest diagonal once, and 18 edges lead over it.
  expect([...coveringRoutes(modelOf(100, pairs.filter(Boolean)))].length).toBeLessThanOrEqual(20);
});
