---- MODULE Gate ----
EXTENDS Naturals
VARIABLE
  \* @type: Int;
  inside
Parties == {1}
Init == inside = 0
Next == \/ inside < 3 /\ \E p \in Parties : inside' = inside + p
        \/ inside' = 0
Fits == inside <= 3
====
