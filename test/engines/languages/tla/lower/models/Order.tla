---- MODULE Order ----
\* Each state records what CHOOSE, and the like, make of one set.
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANTS Nodes, None
VARIABLE seen
zebra == "apple"
Sets == << {"pear", "zebra", "apple", "fig"}, {"c", "b", "a"}, Nodes \cup {None}, {3, None, -2}, {TRUE, FALSE},
           {{1, 2}, {7}, {0, 9}}, {<<2, 1>>, <<9>>, <<1, 5>>}, SUBSET Nodes \ {{}}, [Nodes -> {"y", "x"}],
           {[size |-> 1, colour |-> 2], [size |-> 2, colour |-> 1]}, {[late |-> 1], [early |-> 2], [early |-> 0, late |-> 0]},
           {0 :> 1, <<0>>}, {"fig" \o "s", "fig"}, {2, 1} \X {"b", "a"} >>
RECURSIVE InOrder(_)
InOrder(S) == IF S = {} THEN <<>> ELSE LET first == CHOOSE x \in S : TRUE IN <<ToString(first)>> \o InOrder(S \ {first})
Init == \E k \in DOMAIN Sets : seen = <<k, InOrder(Sets[k])>>
Next == UNCHANGED seen
Inv == seen[1] > 0
====
