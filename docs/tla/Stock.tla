---- MODULE Stock ----
EXTENDS Naturals
CONSTANT Buyers
VARIABLES left, holders

Init == left = 1 /\ holders = {}
Buy(b) == b \notin holders /\ left > 0 /\ left' = left - 1 /\ holders' = holders \cup {b}
Return(b) == b \in holders /\ left' = left + 1 /\ UNCHANGED holders
Next == \E b \in Buyers : Buy(b) \/ Return(b)

NeverGrows == left <= 1
====
