---- MODULE Spec ----
EXTENDS Base
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 4
Fair == Init /\ [][Next]_x /\ WF_x(Next)
InRange == x < 4

====
