/** Plans on graphs that are made here. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StoredSystem } from '../../src/check/stored-system.js';
import { coveringRoutes } from '../../src/conform/cover.js';
import { planShard } from '../../src/conform/shard.js';
import { StateSpace } from '../../src/conform/state-space.js';
import { RESET_COST, Tour } from '../../src/conform/tour.js';

const SEED = { seed: 20270101, numRuns: 200 };

const modelOf = (size, pairs, initial = [0]) =>
  new StateSpace(
    new StoredSystem({
      states: Array.from({ length: size }, (_, at) => ({ at: String(at) })),
      initial,
      edges: pairs.map(([from, to, action = 'a']) => ({ from, to, action, picks: {} })),
      frontier: [],
    }),
  );

const state = fc.nat(13);
const pairs = fc.array(fc.tuple(state, state, fc.constantFrom('a', 'b')), { maxLength: 45, size: 'max' });
const starts = fc.uniqueArray(state, { minLength: 1, maxLength: 3 });

function expectPaths(model, routes) {
  for (const { start, edges } of routes) {
    expect(model.initial).toContain(start);
    expect(edges.map(({ from }) => from)).toEqual([start, ...edges.map(({ to }) => to)].slice(0, -1));
  }
}

function expectCover(model, routes) {
  expectPaths(model, routes);
  expect(new Set(routes.flatMap(({ edges }) => edges)).size).toBe(model.edges.length);
  expect(new Set(routes.map(({ start }) => start)).size).toBe(model.initial.length);
}

/** A flow is the cheapest just if no cycle of changes to it saves anything, which Bellman and Ford's method finds. */
function canBeCheaper(model, routes) {
  const depot = model.states.length;
  const arcs = [];
  const add = (from, to, cost, spare) => arcs.push([from, to, cost], ...(spare > 0 ? [[to, from, -cost]] : []));
  const steps = routes.flatMap(({ edges }) => edges);
  for (const edge of model.edges) add(edge.from, edge.to, 1, steps.filter((each) => each === edge).length - 1);
  for (const at of model.initial) add(depot, at, RESET_COST, routes.filter(({ start }) => start === at).length - 1);
  for (const at of model.states)
    add(at, depot, 0, routes.filter(({ start, edges }) => (edges.at(-1)?.to ?? start) === at).length);
  const distance = Array(depot + 1).fill(0);
  const relax = () =>
    arcs.filter(
      ([from, to, cost]) => distance[from] + cost < distance[to] && ((distance[to] = distance[from] + cost), true),
    );
  for (let round = 0; round <= depot; round++) relax();
  return relax().length > 0;
}

test('a tour takes every edge, and no other set of paths does so for less', () =>
  fc.assert(
    fc.property(pairs, starts, (edges, initial) => {
      const model = modelOf(14, edges, initial);
      const tour = new Tour(model);
      const routes = [...tour.routes()];
      expectCover(model, routes);
      expect([tour.isCheapest, canBeCheaper(model, routes)]).toEqual([true, false]);
      expect([tour.steps, tour.resets]).toEqual([routes.flatMap((route) => route.edges).length, routes.length]);
      // The check can fail.
      expect(canBeCheaper(model, [...routes, routes[0]])).toBe(true);
    }),
    SEED,
  ));

test('it still takes every edge, wherever its budget runs out', () =>
  fc.assert(
    fc.property(pairs, starts, fc.nat(700), (edges, initial, budget) => {
      const model = modelOf(14, edges, initial);
      expectCover(model, [...new Tour(model, budget).routes()]);
    }),
    SEED,
  ));

test('a model that can always come back needs one reset, and its saved traces are short all the same', () => {
  const ring = Array.from({ length: 30 }, (_, at) => Array.from({ length: 9 }, (_, by) => [at, (at + by + 1) % 30]));
  const model = modelOf(30, ring.flat());
  expect(new Tour(model)).toMatchObject({ steps: 270, resets: 1 });
  const traces = [...coveringRoutes(model)];
  expectCover(model, traces);
  expect(traces.map(({ edges }) => edges.length <= 100)).toEqual([true, true, true]);
});

test('each edge and state is in one shard, which leads there, in whatever order each machine lists the graph', () =>
  fc.assert(
    fc.property(pairs, starts, fc.integer({ min: 1, max: 6 }), (edges, initial, count) => {
      const models = [modelOf(14, edges, initial), modelOf(14, edges.toReversed(), initial.toReversed())];
      const [owned, digests] = [[], new Set()];
      for (let index = 1; index <= count; index++) {
        const model = models[index % 2];
        const plan = planShard(model, { index, count }, { probes: model.labels });
        const routes = [...plan.routes];
        expectPaths(model, routes);
        const steps = routes.flatMap((route) => route.edges);
        const visited = [...routes.map(({ start }) => start), ...steps.map(({ to }) => to)];
        expect([...plan.edges].filter((edge) => !steps.includes(edge))).toEqual([]);
        expect([...plan.states].filter((each) => !visited.includes(each))).toEqual([]);
        const name = (each) => model.valuesIn(each).at;
        owned.push(...[...plan.states].map(name), ...[...plan.edges].map((e) => name(e.from) + e.action + name(e.to)));
        digests.add(plan.digest);
      }
      const size = models[0].states.length + models[0].edges.length;
      expect([owned.length, new Set(owned).size, digests.size]).toEqual([size, size, 1]);
    }),
    SEED,
  ));
