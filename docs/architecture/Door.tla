---- MODULE Door ----
EXTENDS Naturals
VARIABLE inside
Init == inside = 0
Enter == inside < 2 /\ inside' = inside + 1
Leave == inside > 0 /\ inside' = inside - 1
Next == Enter \/ Leave
Fits == inside <= 2
====
