/** The module of Apalache, so that a spec that is written for it can be searched state by state too. */
import type { Library } from './module.js';

export const APALACHE_MODULES: Library = {
  Apalache: {
    text: String.raw`
      target := value == target = value
      Skolem(formula) == formula
      Expand(S) == S
      ConstCardinality(formula) == formula
      SetAsFun(pairs) == FoldMembers(pairs, <<>>, LAMBDA f, pair : f @@ (pair[1] :> pair[2]))
      MkSeq(length, Item(_)) == [at \in 1..length |-> Item(at)]
      FunAsSeq(f, length, capacity) ==
        IF length <= Greater(capacity, 0) THEN [at \in 1..length |-> f[at]] ELSE Undefined("FunAsSeq is given a length above its capacity")
      ApaFoldSet(Combine(_, _), base, S) == FoldMembers(S, base, Combine)
      ApaFoldSeqLeft(Combine(_, _), base, s) == FoldItems(s, base, Combine)
      Repeat(Step(_, _), count, base) == FoldMembers(1..count, base, Step)`,
  },
};
