import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { argvOf } from '../../engines/kit/flags.js';
import { Sources } from '../../engines/kit/sources.js';
import { defaultChecker } from '../../engines/registry.js';
import { settleArguments } from '../../src/spec/arguments.js';
import { expectationOf } from '../../src/spec/expectation.js';
import { loadSpec } from '../../src/spec/load.js';
import { folderWith } from '../support/cli.js';

const load = (name, text) => loadSpec(join(folderWith({ [name]: text }), name), new Sources());

async function settle(name, text, mode = 'check', commandLine = []) {
  const spec = await load(name, text);
  const { grammar } = (await defaultChecker(spec.entry, mode).load()).checker;
  const gaps = [];
  const flags = settleArguments({ ...spec, grammar, path: spec.file.path, mode, commandLine }, (gap) =>
    gaps.push(gap.message),
  );
  return { argv: argvOf(flags).join(' '), gaps };
}

describe('directives', () => {
  test.for([
    ['a.fizz', '# EXPECT: PASS'],
    ['a.qnt', '  /// EXPECT: PASS'],
    ['a.qnt', '/* EXPECT: PASS */'],
    ['A.tla', '\uFEFF\\* EXPECT: PASS\r\n'],
    ['A.tla', '(* EXPECT: PASS *)'],
    ['A.tla', '(*****\n * EXPECT: PASS\n *****)'],
  ])('%s: %j is read', async ([name, text]) => {
    expect((await load(name, text)).header).toMatchObject({
      directives: [{ name: 'EXPECT', value: 'PASS' }],
    });
  });

  const BELOW = '\n'.repeat(10);

  test.for([
    ['a.qnt', `${BELOW}// EXPECT: PASS`, '// EXPECT: PASS'],
    ['a.qnt', `${BELOW}/* VERIFY-ARG: --invariant=i */`, '// VERIFY-ARGS: --invariant=i'],
    ['a.qnt', '// CHECK_ARGS: --max-steps=3', '// CHECK-ARGS: --max-steps=3'],
    ['a.qnt', '// verify-args: --max-steps=3', '// VERIFY-ARGS: --max-steps=3'],
    ['a.qnt', '// VERIFY‑ARGS : --max-steps=3', '// VERIFY-ARGS: --max-steps=3'],
    ['a.qnt', '// VERIFY-FLAGS: --max-steps=3', '// VERIFY-ARGS: --max-steps=3'],
    ['a.qnt', '// VERIFY-ARG: invariant=i', '// VERIFY-ARGS: invariant=i'],
    ['a.qnt', '// CHECK ARGS --max-steps=3', '// CHECK-ARGS: --max-steps=3'],
    ['a.qnt', '// VERIFY-ARGS: --max-steps=3\n//   --invariant i', '// VERIFY-ARGS: --invariant i'],
    ['a.qnt', '// ENGNIE: builtin,tlc', '// ENGINE: builtin,tlc'],
    ['a.qnt', '// Engine: TLC', '// ENGINE: tlc'],
    ['a.qnt', '# EXPECT: PASS', '// EXPECT: PASS'],
    ['a.qnt', 'module a { // EXPECT: VIOLATION safe', '// EXPECT: VIOLATION safe'],
    ['a.fizz', '# EXPECTS: VIOLATION', '# EXPECT: VIOLATION'],
    ['a.fizz', '# expect: violation Safe', '# EXPECT: VIOLATION Safe'],
    ['A.tla', '(* EXPECTED-STATES: 1,024 *)', '\\* EXPECT-STATES: 1,024'],
    ['A.tla', 'EXPECT: VIOLATION\n---- MODULE A ----', '\\* EXPECT: VIOLATION'],
    ['A.cfg', '\\* CHECK-ARG: -deadlock', '\\* CHECK-ARGS: -deadlock'],
    ['a.smt2', '; EXPECT VIOLATION claim 2', '; EXPECT: VIOLATION claim 2'],
    ['A.lean', '-- EXEPCT: UNPROVEN', '-- EXPECT: UNPROVEN'],
  ])('%s: %j is refused, with the right line', async ([name, text, right]) => {
    const { problem } = await load(name, text).catch((error) => error);
    const line = text.startsWith(BELOW) ? 11 : text.includes('\n//') ? 2 : 1;
    expect(problem).toMatchObject({ reason: 'bad-header', location: { line } });
    expect(problem.advice.split('lines: ')[1]).toBe(right);
  });

  test.for([
    '// Expect the counter to grow',
    '// Expect violation',
    '// expected: it never overflows',
    '// Expected: PASS',
    '// Engine: a diesel',
    '// EXCEPT when idle',
    '// USAGE: --invariant=safe',
    '// Check args before use',
    '// Write `VERIFY-ARGS: --max-steps=3` to bound it',
    'val s = "EXPECT: PASS"',
    'const ENGINE: str',
    `${BELOW}// EXPECT: the queue to drain`,
    `${BELOW}// Expected: VIOLATION`,
    `${BELOW}// ENGINE: runs the pump`,
  ])('%j is no directive', async (text) => {
    expect((await load('a.qnt', text)).header).toEqual({ directives: [] });
  });

  test('prose may explain a flag on the next line', async () => {
    const { header } = await load('a.qnt', '// VERIFY-ARGS: --max-steps=3\n// --max-steps is enough here');
    expect(header.directives).toHaveLength(1);
  });
});

describe('arguments', () => {
  test("verify inherits CHECK-ARGS less the sampler's flags", async () => {
    const header =
      '// CHECK-ARGS: --witnesses a b --invariant=i --maxSamples 5 --backend=typescript --max-steps=8 --mbt';
    expect((await settle('a.qnt', header, 'verify')).argv).toBe('--invariant=i --max-steps=8');
  });

  test('the command line replaces the same flag, however it is spelt', async () => {
    const { argv } = await settle('a.qnt', '// CHECK-ARGS: --max-steps=8 --invariant=i', 'check', ['--maxSteps', '2']);
    expect(argv).toBe('--invariant=i --maxSteps 2');
  });

  test.for([
    ['--max-steps=3 --invariant "a and b"', '--max-steps=3', '"a and b"'],
    ['--invariants a $(b) c', '--invariants a c', '$(b)'],
    ['--max-steps=3 --main=m;', '--max-steps=3', '--main=m;'],
  ])('%s loses its unsafe token, by name', async ([written, argv, dropped]) => {
    expect(await settle('a.qnt', `// CHECK-ARGS: ${written}`)).toEqual({
      argv,
      gaps: [expect.stringContaining(dropped)],
    });
  });

  test.for([
    ['a.qnt', '// CHECK-ARGS: --outItf=t.json', /--outItf=t.json: it writes files/],
    ['a.qnt', '// CHECK-ARGS: --hurry', /--hurry: it is not a known flag/],
    ['a.qnt', '// CHECK-ARGS: --max-steps=ten', /a whole number/],
    ['a.qnt', '// VERIFY-ARGS: --server-endpoint=localhost:1', /started itself/],
    ['a.qnt', '// VERIFY-ARGS: --backend=veil', /download/],
    ['A.tla', '\\* CHECK-ARGS: -simulate file=t,num=1', /writes files/],
    ['A.tla', '\\* CHECK-ARGS: -config ../B.cfg', /outside the spec's folder/],
    ['A.tla', '\\* CHECK-ARGS: -deadlock Other', /belongs to no flag/],
    ['a.fizz', '# CHECK-ARGS: install-skills', /belongs to no flag/],
    ['a.fizz', '# CHECK-ARGS: constructor', /belongs to no flag/],
  ])('%s: %s is refused', async ([name, text, why]) => {
    await expect(settle(name, text, 'verify')).rejects.toThrow(why);
  });

  test('an unknown flag on the command line goes through, as a gap', async () => {
    expect(await settle('A.tla', 'x', 'check', ['-new', '3'])).toEqual({
      argv: '-new 3',
      gaps: [expect.stringContaining('-new 3')],
    });
  });

  test.for([
    ['A.tla', '-tool'],
    ['a.qnt', '--out=x.json'],
  ])('%s: %s is refused on the command line too', async ([name, flag]) => {
    await expect(settle(name, 'x', 'check', [flag])).rejects.toThrow(/rsm sets it itself/);
  });
});

describe('expectations', () => {
  test.for([
    ['saga-buggy.fizz', 'VIOLATION'],
    ['SagaBuggy.tla', 'VIOLATION'],
    ['MCBuggy2.tla', 'VIOLATION'],
    ['saga_BUGGY.qnt', 'VIOLATION'],
    ['debuggy.fizz', 'PASS'],
    ['buggyness.fizz', 'PASS'],
    ['buggy/saga.fizz', 'PASS'],
  ])('%s is expected to give %s', ([path, verdict]) => {
    expect(expectationOf(path).verdict).toBe(verdict);
  });

  test.for(['EXPECT: ERROR', 'EXPECT: PASS Safe', 'EXPECT-STATES: many', 'EXPECT: PASS\n# EXPECT: VIOLATION'])(
    '%j is refused',
    async (text) => {
      const { header } = await load('a.fizz', `# ${text}`);
      expect(() => expectationOf('a.fizz', header)).toThrow(/EXPECT/);
    },
  );
});
