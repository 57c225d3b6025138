// rsm against bare TLC, on models of tlaplus/Examples. Each is run once, and the counts must agree.
//
//   node bench/public-models.js <checkout> [--lib <folder or jar>]... [--row builtin|tlc|sweep]... [--model <name>]...
//
// Some models need TLAPS's modules and the CommunityModules' jar, which TLC is given by --lib. --model replaces the
// sample of heavy models.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { report, rsm, run, scratch } from './measure.js';
import { engine } from './peers.js';

/** Of many shapes: safety, liveness, refinement, symmetry, constraints, recursion and large sets of initial states. */
const HEAVY = [
  'allocator/AllocatorImplementation',
  'Bakery-Boulangerie/MCBakery',
  'braf/BufferedRandomAccessFile',
  'btree/btree',
  'CoffeeCan/CoffeeCan1000Beans',
  'dag-consensus/TLCSailfish1',
  'ewd998/EWD998PCal',
  'GameOfLife/GameOfLife',
  'Huang/Huang',
  'lamport_mutex/MCLamportMutex',
  'MisraReachability/MCParReach',
  'MultiCarElevator/ElevatorLivenessMedium',
  'MultiPaxos-SMR/MultiPaxos_MC_small',
  'NanoBlockchain/MCNanoMedium',
  'SimplifiedFastPaxos/FastPaxos',
  'SlushProtocol/SlushSmall',
];
const HEAVY_SECONDS = 5;
const LIGHT_SECONDS = 2;

/** A ratio is bare TLC's time over rsm's. */
const CHECKERS = [
  { name: 'builtin', shown: timesAsFast, mean: 'at least 4', worst: 'at least 1.5' },
  {
    name: 'tlc',
    shown: (ratio) => `${(1 / ratio).toFixed(2)} times its time`,
    mean: 'at most 1.1',
    worst: 'at most 1.3',
  },
];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    lib: { type: 'string', multiple: true, default: [] },
    model: { type: 'string', multiple: true, default: HEAVY },
    row: { type: 'string', multiple: true, default: ['builtin', 'tlc', 'sweep'] },
  },
});
assert(positionals.length === 1, 'name a checkout of tlaplus/Examples');
assert(engine('tlc'), 'TLC is missing: `rsm install tlc` installs it');

// TLC litters.
cpSync(join(positionals[0], 'specifications'), join(scratch, 'specifications'), { recursive: true });
const models = exhaustiveModels();
const checkers = CHECKERS.filter(({ name }) => options.row.includes(name));
if (checkers.length > 0) timeHeavyModels();
if (options.row.includes('sweep')) timeSweep();

function exhaustiveModels() {
  return readdirSync(join(scratch, 'specifications'))
    .map((folder) => join(scratch, 'specifications', folder, 'manifest.json'))
    .filter(existsSync)
    .flatMap((path) => JSON.parse(readFileSync(path, 'utf8')).modules)
    .flatMap(({ path: spec, models }) =>
      models
        .filter(({ mode }) => mode === 'exhaustive search')
        .map(({ path, runtime, result }) => ({
          name: path.replace(/^specifications\/|\.cfg$/g, ''),
          spec: join(scratch, spec),
          config: join(scratch, path),
          listedSeconds: runtime.split(':').reduce((sum, part) => 60 * sum + Number(part), 0),
          passes: result === 'success',
        })),
    );
}

function timed(task) {
  const started = performance.now();
  return { ...task(), seconds: (performance.now() - started) / 1000 };
}

/** It has no `states` unless TLC finished and found nothing. */
function onTlc({ spec, config }) {
  const { path, java } = engine('tlc');
  const libraries = options.lib.map((each) => resolve(each));
  const jars = libraries.filter((each) => each.endsWith('.jar'));
  const folders = libraries.filter((each) => !jars.includes(each));
  const jvm = [
    '-XX:+UseParallelGC',
    `-DTLA-Library=${folders.join(delimiter)}`,
    '-cp',
    [path, ...jars].join(delimiter),
  ];
  const flags = ['-workers', 'auto', '-metadir', join(scratch, 'states'), '-config', config];
  const { stdout, exitCode, seconds } = timed(() =>
    run(java.path, [...jvm, 'tlc2.TLC', ...flags, basename(spec)], { cwd: dirname(spec), reject: false }),
  );
  const [, states] = /^\d+ states generated, (\d+) distinct states found/m.exec(stdout) ?? [];
  return { seconds, states: exitCode === 0 ? Number(states) : undefined };
}

function onRsm(checker, ...args) {
  const libraries = checker === 'tlc' ? options.lib.flatMap((each) => ['--lib', resolve(each)]) : [];
  const { stdout, seconds } = timed(() =>
    rsm([...args, '--engine', checker, ...libraries, '--no-cache', '--json'], { reject: false }),
  );
  return { ...JSON.parse(stdout), seconds };
}

function timeHeavyModels() {
  const ratios = new Map(checkers.map((checker) => [checker, []]));
  for (const name of options.model) {
    const model = models.find((each) => each.name === name) ?? assert.fail(`the checkout has no model ${name}`);
    const theirs = onTlc(model);
    if (theirs.states === undefined) {
      console.log(`${name}: skipped, since TLC does not pass it`);
      continue;
    }
    const counts = theirs.seconds >= HEAVY_SECONDS;
    for (const checker of checkers) {
      const ours = onRsm(checker.name, 'verify', model.spec, '-config', model.config);
      assert.deepEqual([ours.verdict, ours.stats.distinctStates], ['PASS', theirs.states], `${name}: ${ours.message}`);
      const ratio = theirs.seconds / ours.seconds;
      const target = counts ? checker.worst : `none, as TLC takes under ${HEAVY_SECONDS} s`;
      const work = `${name} on ${checker.name}, ${theirs.states} states`;
      report(work, ours.seconds, 'bare TLC', theirs.seconds, checker.shown(ratio), target);
      if (counts) ratios.get(checker).push(ratio);
    }
  }
  for (const [{ name, shown, mean, worst }, all] of ratios) {
    if (all.length === 0) continue;
    const geometricMean = Math.exp(all.reduce((sum, ratio) => sum + Math.log(ratio), 0) / all.length);
    console.log(
      `${all.length} heavy models on ${name}: ${shown(geometricMean)} in the geometric mean (target: ${mean}), ` +
        `and ${shown(Math.min(...all))} at worst (target: ${worst})`,
    );
  }
}

function timeSweep() {
  const light = models
    .filter(({ listedSeconds, passes }) => passes && listedSeconds <= LIGHT_SECONDS)
    .map((model) => ({ ...model, ...onTlc(model) }))
    .filter(({ states, seconds }) => states !== undefined && seconds < LIGHT_SECONDS);
  const folder = join(scratch, 'sweep');
  mkdirSync(folder);
  const sweep = (chosen) => {
    const listed = chosen.map(({ spec, config, name }) => ({ spec, config, name }));
    writeFileSync(join(folder, 'rsm.json'), JSON.stringify({ format: 1, models: listed }));
    return onRsm('builtin', 'verify-all', folder);
  };

  // A first sweep tells which of them the built-in checker takes. The others count on neither side.
  const { results } = sweep(light);
  const taken = light.filter(({ name, states }) => {
    const { verdict, message, stats } = results.find((each) => each.name === name);
    if (verdict === 'PASS') assert.equal(stats.distinctStates ?? 0, states, name);
    else console.log(`${name}: left out of the sweep, as ${verdict}: ${message}`);
    return verdict === 'PASS';
  });
  const { seconds } = sweep(taken);
  const loop = taken.reduce((sum, each) => sum + each.seconds, 0);
  const work = `A sweep of ${taken.length} light models`;
  report(work, seconds, 'a loop over bare TLC', loop, timesAsFast(loop / seconds), 'at least 18');
}

function timesAsFast(ratio) {
  return `${ratio.toFixed(1)} times as fast`;
}
