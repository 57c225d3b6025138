// The built-in checker against Spin, whole process against whole process.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { available, race, report, run } from './measure.js';

const ROOT = join(import.meta.dirname, '..');
const STATES = { '1e5': 115_712, '1e6': 919_552, '1e7': 9_699_328 };
const scratch = mkdtempSync(join(tmpdir(), 'rsm-bench-'));
const model = (size, ending) => join(ROOT, 'bench', 'models', `pool-${size}${ending}`);

function rsm(spec, states, nodeOptions = []) {
  const { stdout, stderr } = run(process.execPath, [
    ...nodeOptions,
    join(ROOT, 'bin', 'rsm.js'),
    'check',
    spec,
    '--json',
  ]);
  if (states) assert.equal(JSON.parse(stdout).stats.distinctStates, states);
  return stderr;
}

function spin(size) {
  copyFileSync(model(size, '.pml'), join(scratch, 'pool.pml'));
  run('spin', ['-a', 'pool.pml'], { cwd: scratch });
  run('cc', ['-O2', '-DSAFETY', '-DNOREDUCE', '-DBFS', '-o', 'pan', 'pan.c'], { cwd: scratch });
  assert.match(run('./pan', ['-w24'], { cwd: scratch }).stdout, new RegExp(`${STATES[size]} states, stored`));
}

function peakMegabytes(size) {
  const hook = join(scratch, 'peak.cjs');
  writeFileSync(hook, "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));");
  return Math.round(/peak (\d+)/.exec(rsm(model(size, '.sm.json'), STATES[size], ['--require', hook]))[1] / 1000);
}

try {
  for (const [size, states] of Object.entries(STATES)) {
    const work = `${states.toLocaleString('en-US')} states`;
    console.log(`${work}: the count is exact, in ${peakMegabytes(size)} MB`);
    if (size === '1e5') continue;
    if (!available('spin', ['-V'])) {
      console.log(`${work}: skipped against Spin, which is not installed`);
      continue;
    }
    const [ours, theirs] = race([() => rsm(model(size, '.sm.json'), states), () => spin(size)], size === '1e6' ? 5 : 3);
    report(work, ours, 'Spin', theirs, `${(theirs / ours).toFixed(1)} times as fast`, 'at least 4');
  }

  // Only one state meets this goal, so every state must be traced to it.
  const plain = model('1e6', '.sm.json');
  const spec = JSON.parse(readFileSync(plain, 'utf8'));
  const withGoal = join(scratch, 'goal.sm.json');
  writeFileSync(withGoal, JSON.stringify({ ...spec, goal: { require: spec.initial } }));
  const [goal, noGoal] = race([() => rsm(withGoal, STATES['1e6']), () => rsm(plain)], 5);
  report('919,552 states with a goal', goal, 'without', noGoal, `${(goal / noGoal).toFixed(1)} times`, 'at most 3');

  const tinySpec = join(ROOT, 'docs', 'examples', 'seat-booking.sm.json');
  const [tiny, node] = race([() => rsm(tinySpec), () => run(process.execPath, ['-e', '0'])], 21);
  report('A tiny spec', tiny, 'node -e 0', node, `${(tiny / node).toFixed(1)} times`, 'at most 3');
} finally {
  rmSync(scratch, { recursive: true });
}
