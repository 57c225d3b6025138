/** The modules that come with TLC. */
import type { Library } from './module.js';

/** The text of each, whole. They are small, since nearly every spec has to parse some. */
export const BASIC_MODULES: Record<string, string> = {
  Naturals: '',
  Integers: 'EXTENDS Naturals',
  Sequences: '',
  FiniteSets: '',
  TLC: String.raw`
    LOCAL INSTANCE Naturals
    LOCAL INSTANCE Sequences
    LOCAL INSTANCE Primitives
    \* Nothing is printed, but an error in what would be is still an error.
    Print(out, value) == <<out, value>>[2]
    PrintT(out) == Print(out, TRUE)
    TLCEval(value) == value
    Permutations(S) ==
      LET Extended(maps, key) == UNION {{f @@ (key :> image) : image \in S \ {f[k] : k \in DOMAIN f}} : f \in maps}
      IN FoldMembers(S, {<<>>}, Extended)
    SortSeq(s, Precedes(_, _)) ==
      LET Inserted(sorted, item) ==
            LET RECURSIVE Place(_)
                Place(i) == IF i > 0 /\ Precedes(item, sorted[i]) THEN Place(i - 1) ELSE i
                at == Place(Len(sorted))
            IN Append(SubSeq(sorted, 1, at), item) \o SubSeq(sorted, at + 1, Len(sorted))
      IN FoldItems(s, <<>>, Inserted)`,
};

/** Only rsm's own modules can import these. */
export const PRIVATE_MODULES: Record<string, string> = {
  Primitives: '',
  Common: String.raw`
    EXTENDS Integers, Sequences, FiniteSets, TLC, Primitives
    ValuesOf(f) == {f[key] : key \in DOMAIN f}
    Listed(S) == FoldMembers(S, <<>>, Append)
    Total(S, Term(_)) == FoldMembers(S, 0, LAMBDA sum, member : sum + Term(member))
    Lesser(a, b) == IF b < a THEN b ELSE a
    Greater(a, b) == IF b > a THEN b ELSE a
    Occurrences(s) == [item \in ValuesOf(s) |-> Total(DOMAIN s, LAMBDA at : IF s[at] = item THEN 1 ELSE 0)]

    \* The least index that passes the test, or 0. No later one is tested.
    FirstIndex(first, last, Test(_)) ==
      FoldMembers(first..last, 0, LAMBDA found, at : IF found = 0 /\ Test(at) THEN at ELSE found)

    \* The members of start, and all that a chain of steps leads to from them.
    Reached(start, Step(_)) ==
      LET RECURSIVE Spread(_, _)
          Spread(seen, fresh) ==
            IF fresh = {} THEN seen
            ELSE LET next == (UNION {Step(member) : member \in fresh}) \ seen IN Spread(seen \cup next, next)
      IN Spread(start, start)

    \* These take strings as well as sequences.
    After(s, count) == SubSeq(s, count + 1, Len(s))
    PlaceOfPart(part, whole) ==
      FirstIndex(1, Len(whole) - Len(part) + 1, LAMBDA at : SubSeq(whole, at, at + Len(part) - 1) = part)
    Spliced(whole, at, count, new) == SubSeq(whole, 1, at - 1) \o new \o After(whole, at + count - 1)
    WithFirstReplaced(whole, old, new) ==
      LET at == PlaceOfPart(old, whole) IN IF at = 0 THEN whole ELSE Spliced(whole, at, Len(old), new)
    WithAllReplaced(whole, old, new) ==
      LET Copied(sofar, at) ==
            IF at < sofar[2] THEN sofar
            ELSE IF Len(old) = 0 THEN <<sofar[1] \o new \o SubSeq(whole, at, at), at + 1>>
            ELSE IF SubSeq(whole, at, Lesser(at + Len(old) - 1, Len(whole))) = old THEN <<sofar[1] \o new, at + Len(old)>>
            ELSE <<sofar[1] \o SubSeq(whole, at, at), at + 1>>
      IN IF whole = old THEN new ELSE FoldMembers(1..Len(whole), <<SubSeq(whole, 1, 0), 1>>, Copied)[1]

    \* Empty strings at the start get no separator.
    Joined(strings, separator) ==
      FoldItems(strings, "", LAMBDA sofar, next : IF sofar = "" THEN next ELSE sofar \o separator \o next)`,
};

export const STANDARD_MODULES: Library = {
  Bags: {
    passesOn: 'TLC',
    inJava:
      'EmptyBag IsABag BagCardinality BagIn CopiesIn (oplus) (ominus) BagUnion (sqsubseteq) BagOfAll BagToSet SetToBag',
    text: String.raw`
      EmptyBag == <<>>
      IsABag(bag) == SortOf(bag) = "a function" /\ \A item \in DOMAIN bag : SortOf(bag[item]) = "an integer" /\ bag[item] > 0
      LOCAL Checked(bag) == IF \A item \in DOMAIN bag : bag[item] > 0 THEN bag ELSE Undefined("a bag is needed, whose counts are all positive")
      BagToSet(bag) == DOMAIN bag
      SetToBag(S) == [item \in S |-> 1]
      CopiesIn(item, bag) == IF item \notin DOMAIN bag THEN 0 ELSE bag[item] + 0
      BagIn(item, bag) == CopiesIn(item, bag) > 0
      BagCardinality(bag) == Total(DOMAIN Checked(bag), LAMBDA item : bag[item])
      LOCAL Together(a, b) == [item \in DOMAIN a \cup DOMAIN b |-> CopiesIn(item, a) + CopiesIn(item, b)]
      a (+) b == Together(Checked(a), Checked(b))
      a (-) b == [item \in {each \in DOMAIN a : a[each] > CopiesIn(each, b)} |-> a[item] - CopiesIn(item, b)]
      a \sqsubseteq b == \A item \in DOMAIN a : a[item] <= CopiesIn(item, b)
      BagUnion(bags) == FoldMembers(bags, <<>>, Together)
      BagOfAll(Image(_), bag) == FoldMembers(DOMAIN bag, <<>>, LAMBDA sofar, item : Together(sofar, Image(item) :> bag[item]))
      SubBag(bag) ==
        LET WithSome(parts, item) == parts \cup {part @@ (item :> count) : part \in parts, count \in 1..bag[item]}
        IN FoldMembers(DOMAIN bag, {<<>>}, WithSome)`,
  },

  Json: {
    inJava: 'ToJson ToJsonArray ToJsonObject',
    text: String.raw`
      LOCAL IsList(f) == \A key \in DOMAIN f : SortOf(key) = "an integer" /\ key \in 1..Cardinality(DOMAIN f)
      LOCAL Quoted(value) == ToString(IF SortOf(value) = "a string" THEN value ELSE ToString(value))
      LOCAL Each(S, Written(_)) == Joined(FoldMembers(S, <<>>, LAMBDA sofar, member : Append(sofar, Written(member))), ",")
      RECURSIVE ToJson(_)
      LOCAL Object(f, Name(_)) == "{" \o Each(DOMAIN f, LAMBDA key : Quoted(Name(key)) \o ":" \o ToJson(f[key])) \o "}"
      ToJson(value) ==
        CASE SortOf(value) = "a set" -> "[" \o Each(value, ToJson) \o "]"
          [] SortOf(value) = "a function" ->
               IF IsList(value) THEN "[" \o Each(DOMAIN value, LAMBDA at : ToJson(value[at])) \o "]"
               ELSE Object(value, LAMBDA key : key)
          [] SortOf(value) = "a Boolean" -> IF value THEN "true" ELSE "false"
          [] SortOf(value) = "an integer" -> ToString(value)
          [] OTHER -> Quoted(value)
      ToJsonArray(value) ==
        IF SortOf(value) \in {"a set", "a function"} THEN ToJson(value) ELSE Undefined("ToJsonArray needs a set or a sequence")
      ToJsonObject(f) == IF IsList(f) THEN Object(f, LAMBDA at : at - 1) ELSE ToJson(f)`,
  },

  TLCExt: {
    inJava: 'TLCNoOp TLCCache',
    text: String.raw`
      AssertEq(a, b) == ~(a # b)
      TLCNoOp(value) == value
      TLCCache(value, key) == value`,
  },

  Reals: { passesOn: 'Integers' },
  RealTime: { passesOn: 'Reals', text: 'VARIABLE now' },
  Randomization: {},
  Toolbox: {},
};
