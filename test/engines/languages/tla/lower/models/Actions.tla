---- MODULE Actions ----
\* Every way in which an action can give a variable its next value.
EXTENDS Naturals, FiniteSets
VARIABLES x, y, seen
others == <<y, <<seen>>>>
Put(target, value) == target = value
Bump(v) == v' = (v + 1) % 3
Either(A, B) == A \/ B
Total == x + y
Init == /\ x \in 0..1
        /\ Put(y, 2 * x)
        /\ seen \in SUBSET {x}
        /\ Total < 5
Next == \/ Bump(x) /\ UNCHANGED others
        \/ Put(y', x) /\ x' \in {y', 0} /\ x' = y' /\ seen' = seen
        \/ /\ Either(x' = 0, x' = 2)
           /\ \A n \in {1, 2} : y' = n \/ y' = 0
           /\ seen' \subseteq {Total', 0}
        \/ /\ x = 1 => y' = 1
           /\ x # 1 => y' = y
           /\ CASE y = 0 -> x' = 2 [] y < 2 -> x' = 1 [] OTHER -> x' = x
           /\ LET gain == Total' + 3 - Total IN seen' = IF ENABLED (Bump(y) /\ y' = 0) THEN {gain} ELSE {}
Inv == Cardinality(seen) < 3
====
