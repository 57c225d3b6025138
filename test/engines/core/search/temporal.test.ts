import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBehaviour, junction, not, test as atom } from '../../../../engines/core/search/temporal.js';

const NODES = 3;
const LONGEST = 6;
const has = (bits, index) => ((bits >> index) & 1) === 1;
const node = fc.nat(NODES - 1);

const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 3, depthSize: 'max' },
    fc.tuple(fc.constantFrom('nodes', 'edges'), fc.nat(63)),
    fc.tuple(fc.constantFrom('weak', 'strong'), fc.nat(7), fc.nat(63)),
    fc.tuple(fc.constantFrom('not', 'always', 'eventually'), tie('formula')),
    fc.tuple(fc.constantFrom('not', 'always', 'eventually'), tie('formula')),
    fc.tuple(fc.constantFrom('and', 'and', 'or'), tie('formula'), tie('formula')),
  ),
}));

/** How "leads to" and "eventually" are broken under fairness, which the search has short cuts for. */
const condition = fc.tuple(fc.constantFrom('nodes', 'edges'), fc.nat(63));
const unanswered = fc
  .tuple(fc.tuple(fc.constantFrom('weak', 'strong'), fc.nat(7), fc.nat(63)), condition, condition, fc.boolean())
  .map(([fairness, first, lasting, isLater]) => {
    const body = ['and', first, ['always', lasting]];
    return ['and', fairness, isLater ? ['eventually', body] : body];
  });

function built([op, a, b]) {
  if (op === 'nodes' || op === 'edges') return atom((at, edge) => has(a, op === 'nodes' ? at : edge));
  if (op === 'and' || op === 'or') return junction(op, [built(a), built(b)]);
  if (op === 'not') return not(built(a));
  if (op === 'always' || op === 'eventually') return { op, part: built(a) };
  return {
    op: 'fair',
    fairness: { strong: op === 'strong', enabled: (at) => has(a, at), taken: (edge) => has(b, edge) },
  };
}

/** Straight from the definitions. `steps` are pairs of a node and an edge, and those from `loop` on repeat. */
function holds([op, a, b], steps, loop, at = 0) {
  const ahead = [...steps.keys()].slice(Math.min(at, loop));
  const part = (each, place = at) => holds(each, steps, loop, place);
  const often = steps.slice(loop);
  if (op === 'nodes' || op === 'edges') return has(a, steps[at][op === 'nodes' ? 0 : 1]);
  if (op === 'not') return !part(a);
  if (op === 'and' || op === 'or') return op === 'and' ? part(a) && part(b) : part(a) || part(b);
  if (op === 'always' || op === 'eventually')
    return ahead[op === 'always' ? 'every' : 'some']((place) => part(a, place));
  return often.some(([, edge]) => has(b, edge)) || !often[op === 'strong' ? 'some' : 'every'](([from]) => has(a, from));
}

function* lassos(edges, steps = [], at = 0) {
  for (const [loop, [from]] of steps.entries()) if (from === at) yield [steps, loop];
  if (steps.length === LONGEST) return;
  for (const [edge, [from, to]] of edges.entries()) if (from === at) yield* lassos(edges, [...steps, [at, edge]], to);
}

test('a behaviour that is found satisfies the formula, and no short one does where none is found', () => {
  const outcomes = new Set();
  const graphs = fc.uniqueArray(fc.tuple(node, node), { minLength: 3, maxLength: 6, selector: String });
  fc.assert(
    fc.property(graphs, fc.oneof(formula, formula, unanswered), (edges, tree) => {
      edges.sort(([a], [b]) => a - b);
      const offsets = Array.from({ length: NODES + 1 }, (_, at) => edges.filter(([from]) => from < at).length);
      const found = findBehaviour({ offsets, targets: edges.map(([, to]) => to), initial: [0] }, built(tree));
      outcomes.add(Boolean(found));
      if (!found) return ![...lassos(edges)].some((lasso) => holds(tree, ...lasso));
      const steps = [...found.stem.edges, ...found.loop].map((edge) => [edges[edge][0], edge]);
      return holds(tree, steps, found.stem.edges.length);
    }),
    { seed: 11, numRuns: 2000 },
  );
  expect(outcomes.size).toBe(2);
});

test('what starts a violation of "leads to" may lie far from the loop that ends it', () => {
  const line = { offsets: [0, 1, 2, 3, 4], targets: [1, 2, 3, 3], initial: [0] };
  const found = findBehaviour(line, built(['eventually', ['and', ['nodes', 0b0001], ['always', ['nodes', 0b1111]]]]));
  expect(found?.stem.end).toBe(3);
});

test('many demands for fairness, each under a condition that the start decides, make one case', () => {
  const graph = { offsets: [0, 2, 3], targets: [0, 1, 1], initial: [0] };
  const [moves, staysAtStart] = [built(['weak', 0b01, 0b010]), built(['always', ['nodes', 0b01]])];
  const unless = (excuse) => Array.from({ length: 60 }, () => junction('or', [built(['nodes', excuse]), moves]));
  expect(findBehaviour(graph, junction('and', [...unless(0b00), ...unless(0b11), staysAtStart]))).toBeUndefined();
  expect(findBehaviour(graph, junction('and', [...unless(0b01), staysAtStart]))).toBeDefined();
});
