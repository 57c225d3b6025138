// Steps a second of `rsm simulate`, against Quint's TypeScript simulator and TLC's on one worker.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, ROOT, rsm, run } from './measure.js';
import { engine, inCopy, QUINT } from './peers.js';

const STEPS = 100;
const model = (name) => join(ROOT, 'bench', 'models', name);

/** The time of one run is taken off, so that neither side pays for starting. */
function stepsPerSecond(simulate, samples) {
  const [start, whole] = race([() => simulate(1), () => simulate(samples + 1)], 3);
  return (samples * STEPS) / (whole - start);
}

const ours = (name) => (samples) => {
  const limits = ['--max-samples', `${samples}`, '--max-steps', `${STEPS}`, '--seed', '1'];
  const { simulation } = JSON.parse(rsm(['simulate', model(name), ...limits, '--json'], { reject: false }).stdout);
  assert.equal(simulation.steps, samples * STEPS);
};

const quint = (name, invariants) => (samples) => {
  const limits = ['--max-samples', `${samples}`, '--max-steps', `${STEPS}`, '--seed', '1'];
  const args = [QUINT, 'run', model(name), '--backend', 'typescript', ...limits, '--invariants', ...invariants];
  assert.match(run(process.execPath, args).stdout, /No violation found/);
};

const tlc = (name) => (samples) => {
  const { path, java } = engine('tlc');
  const flags = ['-simulate', `num=${samples}`, '-depth', `${STEPS + 1}`, '-workers', '1'];
  const args = (file) => ['-XX:+UseParallelGC', '-cp', path, 'tlc2.TLC', ...flags, file];
  assert.match(inCopy(model(name), java.path, args).stdout, /number of states generated/);
};

function compare(name, against, theirs, target) {
  const rate = stepsPerSecond(ours(name), 20_000);
  const other = theirs
    ? `${against}: ${Math.round(theirs)}; ${(rate / theirs).toFixed(1)} times as many (target: at least ${target})`
    : `skipped against ${against}, which is missing`;
  console.log(`simulate ${name}: ${Math.round(rate)} steps a second; ${other}`);
}

for (const [name, ...invariants] of [
  ['pool-1e6.qnt', 'oneWriter', 'poolInRange'],
  ['commit.qnt', 'agreement'],
  ['paxos.qnt', 'agreement'],
])
  compare(name, 'quint run', stepsPerSecond(quint(name, invariants), 300), 20);

for (const name of ['Pool1e6.tla', 'Gossip.tla'])
  compare(name, 'tlc -simulate', engine('tlc') && stepsPerSecond(tlc(name), 10_000), 4);
