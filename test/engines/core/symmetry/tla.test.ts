/** SYMMETRY in TLA+, where the configuration gives the permutations. */
import { beforeAll, expect, test } from 'vitest';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { checked } from '../../languages/tla/lower/checked.js';
import { upTo } from './values.js';

beforeAll(loadGrammar);

const MARKS = String.raw`EXTENDS Naturals, FiniteSets, TLC CONSTANTS A, B VARIABLE marked
Init == marked = {}
Next == \E m \in A \cup B : marked' = marked \cup {m}
Some(S) == IF Cardinality(S) > 1 THEN Permutations(S) ELSE {}
`;
const atoms = (name, count) => `{${upTo(count).map((at) => name + at)}}`;
const marks = (symmetry, a, b) =>
  checked(
    `${MARKS}Sym == ${symmetry}`,
    `CONSTANTS A = ${atoms('a', a)} B = ${atoms('b', b)} INIT Init NEXT Next SYMMETRY Sym`,
  );

test.for([
  ['Permutations(A)', 12, 0, 13],
  [String.raw`Permutations(A) \cup Permutations(B)`, 12, 12, 169],
  [String.raw`Some(A) \cup Some(B)`, 12, 1, 26],
  [String.raw`UNION {Permutations(S) : S \in {A, B}}`, 12, 2, 39],
  [String.raw`LET Both(S) == Permutations(S \cup B) IN Both(A)`, 6, 6, 13],
  // A filter sees every permutation, and not only the swaps. These have no fixed point, and so make the rotations.
  [String.raw`{p \in Permutations(A) : \A a \in A : p[a] # a}`, 3, 0, 4],
  [String.raw`{p @@ q : p \in Permutations(A), q \in Permutations(B)}`, 3, 2, 12],
])('under %s, of %i and %i, there are %i states', ([symmetry, a, b, states]) => {
  expect(marks(symmetry, a, b)).toMatchObject({
    verdict: 'PASS',
    stats: { distinctStates: states },
    secondOpinion: { states },
  });
});

test('the rotations of a ring leave the necklaces of six beads', () => {
  const ring = String.raw`${MARKS}CONSTANTS a0, a1, a2, a3, a4, a5
    Sym == {a0 :> a1 @@ a1 :> a2 @@ a2 :> a3 @@ a3 :> a4 @@ a4 :> a5 @@ a5 :> a0}`;
  const constants = `${upTo(6)
    .map((at) => `a${at} = a${at}`)
    .join(' ')} A = ${atoms('a', 6)} B = {}`;
  expect(checked(ring, `CONSTANTS ${constants} INIT Init NEXT Next SYMMETRY Sym`)).toMatchObject({
    stats: { distinctStates: 14 },
    secondOpinion: { states: 14 },
  });
});

test.for(['Permutations({1, 2})', '{A}', '{[a \\in A |-> CHOOSE b \\in A : TRUE]}'])(
  '%s is no symmetry',
  (symmetry) => {
    expect(marks(symmetry, 2, 0).message).toContain('a symmetry must be a set of permutations of model values');
  },
);

const VIEWED = String.raw`EXTENDS Naturals, TLC CONSTANT A VARIABLES last, marked
Init == last \in A /\ marked = {}
Next == \E a \in A : last' = a /\ marked' = IF a \in marked THEN marked \ {a} ELSE marked \cup {a}
Sym == Permutations(A)
Seen == marked`;

test.for([
  // The least image puts `last` first, so the view can tell whether that member is marked. TLC counts the same.
  [3, 6],
  [12, 13],
])('under a view too, %i members have %i states', ([count, states]) => {
  expect(checked(VIEWED, `CONSTANT A = ${atoms('a', count)} INIT Init NEXT Next SYMMETRY Sym VIEW Seen`)).toMatchObject(
    {
      stats: { distinctStates: states },
      secondOpinion: { states },
    },
  );
});
