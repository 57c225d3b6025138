// Both checkers for TLA+ against bare TLC on every core, on models with the shapes that public ones have.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, report, ROOT, rsm } from './measure.js';
import { bareTlc, engine } from './peers.js';

const MODELS = [
  ['Pool1e6.tla', 919_552],
  ['Auction.tla', 195_364],
  ['Channels.tla', 36_279],
  ['Turnstile.tla', 81_920],
];
const model = (name) => join(ROOT, 'bench', 'models', name);

const searches = (name, checker, states) => () => {
  const { verdict, stats } = JSON.parse(
    rsm(['verify', model(name), '--engine', checker, '--no-cache', '--json']).stdout,
  );
  assert.deepEqual([verdict, stats.distinctStates], ['PASS', states]);
};

for (const [name, states] of MODELS) {
  if (!engine('tlc')) {
    const [seconds] = race([searches(name, 'builtin', states)], 3);
    console.log(`${name}: ${seconds.toFixed(3)} s; skipped against TLC, since it is missing`);
    continue;
  }
  const twin = name === 'Pool1e6.tla' ? [searches('pool-1e6.qnt', 'builtin', states)] : [];
  const bare = () => bareTlc(model(name), '-workers', 'auto');
  const [theirs, builtin, driven, quint] = race(
    [bare, searches(name, 'builtin', states), searches(name, 'tlc', states), ...twin],
    3,
  );
  const timesAsFast = (seconds) => `${(theirs / seconds).toFixed(1)} times as fast`;
  report(`${name}, built in`, builtin, 'bare TLC', theirs, timesAsFast(builtin), 'at least 4');
  report('The same on TLC', driven, 'bare TLC', theirs, `${(driven / theirs).toFixed(2)} times`, 'at most 1.1');
  if (quint) report('The same in Quint, built in', quint, 'bare TLC', theirs, timesAsFast(quint), 'at least 7');
}
