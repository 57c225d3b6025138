---- MODULE Spec ----
EXTENDS Pick
VARIABLE x
Init == x \in Some
Next == x' = x
InRange == x < 99
====
