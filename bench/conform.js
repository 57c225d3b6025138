// What it costs to check a long log against the tutorial's model, and against one without end.
import assert from 'node:assert/strict';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { peakMegabytes, race, ROOT, rsm, scratch } from './measure.js';

const LINES = 1_000_000;
const spec = join(ROOT, 'docs', 'tutorial', 'seat.qnt');
const log = join(scratch, 'log.jsonl');

const { states, initial, edges } = JSON.parse(rsm(['graph', spec, '--json']).stdout);
const plain = states.map((state) => JSON.parse(JSON.stringify(state), (_, value) => value['#set'] ?? value));
const out = states.map((_, state) => edges.filter(({ from }) => from === state));

/** Seeded random walks that take turns. `lineOf` may leave a step out. */
function writeLog(runs, lineOf) {
  const places = Array(runs).fill(initial[0]);
  let [seed, lines] = [1, []];
  rmSync(log, { force: true });
  for (let count = 0; count < LINES;) {
    const run = count % runs;
    seed = (seed * 48271) % 2147483647;
    const { to, action, picks } = out[places[run]][seed % out[places[run]].length];
    places[run] = to;
    const line = lineOf({ action, picks, state: plain[to] }, run, count);
    if (line === undefined) continue;
    lines.push(`${line}\n`);
    if (++count % 10_000 === 0) appendFileSync(log, lines.splice(0).join(''));
  }
}

const withId = (step, run, count) =>
  `{"time":${1_800_000_000_000_000_000n + BigInt(count)},"seat":"seat-${run}",${JSON.stringify(step).slice(1)}`;

for (const [kind, runs, lineOf, flags] of [
  ['with picks and whole states', 1, (step) => JSON.stringify(step), []],
  ['in 100,000 runs, with times in nanoseconds', 100_000, withId, ['--by', 'seat']],
  [
    'of actions alone, one hidden',
    1,
    ({ action }) => (action === 'expire' ? undefined : JSON.stringify({ action })),
    ['--hidden', 'expire'],
  ],
]) {
  writeLog(runs, lineOf);
  const args = ['conform', spec, log, '--no-cache', '--json', ...flags];
  const [seconds] = race([() => assert.equal(JSON.parse(rsm(args).stdout).log.steps, LINES)], 3);
  console.log(`A million lines ${kind}: ${seconds.toFixed(2)} s, ${peakMegabytes(args)} MB (target: 5 s, 200 MB)`);
}

const endless = join(scratch, 'bank.qnt');
writeFileSync(
  endless,
  `module bank {
  pure val USERS = Set("ann", "bob", "eve")
  var balance: str -> int
  action init = balance' = USERS.mapBy(_ => 0)
  action deposit(user, amount) = balance' = balance.setBy(user, old => old + amount)
  action step = { nondet user = USERS.oneOf()  nondet amount = Nat.oneOf()  deposit(user, amount) }
}`,
);

// No state comes twice, so the shorter log shows whether memory grows with the length.
for (const length of [LINES / 4, LINES]) {
  const balance = { ann: 0, bob: 0, eve: 0 };
  const lines = [];
  rmSync(log, { force: true });
  for (let count = 1; count <= length; count++) {
    const picks = { user: Object.keys(balance)[count % 3], amount: 1 + (count % 997) };
    balance[picks.user] += picks.amount;
    lines.push(`${JSON.stringify({ action: 'deposit', picks, state: { balance } })}\n`);
    if (count % 10_000 === 0) appendFileSync(log, lines.splice(0).join(''));
  }
  const args = ['conform', endless, log, '--no-cache', '--json'];
  const [seconds] = race([() => assert.equal(JSON.parse(rsm(args).stdout).log.steps, length)], 3);
  const figures = `${seconds.toFixed(2)} s, ${peakMegabytes(args)} MB (target: 10 s, 200 MB)`;
  console.log(`${length.toLocaleString('en')} lines against a model without end: ${figures}`);
}
