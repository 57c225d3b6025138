import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFairLoop } from '../../../../engines/core/search/fair-loop.js';

const NODES = 5;
const node = fc.nat(NODES - 1);
const mask = (bits) => fc.nat(2 ** bits - 1);
const has = (bits) => (index) => ((bits >> index) & 1) === 1;

const problems = fc.record({
  edges: fc.array(fc.tuple(node, node), { minLength: 3, maxLength: 9 }).map((all) => all.sort(([a], [b]) => a - b)),
  initial: fc.uniqueArray(node, { minLength: 1, maxLength: 2 }),
  allowed: fc.oneof(mask(NODES), fc.constant(-1)),
  conditions: fc.array(fc.record({ strong: fc.boolean(), enabled: mask(NODES), taken: mask(9) }), { maxLength: 3 }),
});

function reached(edges, starts) {
  const nodes = new Set(starts);
  for (const each of nodes) for (const [from, to] of edges) if (from === each) nodes.add(to);
  return nodes;
}

/** Whether a behaviour can take just these edges for ever, straight from the definitions. */
function isFairLoop({ edges, initial, allowed, conditions }, chosen) {
  const used = chosen.map((index) => edges[index]);
  const nodes = [...new Set(used.flat())];
  return (
    reached(edges, initial).has(nodes[0]) &&
    nodes.every((each) => has(allowed)(each) && reached(used, [each]).size === nodes.length) &&
    conditions.every(
      ({ strong, enabled, taken }) => chosen.some(has(taken)) || !nodes[strong ? 'some' : 'every'](has(enabled)),
    )
  );
}

test('a fair loop is found exactly where trying every set of edges finds one', () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(problems, (problem) => {
      const { edges, initial, allowed, conditions } = problem;
      const offsets = Array.from({ length: NODES + 1 }, (_, at) => edges.filter(([from]) => from < at).length);
      const lasso = findFairLoop(
        { offsets, targets: edges.map(([, to]) => to), initial },
        conditions.map(({ strong, enabled, taken }) => ({ strong, enabled: has(enabled), taken: has(taken) })),
        has(allowed),
      );
      const subsets = Array.from({ length: 2 ** edges.length }, (_, bits) => [...edges.keys()].filter(has(bits)));
      expect(lasso !== undefined).toBe(subsets.some((chosen) => isFairLoop(problem, chosen)));
      outcomes.add(lasso !== undefined);
      if (!lasso) return;

      const walk = (start, path) => path.reduce((at, edge) => (edges[edge][0] === at ? edges[edge][1] : NaN), start);
      expect(initial).toContain(lasso.stem.start);
      expect([walk(lasso.stem.start, lasso.stem.edges), walk(lasso.stem.end, lasso.loop)]).toEqual([
        lasso.stem.end,
        lasso.stem.end,
      ]);
      expect(isFairLoop(problem, lasso.loop)).toBe(true);
    }),
    { seed: 7, numRuns: 2000 },
  );
  expect(outcomes.size).toBe(2);
});

test('a loop of a million nodes needs no deep stack', () => {
  const size = 1_000_000;
  const offsets = Int32Array.from({ length: size + 1 }, (_, at) => at);
  const graph = { offsets, targets: offsets.map((at) => (at + 1) % size), initial: [0] };
  expect(findFairLoop(graph, []).loop).toHaveLength(size);
});
