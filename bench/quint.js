// The built-in checker for Quint against Quint's TLC backend, whole process against whole process.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { available, race, report, ROOT, rsm, run, scratch } from './measure.js';
import { bareQuint, engine, QUINT } from './peers.js';

const MODELS = [
  ['pool-1e6.qnt', 919_552, ['oneWriter', 'poolInRange'], 10],
  ['commit.qnt', 296_448, ['agreement'], 5],
  ['paxos.qnt', 185_369, ['agreement'], 5],
];
const model = (name) => join(ROOT, 'bench', 'models', name);
const verifying = (spec) => ['verify', spec, '--engine', 'builtin', '--no-cache', '--json'];
const assertCount = ({ stdout }, states) => assert.equal(JSON.parse(stdout).stats.distinctStates, states);

for (const [name, states, invariants, target] of MODELS) {
  const [ours] = race([() => assertCount(rsm(verifying(model(name))), states)], 3);
  if (!engine('apalache')) {
    console.log(`${name}: ${ours.toFixed(3)} s; skipped against TLC, since Apalache is missing`);
    continue;
  }
  const [theirs] = race(
    [() => assert.equal(bareQuint(model(name), '--backend=tlc', '--invariants', ...invariants), 'ok')],
    1,
  );
  report(
    name,
    ours,
    'quint verify --backend=tlc',
    theirs,
    `${(theirs / ours).toFixed(1)} times as fast`,
    `at least ${target}`,
  );
}

for (const [name, states, rounds, target] of [
  ['pool-1e7.qnt', 9_699_328, 1, 'at most 0.63'],
  ['pool-1e6.qnt', 919_552, 3, 'under 1'],
  ['commit.qnt', 296_448, 3, 'under 1'],
  ['paxos.qnt', 185_369, 3, 'under 1'],
]) {
  if (availableParallelism() < 2) {
    console.log(`${name} on two threads: skipped, since there is one core`);
    continue;
  }
  const on = (threads) => () => assertCount(rsm([...verifying(model(name)), '--threads', threads]), states);
  const [two, one] = race([on('2'), on('1')], rounds);
  report(`${name} on two threads`, two, 'on one', one, `${(two / one).toFixed(2)} times`, target);
}

if (available('/usr/bin/time', ['-f', '%M', 'true'])) {
  const largest = withPeak(verifying(model('pool-1e7.qnt')));
  assertCount(largest, 9_699_328);
  console.log(`pool-1e7.qnt: ${largest.figures} (target: at most 600 MB)`);

  const endless = join(scratch, 'endless.qnt');
  writeFileSync(
    endless,
    `module endless {
  var log: List[int]
  action init = log' = []
  action step = { nondet entry = 0.to(9).oneOf()  log' = log.append(entry) }
  val sound = log.length() >= 0
}`,
  );
  const stopped = withPeak([...verifying(endless), '--invariant', 'sound', '--heap', '300m']);
  assert.equal(JSON.parse(stopped.stdout).reason, 'out-of-memory');
  console.log(`An endless model with --heap 300m: ${stopped.figures} (target: under 500 MB)`);
} else {
  console.log('Peak memory: skipped, since GNU time is missing');
}

/** The search runs in a child, whose memory only `time` reports. */
function withPeak(args) {
  const command = ['-f', '%e %M', process.execPath, join(ROOT, 'bin', 'rsm.js'), ...args];
  const { stdout, stderr } = run('/usr/bin/time', command, { reject: false });
  const [seconds, kilobytes] = stderr.split('\n').at(-1).split(' ');
  return { stdout, figures: `${seconds} s, ${Math.round(kilobytes / 1000)} MB` };
}

const tiny = join(ROOT, 'docs', 'examples', 'lease.qnt');
const [verified, typechecked] = race(
  [() => rsm(verifying(tiny)), () => run(process.execPath, [QUINT, 'typecheck', tiny])],
  11,
);
report(
  'A tiny Quint spec',
  verified,
  'quint typecheck',
  typechecked,
  `${(verified / typechecked).toFixed(2)} times`,
  'at most 1.1',
);

const pool = verifying(model('pool-1e6.qnt'));
const [profiled, plain] = race([() => rsm([...pool, '--profile']), () => rsm(pool)], 3);
report(
  'pool-1e6.qnt with --profile',
  profiled,
  'without',
  plain,
  `${(profiled / plain).toFixed(2)} times`,
  'at most 2',
);

// Each round has a property that no earlier one had, so only Quint's analysis can come from the cache.
const ROUNDS = 11;
const properties = Array.from({ length: ROUNDS + 1 }, (_, at) => `fewLeases${at}`);
const again = join(scratch, 'lease.qnt');
const definitions = properties.map((name, at) => `  val ${name} = issued <= LEASES + ${at}\n`);
writeFileSync(again, readFileSync(tiny, 'utf8').replace(/\}\s*$/, `${definitions.join('')}}\n`));
function checkAnother() {
  const { cached, secondOpinion } = JSON.parse(
    rsm(['verify', again, '--json', '--invariant', properties.pop()]).stdout,
  );
  assert.deepEqual([Boolean(cached), secondOpinion.engine], [false, 'quint-evaluator']);
}
checkAnother();
const [rechecked, analysed] = race([checkAnother, () => run(process.execPath, [QUINT, 'typecheck', again])], ROUNDS);
const share = `${(rechecked / analysed).toFixed(2)} times`;
report(
  'A tiny Quint spec, checked again with another invariant',
  rechecked,
  'quint typecheck',
  analysed,
  share,
  'at most 0.3',
);
