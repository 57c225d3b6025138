---- MODULE Idle ----
EXTENDS Naturals
CONSTANT N
VARIABLES n, owner
Init == n = 0 /\ owner = 0
Take(p) == p = 1 /\ owner' = p /\ n' = (n + 1) % N
Steal(p) == owner > N /\ owner' = p /\ UNCHANGED n
Next == \/ \E p \in 1..2 : Take(p) \/ Steal(p)
        \/ n > N /\ n' = 0 /\ UNCHANGED owner
Below(limit) == owner < limit
Small == Below(N)
Obvious == N > 1
====
