/** The modules that come with TLC, but for the operators that are primitives. Each is the text between its two rules. */

export const STANDARD_MODULES: Record<string, string> = {
  Primitives: '',
  Naturals: '',
  Integers: 'EXTENDS Naturals',
  Reals: 'EXTENDS Integers',
  Sequences: '',
  FiniteSets: '',
  TLC: String.raw`
    LOCAL INSTANCE Naturals
    LOCAL INSTANCE Sequences
    LOCAL INSTANCE Primitives
    Print(out, value) == value
    PrintT(out) == TRUE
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
