import { beforeAll, describe, expect, test } from 'vitest';
import { withOverridesInInstances } from '../../../../engines/checkers/tlc/faults/instance-overrides.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { folderWith, rsmJson } from '../../../support/cli.js';
import { checkOnTlc, tla, tlaModel } from '../../../support/tla.js';

beforeAll(loadGrammar);

const COUNTER = String.raw`EXTENDS Naturals
VARIABLE n
Limit == 1
Unused == 1
Step == n' = IF n < Limit THEN n + 1 ELSE 0`;

describe('an override of a definition that came through INSTANCE', () => {
  test.for([
    ['INSTANCE Counter\nNext == Step', 'Limit <- Big', 'Limit <- [Counter] Big'],
    ['LOCAL INSTANCE Counter\nNext == Step', 'Limit = 3', 'Limit = [Counter] 3'],
    ['INSTANCE Middle\nNext == Step', 'Limit = 3', 'Limit = [Counter] 3'],
    ['C == INSTANCE Counter\nNext == C!Step', 'C!Limit <- Big', 'Limit <- [Counter] Big'],
    ['C == INSTANCE Counter\nNext == C!Step', 'Limit = 3', 'Limit = [Counter] 3'],
    ['C == INSTANCE Counter\nD == INSTANCE Counter\nNext == C!Step \\/ D!Step', 'C!Limit <- Big', 'a gap'],
    ['C == INSTANCE Counter\nLimit == 2\nNext == C!Step', 'Limit = 3', ''],
    ['INSTANCE Counter\nNext == Step', 'Unused = 3', ''],
    ['INSTANCE Counter\nNext == Step', 'Limit <- [Counter] Big', ''],
    ['EXTENDS Counter\nNext == Step', 'Limit = 3', ''],
    ['A == INSTANCE Sums\nB == INSTANCE Sums\nNext == A!Twice = B!Twice', 'A!Base = 3', 'Base = [Sums] 3'],
    ['INSTANCE Outer\nNext == Step', 'Size = 3', 'Size = [Outer] 3'],
  ])('%s, with %s: %j', ([M, binding, expected]) => {
    const written = tlaModel(
      {
        M,
        Counter: COUNTER,
        Middle: 'EXTENDS Counter',
        Sums: 'Base == 1\nTwice == <<Base, Base>>',
        Outer: 'Size == 1\nINSTANCE Inner WITH K <- Size',
        Inner: 'CONSTANT K\nStep == K',
      },
      `NEXT Next CONSTANT ${binding}`,
    );
    const { model, gaps } = withOverridesInInstances(written);
    const added = model.config.constants.slice(1).map(({ text }) => text);
    expect([...added, ...gaps.map(() => 'a gap')].join()).toBe(expected);
  });

  test.for([
    ['', 'C!Step', { verdict: 'VIOLATION' }],
    ['D == INSTANCE Counter', 'C!Step \\/ D!Step', { reason: 'bad-config', message: 'several instances define Limit' }],
  ])('is never ignored by the built-in checker: %s %s', async ([more, next, expected]) => {
    const M = `EXTENDS Naturals\nVARIABLE n\nC == INSTANCE Counter\n${more}\nInit == n = 0\nNext == ${next}\nInv == n < 2`;
    const cwd = folderWith({
      'M.tla': tla('M', M),
      'Counter.tla': tla('Counter', COUNTER),
      'M.cfg': 'INIT Init NEXT Next INVARIANT Inv CONSTANT Limit = 3',
    });
    expect(await rsmJson(['check', 'M.tla', '--engine', 'builtin'], { cwd })).toMatchObject(expected);
  });

  test('takes effect on the real TLC, as a value and under a named instance', async (context) => {
    const M = 'EXTENDS Naturals\nVARIABLE n\nC == INSTANCE Counter\nInit == n = 0\nNext == C!Step\nInv == n < 9';
    const result = await checkOnTlc(
      context,
      { M, Counter: COUNTER },
      'INIT Init NEXT Next INVARIANT Inv CONSTANT Limit = 3',
    );
    expect(result).toMatchObject({ verdict: 'PASS', stats: { distinctStates: 4 } });
  });
});

describe('an assumption that comes through INSTANCE, on the real TLC', () => {
  const CFG = 'INIT Init NEXT Next INVARIANT Inv';
  const rest = (step) => `Init == n = 0\nNext == n' = ${step}\nInv == n < 2`;
  const nested = (size) => String.raw`EXTENDS Naturals
VARIABLE n
  ---- MODULE Outer ----
  CONSTANT Size
    ---- MODULE Ring ----
    CONSTANT K
    ASSUME /\ K > 0
           /\ \/ K < 5
              \/ K = 7
    ASSUMPTION Even == K # 3
    After(i) == (i + 1) % K
    ====
  R == INSTANCE Ring WITH K <- Size
  ====
O == INSTANCE Outer WITH Size <- ${size}
${rest('O!R!After(n)')}`;

  test.for([
    [2, { verdict: 'PASS' }],
    [3, { reason: 'assumption-false', location: { line: 11 } }],
    [6, { reason: 'assumption-false', location: { line: 8 } }],
    [7, { verdict: 'VIOLATION', location: { line: 19 } }],
  ])('is checked in a module nested twice (%i)', async ([size, expected], context) => {
    expect(await checkOnTlc(context, { M: nested(size) }, CFG)).toMatchObject(expected);
  });

  test.for([
    ['ASSUME \\A i \\in Nat : i + K > i', 'I!One - n', 'UNPROVEN'],
    ['ASSUME \\A i \\in Nat : i + K > i', '1 - n', 'PASS'],
    ['AXIOM \\A i \\in Nat : i + K > i', 'I!One - n', 'PASS'],
    [
      'Is(i) == i > K\nASSUME (K > 0) /\\ \\A j \\in {1} : \\A i \\in Nat : Is(i + j) \\in BOOLEAN',
      'I!One - n',
      'PASS',
    ],
    ['Is(i) == i > K\nASSUME /\\ \\A i : Is(i) \\in BOOLEAN\n       /\\ K > 1', 'I!One - n', 'ERROR'],
    ['ASSUME PrintT(K) /\\ K > 1', 'I!One - n', 'ERROR'],
  ])('%s, with the step %s: %s', async ([assumption, step, verdict], context) => {
    const M = `EXTENDS Naturals\nVARIABLE n\nI == INSTANCE Inner WITH K <- 1\n${rest(step)}`;
    const result = await checkOnTlc(
      context,
      { M, Inner: `EXTENDS Naturals, TLC\nCONSTANT K\n${assumption}\nOne == K` },
      CFG,
    );
    expect(result.verdict, result.message).toBe(verdict);
  });
});
