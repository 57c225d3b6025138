// `top/link` leads to `far/specs`, so `top/link/..` is `far`. Where a wrong reading would look, `top` has a decoy.
import { readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pathFrom, pathTo, resolveDotDot } from '../../engines/kit/path.js';
import { plan } from '../../src/check/plan.js';
import { folderWith, ROOT, rsmJson } from '../support/cli.js';

const MACHINE = readFileSync(join(ROOT, 'docs/examples/seat-booking.sm.json'), 'utf8');
const tla = (name, rest = '') => `---- MODULE ${name} ----\n${rest}\n====\n`;
const limit = (value) => `module limit { pure val LIMIT = ${value} }`;
const ring = (imports) => `module ring {
  ${imports}
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 3
  invariant Small = n < LIMIT
}`;

function linked(files) {
  const root = folderWith({ 'top/.keep': '', 'far/specs/.keep': '', ...files });
  symlinkSync('../far/specs', join(root, 'top/link'));
  return root;
}

test('a path leads where the operating system says', () => {
  const root = linked({ 'far/specs/deep/.keep': '', 'top/specs/.keep': '' });
  symlinkSync(join(root, 'top'), join(root, 'far/specs/deep/back'));
  const steps = fc.array(fc.nat(), { maxLength: 8 });
  const choices = ['..', '..', '.', '', 'top', 'link', 'far', 'specs', 'deep', 'back'];
  const exists = (path) => statSync(path, { throwIfNoEntry: false });
  fc.assert(
    fc.property(steps, (picks) => {
      const path = picks.reduce((at, pick) => {
        const next = choices.map((step) => `${at}/${step}`).filter(exists);
        return next[pick % next.length];
      }, `${root}/top/link`);
      const real = realpathSync.native(path);
      expect(realpathSync(resolve(resolveDotDot(path)))).toBe(real);
      expect(realpathSync(pathFrom(`${root}/top/link`, pathTo(`${root}/top/link`, real)))).toBe(real);
    }),
    { seed: 20261229, numRuns: 300 },
  );
});

test('a path that climbs out of no link stays as it was written', () => {
  const path = `${linked({})}/top/./../top/link/a.tla`;
  expect(resolveDotDot(path)).toBe(path);
});

describe('.. from a linked folder', () => {
  const both = (name, text) => ({ [`far/${name}`]: text, [`top/${name}`]: text });
  const A = { 'far/specs/A.tla': tla('A', 'EXTENDS Lib'), 'far/specs/A.cfg': 'INIT Init' };
  const LIB = both('lib/Lib.tla', tla('Lib'));

  test.for([
    ["the spec's path", { ...both('B.tla', tla('B')), ...both('B.cfg', 'INIT Init') }, '../B.tla', {}, 'far/B.cfg'],
    ['a SPEC line', { ...both('B.tla', tla('B')), 'far/specs/b.cfg': '\\* SPEC: ../B.tla' }, 'b.cfg', {}, 'far/B.tla'],
    ['--lib', { ...A, ...LIB }, 'A.tla', { lib: 'top/link/../lib' }, 'far/lib/Lib.tla'],
    ['rsm.json', { ...A, ...LIB, 'far/specs/rsm.json': '{"lib":["../lib"]}' }, 'A.tla', {}, 'far/lib/Lib.tla'],
    ['-config', { ...A, ...both('b.cfg', 'INIT Init') }, 'A.tla', { args: ['-config', '../b.cfg'] }, 'far/b.cfg'],
  ])('in %s', async ([, files, spec, { lib, args }, expected]) => {
    const root = linked(files);
    const settings = { findsProject: true, args, libraries: lib && [`${root}/${lib}`] };
    const { inputs, fault } = await plan(`${root}/top/link/${spec}`, 'check', settings);
    expect(fault).toBeUndefined();
    expect(inputs.files).toContain(join(root, expected));
  });

  test("in a sweep's folder", async () => {
    const cwd = linked({ 'far/more/a.sm.json': MACHINE, 'top/more/a.sm.json': '{}' });
    const { verdict, results } = await rsmJson(['check-all', 'top/link/../more'], { cwd });
    expect([verdict, results[0].spec]).toEqual(['PASS', 'far/more/a.sm.json']);
  });

  test.for(['builtin', 'quint'])('in a Quint import, under %s, with one module reached both ways', async (engine) => {
    const cwd = linked({
      'far/specs/ring.qnt': ring('import unit.* from "./unit"\n  import limit.* from /* up */ "../limit"'),
      'far/specs/unit.qnt': 'module unit { pure val ONE = 1 }',
      'far/limit.qnt': 'module limit { import unit as U from "./specs/unit"\n pure val LIMIT = 2 * U::ONE }',
      'top/limit.qnt': limit(3),
    });
    const result = await rsmJson(['check', 'top/link/ring.qnt', '--engine', engine], { cwd });
    expect(result).toMatchObject({ verdict: 'VIOLATION', properties: [{ name: 'Small' }] });
  });

  test('in a Quint import holds for its mutants too', async () => {
    const cwd = linked({ 'far/specs/ring.qnt': ring('import limit.* from "../limit"'), 'far/limit.qnt': limit(3) });
    const { mutants } = await rsmJson(['mutate', 'top/link/ring.qnt', '--engine', 'builtin'], { cwd });
    expect(mutants.map(({ status }) => status)).toContain('killed');
    expect(JSON.stringify(mutants)).not.toContain('could not load');
  });

  test('in a Quint import falls back on the file that Quint itself would take', async () => {
    const cwd = linked({ 'far/specs/ring.qnt': ring('import limit.* from "../limit"'), 'top/limit.qnt': limit(3) });
    expect((await rsmJson(['verify', 'top/link/ring.qnt', '--engine', 'builtin'], { cwd })).verdict).toBe('PASS');
  });

  test('finds a library that the sweep knows by another name', async () => {
    const cwd = linked({
      'far/specs/ring.qnt': ring('import limit.* from "../lib/limit"'),
      'far/lib/limit.qnt': limit(3),
    });
    symlinkSync('../far/lib', join(cwd, 'top/shared'));
    const { verdict, skipped } = await rsmJson(['verify-all', 'top', '1', '--engine', 'builtin'], { cwd });
    expect([verdict, skipped]).toMatchObject(['PASS', [{ path: 'top/shared/limit.qnt' }]]);
  });
});

describe('a sweep that meets a broken link', () => {
  const sweepWith = (name, target, ...args) => {
    const cwd = folderWith({ 'a.sm.json': MACHINE });
    symlinkSync(target, join(cwd, name));
    return rsmJson(['check-all', '.', ...args], { cwd });
  };

  test.for([
    ['shared', '../gone'],
    ['v1.2', 'a.sm.json/below'],
    ['loop', 'loop'],
    ['b.smt2', 'gone.smt2'],
  ])('names %s, which leads to %s', async ([name, target]) => {
    const { verdict, skipped, warnings } = await sweepWith(name, target);
    const reason = `a link to ${target}, which cannot be reached`;
    expect([verdict, skipped, warnings]).toEqual(['PASS', [{ path: name, reason }], [expect.stringContaining(reason)]]);
  });

  test("fails if it has a spec's name", async () => {
    const { verdict, results } = await sweepWith('b.qnt', 'gone.qnt');
    expect([verdict, results[1].message]).toEqual(['ERROR', 'b.qnt is a link to gone.qnt, which does not exist']);
  });

  test.for([['old', '--exclude=old'], ['.#a.tla'], ['node_modules']])(
    'does not warn of %s',
    async ([name, ...args]) => {
      expect(await sweepWith(name, 'gone', ...args)).toMatchObject({ skipped: [{ path: name }], warnings: [] });
    },
  );
});
