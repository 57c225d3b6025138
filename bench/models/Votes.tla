---- MODULE Votes ----
\* Each voter tells the others of one value, and a value is decided by whoever has heard a majority for it.
EXTENDS Naturals, FiniteSets, TLC
CONSTANTS Voters, Values
VARIABLES sent, heard

Init == sent = {} /\ heard = [v \in Voters |-> {}]

Vote(v) ==
  /\ \A m \in sent : m.from # v
  /\ \E x \in Values : sent' = sent \cup {[from |-> v, value |-> x]}
  /\ UNCHANGED heard

Hear(v) == \E m \in sent : m.from # v /\ heard' = [heard EXCEPT ![v] = @ \cup {m}] /\ UNCHANGED sent

Next == \E v \in Voters : Vote(v) \/ Hear(v)

Decided == {x \in Values : \E v \in Voters : 2 * Cardinality({m \in heard[v] : m.value = x}) > Cardinality(Voters)}
Agreement == Cardinality(Decided) <= 1
Alike == Permutations(Voters) \cup Permutations(Values)
====
