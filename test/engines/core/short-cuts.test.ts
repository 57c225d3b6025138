/** Where the emitter writes out the usual case of a primitive, the unusual ones keep their meaning. */
import { beforeAll, expect, test } from 'vitest';
import { loadGrammar } from '../../../engines/languages/tla/grammar.js';
import { checked } from '../languages/tla/lower/checked.js';

beforeAll(loadGrammar);

const resultOf = (start, claim) =>
  checked(
    `EXTENDS Integers, FiniteSets\nCONSTANTS m, n, p_1, q_1\nVARIABLE x\nInit == x \\in ${start}\nNext == x' = x\nInv == ${claim}`,
    'CONSTANTS m = m n = n p_1 = p_1 q_1 = q_1 INIT Init NEXT Next INVARIANT Inv',
  );

test.for([
  ['{"a", "b", "c"}', '(x \\in {"a", "b"}) = (x # "c")'],
  ['{m}', 'x \\notin {"a", "b"} /\\ x # "a" /\\ x # 1 /\\ x \\notin {1, 2} /\\ x # p_1 /\\ x \\in {n, m}'],
  ['1..2', '<<5, 6>>[x] = 4 + x'],
  ['{0, 3}', '[<<5, 6>> EXCEPT ![x] = 0] = <<5, 6>>'],
  ['0..1', '[k \\in 0..1 |-> k + 5][x] = 5 + x'],
  ['0..3000', 'Cardinality((1..20) \\ {x % 25}) = IF x % 25 \\in 1..20 THEN 19 ELSE 20'],
  [
    '{s \\in UNION {[1..k -> 1..9] : k \\in {3, 4}} : \\A k \\in DOMAIN s : s[k] = 2}',
    'x \\in {<<2, 2, 2>>, <<2, 2, 2, 2>>}',
  ],
  ['{1}', 'Cardinality(SUBSET (1..x + 12)) = Cardinality({s : s \\in SUBSET (1..x + 12)})'],
  ['[1..2 -> 0..20]', '(x \\in [1..2 -> {k \\in Nat : k % 3 > 0}]) = (x[1] % 3 > 0 /\\ x[2] % 3 > 0)'],
])('in %s, %s', ([start, claim]) => {
  expect(resultOf(start, claim).verdict).toBe('PASS');
});

test.for([
  ['{1}', 'x \\notin {"a", "b"}', /cannot be compared/],
  ['{1}', 'x # "a"', /cannot be compared/],
  ['{p_1}', 'x # q_1', /cannot be compared/],
  ['{p_1}', 'x \\notin {"a"}', /cannot be compared/],
  ['{<<1>>}', 'x # <<"a">>', /cannot be compared/],
  ['{0}', '<<5, 6>>[x] > 0', /not in the domain/],
  ['{3}', '<<5, 6>>[x] > 0', /not in the domain/],
  ['{1}', '{5, 6}[x] > 0', /a function is needed/],
])('in %s, %s has no value', ([start, claim, message]) => {
  expect(resultOf(start, claim)).toMatchObject({ verdict: 'ERROR', message: expect.stringMatching(message) });
});
