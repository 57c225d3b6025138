// What a symmetry saves, and what finding canonical forms costs, whole process against whole process.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, report, ROOT, rsm } from './measure.js';
import { bareTlc, engine } from './peers.js';

const model = (name) => join(ROOT, 'bench', 'models', name);

function searches(spec, states, ...flags) {
  return () => {
    const { stdout } = rsm(['verify', spec, '--engine', 'builtin', '--no-cache', '--json', ...flags]);
    assert.equal(JSON.parse(stdout).stats.distinctStates, states);
  };
}

const grants = join(ROOT, 'docs', 'symmetry', 'grants.qnt');
const [reduced, whole] = race([searches(grants, 169, '--symmetry', 'Clients'), searches(grants, 2_657_205)], 3);
report(
  'Twelve clients, with --symmetry',
  reduced,
  'without',
  whole,
  `${(whole / reduced).toFixed(1)} times as fast`,
  'at least 5',
);

const [trees] = race([searches(model('gossip.qnt'), 78_569, '--symmetry', 'Nodes')], 3);
console.log(`Trees of twelve nodes, with --symmetry: ${trees.toFixed(3)} s (target: under 10)`);

const votes = searches(model('Votes.tla'), 3177);
if (engine('tlc')) {
  const [ours, theirs] = race([votes, () => bareTlc(model('Votes.tla'), '-workers', 'auto')], 3);
  report(
    'Votes.tla, with SYMMETRY',
    ours,
    'bare TLC',
    theirs,
    `${(theirs / ours).toFixed(1)} times as fast`,
    'at least 4',
  );
} else {
  console.log(
    `Votes.tla, with SYMMETRY: ${race([votes], 3)[0].toFixed(3)} s; skipped against TLC, since it is missing`,
  );
}
