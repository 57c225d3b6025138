// What a replay asks of a program, and how long it takes to plan one.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ROOT, rsm, scratch } from './measure.js';

process.env.RSM_CACHE_DIR = join(scratch, 'cache');
const { assertPass, merge, replay } = await import('run-state-model');

const outbox = join(ROOT, 'bench', 'models', 'outbox.qnt');
const toPlain = (_, value) =>
  value['#set'] ?? (value['#map'] ? Object.fromEntries(value['#map']) : value['#bigint'] ? +value['#bigint'] : value);
const { states, initial, edges } = JSON.parse(rsm(['graph', outbox, '--json']).stdout, (key, value) =>
  value === null ? value : toPlain(key, value),
);
const targets = new Map(edges.map(({ from, to, action, picks }) => [JSON.stringify([from, action, picks]), to]));
let here;
const driver = {
  reset: () => ({ state: states[(here = initial[0])] }),
  step: (action, picks) => ({ state: states[(here = targets.get(JSON.stringify([here, action, picks])))] }),
};
const cost = ({ requests }) => `${requests.steps} steps and ${requests.resets} resets`;

const whole = await replay(outbox, driver);
assertPass(whole);
console.log(`An outbox with two orders and two relays: ${edges.length} edges in ${cost(whole)}`);

const shards = [];
for (let index = 1; index <= 8; index++) shards.push(await replay(outbox, driver, { shard: { index, count: 8 } }));
const merged = await merge(shards);
assertPass(merged);
const [longest] = shards.toSorted((a, b) => b.requests.steps - a.requests.steps);
console.log(`In 8 shards: ${cost(merged)} in all, and ${cost(longest)} in the longest`);

// The replay ends at its first request, which comes once there is a plan.
const refusing = { reset: () => ({ refused: true }), step: () => ({ refused: true }) };
const pool = join(ROOT, 'bench', 'models', 'pool-1e5.sm.json');
const { reason, coverage, stats } = await replay(pool, refusing, { maxStates: 200_000 });
assert.equal(reason, 'state-differs');
console.log(
  `The graph and the plan of ${stats.distinctStates} states and ${coverage.edges} edges: ${(stats.durationMs / 1000).toFixed(1)} s`,
);
