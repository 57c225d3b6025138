---- MODULE Spec ----
EXTENDS Naturals, TLC
VARIABLE x
Init == x = 0
Next == IF x = 1 THEN TLCSet("exit", TRUE) /\ x' = 2 ELSE x' = x + 1
Small == x < 3
====
