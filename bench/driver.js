// What rsm costs over the bare engines, and what a sweep saves.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { peakMegabytes, race, report, ROOT, rsm, run, scratch } from './measure.js';
import { bareQuint, bareTlc, engine, inCopy } from './peers.js';

const QUINT_FLAGS = ['--invariants', 'RejectionWritesNothing', 'FirmKeepsAnAdmin', '--max-steps=6'];
const PAIRS = 4;

const [fizzbee, quint, apalache, tlc] = ['fizzbee', 'quint', 'apalache', 'tlc'].map(engine);

const TLC_ENV = { TLA2TOOLS_JAR: tlc?.path, JAVA_BIN: tlc?.java.path };

const bare = {
  tlc: bareTlc,
  fizzbee: (spec) => assert.match(inCopy(spec, fizzbee.path, (name) => [name]).stdout, /PASSED|FAILED/),
  sample(spec) {
    const args = (name) => ['run', name, '--backend=typescript', '--max-samples=100', ...QUINT_FLAGS];
    assert.match(inCopy(spec, quint.path, args).stdout, /No violation found/);
  },
  verify: (spec) => assert.match(bareQuint(spec, ...QUINT_FLAGS), /^(ok|violation)$/),
};

function compare(work, needs, [ours, theirs], rounds, against, target) {
  if (!needs.every(Boolean)) return console.log(`${work}: skipped, since an engine is missing; see rsm doctor`);
  const [a, b] = race([ours, theirs], rounds);
  report(
    work,
    a,
    against,
    b,
    target.includes(' s ') ? `${(a - b).toFixed(2)} s more` : `${(a / b).toFixed(2)} times`,
    target,
  );
}

const example = (name) => join(ROOT, 'examples', name);
const uncached = (spec, ...args) => rsm(['check', spec, '--no-cache', ...args]);

compare(
  'rsm --version',
  [],
  [() => rsm(['--version']), () => run(process.execPath, ['-e', '0'])],
  41,
  'node -e 0',
  'at most 2',
);

const tiny = example('RoleChangeSaga.tla');
const unaided = () =>
  rsm(['check', tiny, '--no-cache'], { env: { ...TLC_ENV, RSM_TOOLS_DIR: mkdtempSync(join(scratch, 'tools-')) } });
compare(
  'A tiny TLC spec, before its class-data archive is made',
  [tlc],
  [unaided, () => bare.tlc(tiny)],
  11,
  'bare',
  'none',
);
compare('A tiny TLC spec', [tlc], [() => uncached(tiny), () => bare.tlc(tiny)], 15, 'bare', 'at most 1.0');
const builtin = () => assert.match(uncached(tiny, '--engine', 'builtin').stdout, /PASS/);
compare('The same on the built-in checker', [tlc], [builtin, () => bare.tlc(tiny)], 15, 'bare TLC', 'at most 0.5');

const fizz = example('role-change-saga.fizz');
compare(
  'A tiny FizzBee spec',
  [fizzbee],
  [() => uncached(fizz), () => bare.fizzbee(fizz)],
  11,
  'bare',
  'at most 0.25 s more',
);

const qnt = example('role-change-saga.qnt');
const sampled = () =>
  assert.equal(rsm(['check', qnt, '--no-cache', '--max-samples=100'], { reject: false }).exitCode, 3);
compare('A tiny Quint spec', [quint], [sampled, () => bare.sample(qnt)], 11, 'bare', 'at most 0.25 s more');

if (fizzbee && apalache && tlc) {
  const folder = join(scratch, 'mixed');
  for (let copy = 0; copy < PAIRS; copy++)
    cpSync(join(ROOT, 'examples'), join(folder, String(copy)), { recursive: true });
  const sweep = () => rsm(['verify-all', folder, String(6 * PAIRS)]);
  const loop = () => {
    for (let copy = 0; copy < PAIRS; copy++) {
      for (const name of ['RoleChangeSaga.tla', 'RoleChangeSagaBuggy.tla']) bare.tlc(example(name));
      for (const stem of ['role-change-saga', 'role-change-saga-buggy']) {
        bare.fizzbee(example(`${stem}.fizz`));
        bare.verify(example(`${stem}.qnt`));
      }
    }
  };
  const [cold, warm, looped] = race([() => (rsm(['cache', 'clear']), sweep()), sweep, loop], 3);
  report(
    '24 mixed specs, cold',
    cold,
    'a loop over the bare engines',
    looped,
    `${(cold / looped).toFixed(2)} times`,
    'at most 0.6',
  );
  report('The same, nothing changed', warm, 'that loop', looped, `${(warm / looped).toFixed(3)} times`, 'at most 0.02');
} else {
  console.log('24 mixed specs: skipped, since an engine is missing; see rsm doctor');
}

const [many, few] = [2000, 200].map((count) => {
  const folder = join(scratch, String(count));
  const spec = JSON.parse(readFileSync(join(ROOT, 'docs', 'examples', 'seat-booking.sm.json'), 'utf8'));
  mkdirSync(folder);
  for (let n = 0; n < count; n++)
    writeFileSync(join(folder, `${n}.sm.json`), JSON.stringify({ ...spec, name: String(n) }));
  return ['check-all', folder, String(count)];
});
const cold = (work) => (args) => (rmSync(join(scratch, 'cache'), { recursive: true, force: true }), work(args));
compare(
  '2,000 tiny .sm.json specs',
  [],
  [many, few].map((args) => () => cold(rsm)(args)),
  5,
  '200',
  'at most 11',
);
const [large, small] = [many, few].map(cold(peakMegabytes));
console.log(`Their memory: ${large} MB; 200: ${small} MB; ${(large / small).toFixed(2)} times (target: at most 2)`);
