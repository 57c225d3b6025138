---- MODULE Spec ----
EXTENDS Naturals, TLC
VARIABLE x
Init == x = 0 /\ TLCSet("exit", TRUE)
Next == x' = x + 1
Small == x < 3
====
