/** The modules of CommunityModules for sets, functions, sequences and bags. */
import type { Library } from './module.js';

export const COLLECTION_MODULES: Library = {
  Folds: {
    text: String.raw`
      MapThenFoldSet(Combine(_, _), base, Image(_), Pick(_), S) ==
        LET RECURSIVE Over(_)
            Over(rest) == IF rest # {} THEN LET picked == Pick(rest) IN Combine(Image(picked), Over(rest \ {picked})) ELSE base
        IN Over(S)`,
  },

  Functions: {
    added: 'Integers Folds SumFunction SumFunctionOnSet',
    passesOn: 'Integers Folds',
    inJava: 'IsInjective AntiFunction FoldFunction FoldFunctionOnSet',
    text: String.raw`
      Range(f) == ValuesOf(f)
      Restrict(f, keys) == [key \in keys |-> f[key]]
      RestrictDomain(f, Keeps(_)) == [key \in {each \in DOMAIN f : Keeps(each)} |-> f[key]]
      RestrictValues(f, Keeps(_)) == RestrictDomain(f, LAMBDA key : Keeps(f[key]))
      IsRestriction(part, whole) == DOMAIN part \subseteq DOMAIN whole /\ part = Restrict(whole, DOMAIN part)
      Pointwise(f, g, Combine(_, _)) == [key \in DOMAIN f |-> Combine(f[key], g[key])]
      Inverse(f, keys, values) ==
        LET taken == ValuesOf(f)
        IN [value \in values |-> CHOOSE key \in keys : value \notin taken \/ f[key] = value]
      IsInjective(f) == Cardinality(ValuesOf(f)) = Cardinality(DOMAIN f)
      AntiFunction(f) ==
        IF IsInjective(f) THEN Inverse(f, DOMAIN f, ValuesOf(f)) ELSE Undefined("AntiFunction needs an injective function")

      \* As filters, these three test membership without being built.
      Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
      Surjection(S, T) == {f \in [S -> T] : T \subseteq ValuesOf(f)}
      Bijection(S, T) == {f \in [S -> T] : IsInjective(f) /\ T \subseteq ValuesOf(f)}
      ExistsInjection(S, T) == Cardinality(S) <= Cardinality(T)
      ExistsSurjection(S, T) == IF Cardinality(T) = 0 THEN Cardinality(S) = 0 ELSE ExistsInjection(T, S)
      ExistsBijection(S, T) == Cardinality(S) = Cardinality(T)

      FoldFunctionOnSet(Combine(_, _), base, f, keys) == FoldMembers(keys, base, LAMBDA sofar, key : Combine(f[key], sofar))
      FoldFunction(Combine(_, _), base, f) == FoldMembers(DOMAIN f, base, LAMBDA sofar, key : Combine(f[key], sofar))
      SumFunctionOnSet(f, keys) == Total(keys, LAMBDA key : f[key])
      SumFunction(f) == Total(DOMAIN f, LAMBDA key : f[key])`,
  },

  FiniteSetsExt: {
    added: 'Integers FiniteSets',
    passesOn: 'Integers FiniteSets Folds Functions',
    inJava: 'Quantify kSubset FoldSet',
    text: String.raw`
      FoldSet(Combine(_, _), base, S) == FoldMembers(S, base, LAMBDA sofar, member : Combine(member, sofar))
      ReduceSet(Combine(_, _), S, base) == FoldMembers(S, base, LAMBDA sofar, member : Combine(member, sofar))
      SumSet(S) == Total(S, LAMBDA member : member)
      ProductSet(S) == FoldMembers(S, 1, LAMBDA product, member : product * member)
      MapThenSumSet(Term(_), S) == Total(S, Term)
      Quantify(S, Test(_)) == Total(S, LAMBDA member : IF Test(member) THEN 1 ELSE 0)
      FlattenSet(sets) == UNION sets
      SymDiff(S, T) == (S \cup T) \ (S \cap T)
      LOCAL Some(S) == IF S = {} THEN Undefined("the empty set has no least or greatest member") ELSE CHOOSE member \in S : TRUE
      Max(S) == FoldMembers(S, Some(S), Greater)
      Min(S) == FoldMembers(S, Some(S), Lesser)
      kSubset(size, S) ==
        LET members == Listed(S)
            RECURSIVE Picks(_, _)
            Picks(count, first) ==
              IF count = 0 THEN {{}}
              ELSE UNION {{rest \cup {members[at]} : rest \in Picks(count - 1, at + 1)} : at \in first..(Len(members) - count + 1)}
        IN IF size < 0 THEN {} ELSE Picks(size, 1)
      Choices(sets) == FoldMembers(sets, {{}}, LAMBDA sofar, S : {chosen \cup {member} : chosen \in sofar, member \in S})
      ChooseUnique(S, Test(_)) ==
        LET passing == {member \in S : Test(member)}
        IN IF Cardinality(passing) = 1 THEN Some(passing) ELSE Undefined("ChooseUnique needs exactly one member that passes its test")`,
  },

  SequencesExt: {
    added: 'Sequences Naturals FiniteSets FiniteSetsExt Folds Functions Bags TLC ToBag IsSorted',
    passesOn: 'Sequences Naturals FiniteSets FiniteSetsExt Folds Functions Bags TLC',
    inJava: `SetToSeq SetToSeqs Contains LongestCommonPrefix FoldSeq FoldLeft FoldRight FoldLeftDomain FoldRightDomain
      ReplaceFirstSubSeq ReplaceAllSubSeqs IsPrefix SelectInSeq SelectInSubSeq SelectLastInSeq SelectLastInSubSeq
      RemoveFirst RemoveFirstMatch Suffixes AllSubSeqs`,
    text: String.raw`
      ToSet(s) == ValuesOf(s)
      ToBag(s) == Occurrences(s)
      SetToSeq(S) == Listed(S)
      SetToSortSeq(S, Precedes(_, _)) == SortSeq(Listed(S), Precedes)
      LOCAL Longer(lists, S) == UNION {{Append(s, member) : member \in S \ ValuesOf(s)} : s \in lists}
      SetToSeqs(S) == FoldMembers(S, {<<>>}, LAMBDA lists, turn : Longer(lists, S))
      SetToAllKPermutations(S) == Reached({<<>>}, LAMBDA s : Longer({s}, S))
      TupleOf(S, length) == [1..length -> S]
      SeqOf(S, longest) == UNION {TupleOf(S, length) : length \in 0..longest}
      BoundedSeq(S, longest) == SeqOf(S, longest)

      Cons(item, s) == <<item>> \o s
      Snoc(item, s) == Append(s, item)
      Front(s) == SubSeq(s, 1, Len(s) - 1)
      Last(s) == s[Len(s)]
      Reverse(s) == LET beyond == Len(s) + 1 IN [at \in 1..Len(s) |-> s[beyond - at]]
      SeqMod(at, length) == LET rest == at % length IN IF rest > 0 THEN rest ELSE length
      IsSorted(s, Precedes(_, _)) == \A early \in 1..Len(s) : \A late \in (early + 1)..Len(s) : Precedes(s[early], s[late])

      LOCAL Checked(s, first, last) == SubSeq(Items(s), first, last)
      SelectInSeq(s, Test(_)) == FirstIndex(1, Len(Items(s)), LAMBDA at : Test(s[at]))
      SelectLastInSeq(s, Test(_)) ==
        LET back == FirstIndex(1, Len(Items(s)), LAMBDA at : Test(s[Len(s) + 1 - at])) IN IF back = 0 THEN 0 ELSE Len(s) + 1 - back
      \* These two count from the start of the whole sequence.
      SelectInSubSeq(s, first, last, Test(_)) ==
        LET at == SelectInSeq(Checked(s, first, last), Test) IN IF at = 0 THEN 0 ELSE first + at - 1
      SelectLastInSubSeq(s, first, last, Test(_)) ==
        LET at == SelectLastInSeq(Checked(s, first, last), Test) IN IF at = 0 THEN 0 ELSE first + at - 1
      Contains(s, item) == \E at \in DOMAIN Items(s) : s[at] = item

      InsertAt(s, at, item) == Spliced(s, at, 0, <<item>>)
      ReplaceAt(s, at, item) == [s EXCEPT ![at] = item]
      RemoveAt(s, at) == SubSeq(s, 1, at - 1) \o After(s, at)
      Remove(s, item) == SelectSeq(s, LAMBDA each : each # item)
      RemoveFirstMatch(s, Test(_)) == LET at == SelectInSeq(s, Test) IN IF at = 0 THEN s ELSE RemoveAt(s, at)
      RemoveFirst(s, item) == RemoveFirstMatch(s, LAMBDA each : each = item)
      ReplaceAll(s, old, new) == [at \in 1..Len(s) |-> IF s[at] # old THEN s[at] ELSE new]

      IsPrefix(start, s) == SubSeq(s, 1, Lesser(Len(start), Len(s))) = start
      IsStrictPrefix(start, s) == IsPrefix(start, s) /\ Len(start) < Len(s)
      IsSuffix(end, s) == Len(end) <= Len(s) /\ After(s, Len(s) - Len(end)) = end
      IsStrictSuffix(end, s) == IsSuffix(end, s) /\ Len(end) < Len(s)
      Prefixes(s) == {SubSeq(s, 1, length) : length \in 0..Len(s)}
      Suffixes(s) == {After(s, count) : count \in 0..Len(Items(s))}
      LOCAL SharedStart(s, t) ==
        LET shorter == Lesser(Len(s), Len(t))
            differs == FirstIndex(1, shorter, LAMBDA at : SubSeq(s, at, at) # SubSeq(t, at, at))
        IN SubSeq(s, 1, IF differs = 0 THEN shorter ELSE differs - 1)
      LongestCommonPrefix(S) ==
        IF S = {} THEN Undefined("LongestCommonPrefix needs a set that is not empty")
        ELSE FoldMembers(S, CHOOSE s \in S : TRUE, SharedStart)
      CommonPrefixes(S) == IF S = {} THEN {} ELSE Prefixes(LongestCommonPrefix(S))

      FoldLeft(Combine(_, _), base, s) == FoldItems(s, base, Combine)
      FoldRight(Combine(_, _), s, base) == FoldItems(Reverse(Items(s)), base, LAMBDA sofar, item : Combine(item, sofar))
      FoldLeftDomain(Combine(_, _), base, s) == FoldMembers(DOMAIN Items(s), base, Combine)
      FoldRightDomain(Combine(_, _), s, base) ==
        FoldMembers(DOMAIN Items(s), base, LAMBDA sofar, back : Combine(Len(s) + 1 - back, sofar))
      FoldSeq(Combine(_, _), base, s) == FoldMembers(DOMAIN s, base, LAMBDA sofar, at : Combine(s[at], sofar))

      FlattenSeq(parts) == IF Len(parts) > 0 THEN FoldItems(Tail(parts), Head(parts), LAMBDA s, t : s \o t) ELSE parts
      Zip(s, t) == [at \in 1..Lesser(Len(s), Len(t)) |-> <<s[at], t[at]>>]
      Interleave(s, t) ==
        IF Len(s) # Len(t) THEN Undefined("Interleave needs two sequences of one length")
        ELSE IF Len(s) = 0 THEN <<(<<>>), (<<>>)>>
        ELSE [at \in 1..(2 * Len(s)) |-> IF at % 2 = 1 THEN <<s[(at + 1) \div 2]>> ELSE <<t[at \div 2]>>]
      SubSeqs(s) == UNION {Prefixes(After(s, count)) : count \in 0..Len(s)}
      AllSubSeqs(s) == FoldItems(s, {<<>>}, LAMBDA sofar, item : sofar \cup {Append(t, item) : t \in sofar})

      IndexFirstSubSeq(part, s) ==
        LET at == PlaceOfPart(part, s) IN IF at > 0 THEN at ELSE Undefined("IndexFirstSubSeq does not find the subsequence")
      ReplaceSubSeqAt(at, new, old, s) == Spliced(s, at, Len(old), new)
      ReplaceFirstSubSeq(new, old, s) == WithFirstReplaced(s, old, new)
      ReplaceAllSubSeqs(new, old, s) == WithAllReplaced(s, old, new)`,
  },

  BagsExt: {
    inJava: 'FoldBag',
    text: String.raw`
      BagAdd(bag, item) == IF item \in DOMAIN bag THEN [bag EXCEPT ![item] = @ + 1] ELSE bag @@ (item :> 1)
      BagRemoveAll(bag, item) == [kept \in DOMAIN bag \ {item} |-> bag[kept]]
      BagRemove(bag, item) ==
        IF item \in DOMAIN bag /\ bag[item] = 1 THEN BagRemoveAll(bag, item) ELSE [bag EXCEPT ![item] = @ - 1]
      LOCAL Repeated(Combine(_, _), base, item, count) ==
        IF count > 0 THEN FoldMembers(1..count, base, LAMBDA sofar, turn : Combine(sofar, item))
        ELSE Undefined("a bag is needed, whose counts are all positive")
      FoldBag(Combine(_, _), base, bag) ==
        FoldMembers(DOMAIN bag, base, LAMBDA sofar, item : Repeated(Combine, sofar, item, bag[item]))
      SumBag(bag) == FoldBag(LAMBDA sum, item : sum + item, 0, bag)
      ProductBag(bag) == FoldBag(LAMBDA product, item : product * item, 1, bag)
      \* The copies of each item are folded on their own, from the base. TLC takes no notice of Pick.
      MapThenFoldBag(Combine(_, _), base, Image(_), Pick(_), bag) ==
        LET items == Listed(DOMAIN bag)
            Step(sofar, back) ==
              LET item == items[Len(items) + 1 - back] IN Combine(Repeated(Combine, base, Image(item), bag[item]), sofar)
        IN FoldMembers(DOMAIN items, base, Step)`,
  },

  Quorum: {
    text: String.raw`
      QuorumSystem(S) ==
        LET Fits(quorum, system) ==
              (\A other \in system : quorum \cap other # {}) /\ \A member \in S : quorum \cup {member} \in system
        IN {system \in SUBSET SUBSET S : system # {} /\ \A quorum \in system : Fits(quorum, system)}`,
  },
};
