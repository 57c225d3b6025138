import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verifyChain } from '../../src/audit/verify.js';
import { assertBreakpoints, holdVerdict, runClaim, searchCounterexample } from '../../src/index.js';
import { folderWith } from '../support/cli.js';

const MARKER = { dimension: 'frame', what_was_tried: 'a', what_was_not_tried: 'b', reason: 'c' };
const gist = ({ verdict, markers }) => [verdict, ...markers.map(({ dimension }) => dimension)];
const fail = () => {
  throw new Error('no');
};
function* naturals() {
  for (let n = 0; ; n++) yield n;
}

test.for([
  [{ samples: [0], predicate: (n) => n === 0 }, ['refuted', 'witness_type']],
  [{ samples: [1], predicate: async () => false }, ['holding', 'search_space']],
  [{ samples: [], predicate: fail }, ['holding', 'search_space']],
  [{ samples: [1, 2], predicate: () => false, maxSamples: 2 }, ['holding', 'search_space']],
  [{ samples: naturals(), predicate: () => false }, ['holding', 'compute_budget']],
  [{ samples: naturals(), predicate: () => false, maxSamples: Infinity, maxTimeMs: 30 }, ['holding', 'compute_budget']],
  [{ samples: [1, 2], predicate: (n) => n === 1 && fail() }, ['holding', 'search_space', 'frame']],
  [{ samples: [1, 2], predicate: fail }, ['incomplete_frame', 'frame']],
  [{ samples: [1], predicate: () => true, maxSamples: 0 }, ['incomplete_frame', 'frame']],
])('search %#', async ([search, expected]) => {
  expect(gist(await searchCounterexample('claim', search))).toEqual(expected);
});

test('breakpoints name the first failure, and go on if asked', async () => {
  const breakpoints = [1, -2, -3].map((n) => ({
    label: `at ${n}`,
    assertion: (context) => context.n > 0,
    context: { n },
  }));
  const { markers } = await assertBreakpoints('positive', { breakpoints, stopOnFirstFailure: false });
  expect(markers[0].reason).toBe("the breakpoint 'at -2' failed with the context { n: -2 }; so did at -3");
  expect(gist(await assertBreakpoints('positive', { breakpoints: breakpoints.slice(0, 1) }))).toEqual([
    'holding',
    'search_space',
  ]);
});

test('holding takes a sound marker', async () => {
  expect(gist(await holdVerdict('c', { markers: [MARKER], requireMultiDimension: true }))).toEqual([
    'holding',
    'frame',
    'frame',
  ]);
  expect((await holdVerdict('c', { markers: [] })).verdict).toBe('incomplete_frame');
  await expect(holdVerdict('c', { markers: [{ ...MARKER, reason: ' ' }] })).rejects.toThrow('markers[0] invalid');
});

test("an action runs only after its pre-check, and is recorded as the caller's", async () => {
  const audit = join(folderWith(), 'c.jsonl');
  const stages = { preCheck: () => true, action: () => 1, postCheck: () => ({ verdict: 'confirmed', markers: [] }) };
  const run = async (changes) => {
    const { verdict, audit_hashes } = await runClaim('c', { ...stages, ...changes }, { audit });
    return [verdict, audit_hashes.length];
  };
  expect(await run({})).toEqual(['confirmed', 6]);
  expect(await run({ preCheck: () => false, action: fail })).toEqual(['incomplete_frame', 3]);
  expect(await run({ action: fail })).toEqual(['holding', 6]);
  expect(await run({ postCheck: () => ({ verdict: 'refuted', markers: [] }) })).toEqual(['holding', 6]);
  expect(await verifyChain(audit)).toMatchObject({ ok: true, assertedByCaller: 21 });
});
