/** The subset construction, held against a listing of every short behaviour of small random graphs. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runMissingFrom } from '../../src/diff/inclusion.js';
import { projectionsOf } from '../../src/diff/projection.js';

const SIZE = 5;
const LONGEST = 7;
const LIMITS = { maxPairs: 1e6, proceed: async () => true };
const RUNS = { seed: 26, numRuns: 1500 };

const node = fc.nat(SIZE - 1);
const graphs = fc
  .record({
    seen: fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: SIZE, maxLength: SIZE }),
    initial: fc.uniqueArray(node, { minLength: 1, maxLength: 2 }),
    steps: fc.array(fc.tuple(node, node), { minLength: 5, maxLength: 12 }),
  })
  .map(({ seen, initial, steps }) => ({
    states: seen.map((each, hidden) => ({ seen: each, hidden: String(hidden) })),
    initial,
    edges: steps.map(([from, to]) => ({ from, to, action: 'step', picks: {} })),
    frontier: [],
  }));
/** Two random graphs mostly differ at once, so the second is the first with a few other steps. */
const versions = fc
  .tuple(graphs, graphs, fc.nat(3), fc.nat(3))
  .map(([first, other, dropped, added]) => [
    first,
    { ...first, edges: [...first.edges.slice(dropped), ...other.edges.slice(0, added)] },
  ]);

const unstuttered = (word) => word.replace(/(.)\1+/g, '$1');

function behavioursOf({ states, initial, edges }) {
  const runs = new Set(initial.map((state) => `${state} ${states[state].seen}`));
  for (const run of runs) {
    const [state, word] = run.split(' ');
    for (const { to } of edges.filter(({ from }) => from === Number(state))) {
      const longer = unstuttered(word + states[to].seen);
      if (longer.length <= LONGEST) runs.add(`${to} ${longer}`);
    }
  }
  return new Set([...runs].map((run) => run.split(' ')[1]));
}

async function missing(follower, leader, isCut = false) {
  const projections = projectionsOf({ graph: follower, isCut }, { graph: leader, isCut: false }, ['seen']);
  const { trace } = await runMissingFrom(...projections, LIMITS);
  return trace && unstuttered(trace.states.map(({ values }) => values.seen).join(''));
}

test('it finds a shortest behaviour that the follower lacks, exactly when there is one', async () => {
  const lengths = new Set();
  await fc.assert(
    fc.asyncProperty(versions, async ([follower, leader]) => {
      const known = behavioursOf(follower);
      const lacking = [...behavioursOf(leader)].filter((word) => !known.has(word));
      const found = await missing(follower, leader);
      lengths.add(found?.length);
      if (lacking.length === 0) return void expect(found?.length ?? Infinity).toBeGreaterThan(LONGEST);
      expect(lacking).toContain(found);
      expect(found.length).toBe(Math.min(...lacking.map(({ length }) => length)));
    }),
    RUNS,
  );
  expect([...lengths]).toEqual(expect.arrayContaining([undefined, 2, 3, 4]));
});

test('what it finds against a graph that was cut is missing from the whole one too', async () => {
  let sure = 0;
  await fc.assert(
    fc.asyncProperty(versions, node, async ([whole, leader], unexpanded) => {
      const cut = { ...whole, edges: whole.edges.filter(({ from }) => from !== unexpanded), frontier: [unexpanded] };
      const found = await missing(cut, leader, true);
      if (found) sure++;
      expect(behavioursOf(whole).has(found)).toBe(false);
    }),
    RUNS,
  );
  expect(sure).toBeGreaterThan(20);
});

test('it stops where the subsets grow past all bounds, and when time is up', async () => {
  // The follower remembers which of the last twenty steps were to `a`, and can follow everything.
  const states = Array.from({ length: 63 }, (_, at) => ({ seen: 'abc'[at % 3], hidden: String(at) }));
  const edges = states.flatMap((_, from) => {
    const row = from - (from % 3);
    const targets = [0, 1, 2].flatMap((at) => (row > 0 ? row + 3 + at : from === 0 ? [at, 3 + at] : at));
    return targets
      .filter((to) => to < states.length && to % 3 !== from % 3)
      .map((to) => ({ from, to, action: '', picks: {} }));
  });
  const explored = { graph: { states, initial: [0], edges, frontier: [] }, isCut: false };
  const projections = projectionsOf(explored, explored, ['seen']);
  expect(await runMissingFrom(...projections, { ...LIMITS, maxPairs: 1000 })).toEqual({
    trace: null,
    stoppedBy: 'size',
  });
  expect(await runMissingFrom(...projections, { ...LIMITS, proceed: async () => false })).toEqual({
    trace: null,
    stoppedBy: 'time',
  });
});
