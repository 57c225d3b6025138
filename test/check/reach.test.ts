/** Whether a state can be reached: asked with `rsm reach`, or required by a header or a project file. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reach, sweep, verify, check, mutate } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { tla } from '../support/tla.js';

const quint = (header = '', more = '') => `${header}
module jugs {
  var x: int
  var y: int
  action init = all { x' = 0, y' = 0 }
  action up = all { x < 4, x' = x + 1, y' = y ${more} }
  action copy = all { y < x, y' = x, x' = x }
  action step = any { up, copy }
  val small = x < 2
  val ordered = y <= x
}`;
const module = (header = '', more = '') =>
  `${header}\n${tla(
    'Jugs',
    `EXTENDS Naturals, TLC
VARIABLES x, y
Init == x = 0 /\\ y = 0
up == x < 4 /\\ x' = x + 1 /\\ y' = y ${more}
copy == y < x /\\ y' = x /\\ x' = x
Next == up \\/ copy
small == x < 2
ordered == y <= x`,
  )}`;
const CONFIG = 'INIT Init NEXT Next ';

const LANGUAGES = {
  Quint: {
    equals: '==',
    spec: (invariant, directives = [], asserts = false) => {
      const header = [...(invariant ? [`CHECK-ARGS: --invariant=${invariant}`] : []), ...directives];
      const text = quint(header.map((line) => `// ${line}`).join('\n'), asserts ? ', assert(x < 1)' : '');
      return join(folderWith({ 'jugs.qnt': text }), 'jugs.qnt');
    },
  },
  'TLA+': {
    equals: '=',
    spec: (invariant, directives = [], asserts = false) => {
      const text = module(directives.map((line) => `\\* ${line}`).join('\n'), asserts ? '/\\ Assert(x < 1, "no")' : '');
      const config = `${CONFIG}CHECK_DEADLOCK FALSE ${invariant && `INVARIANT ${invariant}`}`;
      return join(folderWith({ 'Jugs.tla': text, 'Jugs.cfg': config }), 'Jugs.tla');
    },
  },
};
const actionsOf = ({ trace }) => trace.states.map(({ action }) => action);
const builtin = { engine: 'builtin' };

describe.for(Object.entries(LANGUAGES))('%s', ([, { spec, equals }]) => {
  test('a shortest way is found, past a broken invariant and a failed assertion', async () => {
    const result = await reach(spec('small', [], true), `y ${equals} 3`);
    expect(result).toMatchObject({ verdict: 'PASS', exitCode: 0, reason: 'reached' });
    expect(actionsOf(result)).toEqual([null, 'up', 'up', 'up', 'copy']);
  });

  test('an initial state counts', async () => {
    expect(actionsOf(await reach(spec(''), `x ${equals} 0`))).toEqual([null]);
  });

  test('only the whole space shows that there is none', async () => {
    expect(await reach(spec('small'), 'y > x')).toMatchObject({
      exitCode: 1,
      reason: 'state-unreachable',
      method: 'exhaustive',
      stats: { distinctStates: 15 },
    });
    const args = ['--max-steps', '3'];
    expect(await reach(spec(''), `y ${equals} 3`, { args })).toMatchObject({ exitCode: 3, reason: 'search-cut' });
    expect((await reach(spec(''), `y ${equals} 2`, { args, strict: true })).exitCode).toBe(0);
  });

  test.for(['', 'x >', 'z > 1', "x' > 1", 'x + 1'])('"%s" is an error', async (expression) => {
    expect(await reach(spec(''), expression)).toMatchObject({ verdict: 'ERROR', location: null });
  });

  test('a header requires states, each of which is a property', async () => {
    const required = [`REACH: y ${equals} 4`, 'REACH: x > 0'];
    expect(await verify(spec('ordered', required), builtin)).toMatchObject({
      reason: 'verified',
      properties: ['ordered', `reach y ${equals} 4`, 'reach x > 0'].map((name) => ({ name, status: 'holds' })),
      stats: { distinctStates: 15 },
      trace: null,
    });
    const failed = await verify(spec('ordered', [...required, 'REACH: x > 4']), builtin);
    expect(failed.reason).toBe('state-unreachable');
    expect(failed.properties.map(({ status }) => status)).toEqual(['holds', 'holds', 'holds', 'violated']);
  });

  test('a required state does not make up for a broken invariant, and is enough without one', async () => {
    expect((await verify(spec('small', ['REACH: x > 0']), builtin)).reason).toBe('invariant-violated');
    expect((await verify(spec('', ['REACH: x > 0']), builtin)).verdict).toBe('PASS');
    expect((await verify(spec('', ['REACH: x > 4']), builtin)).verdict).toBe('VIOLATION');
  });

  test.for(['REACH x > 0', 'Reach: x > 0', 'REACHABLE: x > 0', 'RAECH: done', 'REACH:'])(
    '"%s" is not lost in silence',
    async (line) => {
      expect((await verify(spec('ordered', [line]), builtin)).reason).toBe('bad-header');
    },
  );
});

test.for(['Each: node has a lock', 'EACH: x = 1', 'Reach the end of the queue.', 'Reach: every node gets the message'])(
  'the prose "%s" is left alone',
  async (line) => {
    expect((await verify(LANGUAGES['TLA+'].spec('ordered', [line]), builtin)).verdict).toBe('PASS');
  },
);

test('a sampled check stays UNPROVEN where the state is reached, and fails where it is not', async () => {
  const sampled = (line) => check(LANGUAGES.Quint.spec('ordered', [line]), { args: ['--max-samples=5'] });
  expect((await sampled('REACH: x > 3')).reason).toBe('sampled');
  expect(await sampled('REACH: x > 4')).toMatchObject({ reason: 'state-unreachable', method: 'exhaustive' });
});

test('rsm.json requires states in a sweep, under each of its constants', async () => {
  const folder = folderWith({
    'Up.tla': tla(
      'Up',
      "EXTENDS Naturals\nCONSTANT N\nVARIABLE x\nInit == x = 0\nNext == x' = (x + 1) % N\nOk == x < N",
    ),
    'Up.cfg': `${CONFIG}CONSTANT N = 5 INVARIANT Ok`,
    'rsm.json': JSON.stringify({
      models: [{ spec: 'Up.tla', engine: 'builtin', reach: 'x = 2', const: { N: [2, 3] } }],
    }),
  });
  const { results } = await sweep(folder, { mode: 'verify' });
  expect(results.map(({ reason }) => reason)).toEqual(['state-unreachable', 'verified']);
});

test('a required state kills a mutant that does less', async () => {
  const { properties } = await mutate(LANGUAGES['TLA+'].spec('ordered', ['REACH: y = 4']), builtin);
  expect(properties.find(({ name }) => name === 'reach y = 4').kills).toBeGreaterThan(0);
});

describe('in TLA+', () => {
  const owner = (config, header = '') =>
    join(
      folderWith({
        'Own.tla': `${header}\n${tla(
          'Own',
          `EXTENDS TLC, Naturals\nCONSTANT P\nVARIABLES held, n\nInit == held = {} /\\ n = 0
Next == n' = n + 1 /\\ \\E p \\in P : held' = {p}\nSym == Permutations(P)\nFew == n < 3\nHeld == held`,
        )}`,
        'Own.cfg': `${CONFIG}CONSTANT P = {p1, p2} CONSTRAINT Few ${config}`,
      }),
      'Own.tla',
    );

  test('a condition may name a model value, and tell apart what SYMMETRY or VIEW merges', async () => {
    for (const value of ['p1', 'p2'])
      expect((await reach(owner('SYMMETRY Sym'), `held = {${value}}`)).exitCode).toBe(0);
    expect((await reach(owner('VIEW Held'), 'n = 2')).exitCode).toBe(0);
  });

  test('a constraint cuts the search', async () => {
    expect(await reach(owner(''), 'n = 9')).toMatchObject({ exitCode: 3, message: expect.stringContaining('Few') });
  });

  test("a header's checker, and the flags that only that one has, do not stand in the way", async () => {
    expect((await reach(owner('', '\\* ENGINE: tlc\n\\* CHECK-ARGS: -dfid 5'), 'n = 2')).exitCode).toBe(0);
    expect((await reach(owner(''), 'n = 2', { engine: 'tlc' })).reason).toBe('bad-usage');
  });

  test('PlusCal needs no translation', async () => {
    const body = 'EXTENDS Naturals\n(* --algorithm P { variable x = 0; { a: x := 1; b: x := x + 1; } } *)';
    const path = join(folderWith({ 'P.tla': tla('P', body), 'P.cfg': 'SPECIFICATION Spec' }), 'P.tla');
    expect(actionsOf(await reach(path, 'pc = "Done" /\\ x = 2'))).toEqual([null, 'a', 'b']);
  });

  test('time that runs out is UNPROVEN', async () => {
    const body = "EXTENDS Integers\nVARIABLE x\nInit == x = 0\nNext == x' = x + 1";
    const path = join(folderWith({ 'P.tla': tla('P', body), 'P.cfg': CONFIG }), 'P.tla');
    expect((await reach(path, 'x < 0', { timeoutMs: 800 })).reason).toBe('timeout');
  });
});

test('the command prints the way, and the cache tells one expression from another', async () => {
  const path = LANGUAGES['TLA+'].spec('small');
  const { stdout, exitCode } = await rsm(['reach', path, 'y = 1']);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/A shortest way there, 2 steps[^]*copy/)]);
  expect(await rsmJson(['reach', path, 'y = 1'])).toMatchObject({ exitCode: 0, cached: true });
  expect((await rsmJson(['reach', path, 'y = 5'])).exitCode).toBe(1);
  expect((await rsmJson(['verify', path, '--engine', 'builtin'])).reason).toBe('invariant-violated');
});

test('a language without the core is refused', async () => {
  const path = join(folderWith({ 'a.fizz': '# REACH: x == 1\naction Init:\n  x = 0\n' }), 'a.fizz');
  expect((await reach(path, 'x == 1')).reason).toBe('unsupported');
  expect((await verify(path)).reason).toBe('bad-header');
});
