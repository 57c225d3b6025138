/** The library of TLAPS, and the theorems of CommunityModules. Only proofs cite a theorem, so those are left out. */
import type { Library } from './module.js';

const TIMED_PROVERS = 'SMT CVC3 CVC4 Yices veriT Zipper Z3 Spass LS4 Zenon Isa AllProvers AllSMT AllIsa'.split(' ');
const PATIENT_METHODS = 'Auto Force SimplifyAndSolve Simplification Blast'.split(' ');
const OTHER_PRAGMAS = `SimpleArithmetic PTL IsaWithSetExtensionality SlowZenon SlowerZenon VerySlowZenon SlowestZenon AutoBlast
  ExpandENABLED ExpandCdot AutoUSE Lambdify ENABLEDaxioms LevelComparison Trivial IsaM(method) IsaMT(method,seconds)`;

const PRAGMAS = [
  ...TIMED_PROVERS.flatMap((name) => [name, `${name}T(seconds)`]),
  ...PATIENT_METHODS.flatMap((name) => ['', 'Slow', 'Slower', 'Slowest'].map((pace) => pace + name)),
  ...OTHER_PRAGMAS.split(/\s+/),
];

export const PROOF_MODULES: Library = {
  TLAPS: {
    text: `
      ${PRAGMAS.map((pragma) => `${pragma} == TRUE`).join('\n')}
      EnabledWrapper(Op(_)) == FALSE
      CdotWrapper(Op(_)) == FALSE`,
  },

  NaturalsInduction: {
    passesOn: 'Integers',
    text: String.raw`
      FiniteNatInductiveDefConclusion(f, start, Step(_, _), first, last) ==
        DOMAIN f = first..last /\ \A at \in first..last : f[at] = IF at > first THEN Step(f[at - 1], at) ELSE start`,
  },
  WellFoundedInduction: {
    passesOn: 'NaturalsInduction',
    text: String.raw`
      LOCAL Beyond(start, R, S) == LET Next(a) == {b \in S : <<a, b>> \in R} IN Reached(Next(start), Next)
      SetLessThan(bound, R, S) == {below \in S : <<below, bound>> \in R}
      TransitiveClosureOn(R, S) == UNION {{a} \X Beyond(a, R, S) : a \in S}
      IsTransitivelyClosedOn(R, S) == TransitiveClosureOn(R, S) \subseteq R
      IsWellFoundedOn(R, S) == \A a \in S : a \notin Beyond(a, R, S)
      WFInductiveDefines(f, S, Step(_, _)) == DOMAIN f = S /\ \A key \in S : f[key] = Step(f, key)
      OpToRel(Precedes(_, _), S) == {<<a, b>> \in S \X S : Precedes(a, b)}
      PreImage(Image(_), S, R) == OpToRel(LAMBDA a, b : <<Image(a), Image(b)>> \in R, S)
      LexPairOrdering(first, second, S, T) ==
        OpToRel(LAMBDA a, b : <<a[1], b[1]>> \in first \/ (a[1] = b[1] /\ <<a[2], b[2]>> \in second), S \X T)
      LexProductOrdering(R, S, length) ==
        LET Precedes(a, b) == \E at \in 1..length : SubSeq(a, 1, at - 1) = SubSeq(b, 1, at - 1) /\ <<a[at], b[at]>> \in R
        IN OpToRel(Precedes, [1..length -> S])`,
  },
  FiniteSetTheorems: {
    passesOn: 'FiniteSets Integers Functions WellFoundedInduction',
    text: String.raw`
      FiniteSubsetsOf(S) == {part \in SUBSET S : IsFiniteSet(part)}
      StrictSubsetOrdering(S) == {<<part, whole>> \in (SUBSET S) \X (SUBSET S) : part # whole /\ part \subseteq whole}`,
  },
  SequenceTheorems: { passesOn: 'Sequences Functions' },
  BagsTheorems: {
    passesOn: 'Bags TLAPS FiniteSetTheorems SequenceTheorems',
    text: String.raw`
      Scaling(factor, bag) == IF factor <= 0 THEN <<>> ELSE [item \in DOMAIN bag |-> bag[item] * factor]
      SeqToBag(s) == Occurrences(s)`,
  },
  NaturalsInduction_proofs: { passesOn: 'NaturalsInduction TLAPS' },
  WellFoundedInduction_proofs: { passesOn: 'WellFoundedInduction TLAPS' },
  FiniteSetTheorems_proofs: { passesOn: 'FiniteSetTheorems Sequences FunctionTheorems TLAPS' },
  SequenceTheorems_proofs: { passesOn: 'SequenceTheorems' },
  BagsTheorems_proofs: { passesOn: 'BagsTheorems' },

  FiniteSetsExtTheorems: { passesOn: 'FiniteSetsExt FiniteSets Integers' },
  FiniteSetsExt_theorems: { passesOn: 'FiniteSetsExt FiniteSets Naturals' },
  FiniteSetsExt_theorems_proofs: {
    passesOn: 'FiniteSetsExt FunctionTheorems FiniteSetTheorems TLAPS',
    text: String.raw`
      NatAsSet(mark, count) == {mark} \X (1..count)
      CardSum(S, Term(_)) == Total(S, LAMBDA member : Greater(Term(member), 0))`,
  },
  FoldsTheorems: { passesOn: 'Folds FiniteSets' },
  FunctionTheorems: { passesOn: 'Functions Integers FiniteSets' },
  GraphTheorems: { passesOn: 'Graphs Sequences' },
  QuorumTheorems: { passesOn: 'Quorum Integers FiniteSets' },
  SequencesExtTheorems: { passesOn: 'Sequences SequencesExt Functions Integers WellFoundedInduction' },
};
