---- MODULE LostLabel ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm LostLabel {
  variables x = 0;
  { a: while (TRUE) { x := 1 }; if (x = 1) { b: x := 2 } }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "35660a7b" /\ chksum(tla) = "80e7cb21")
VARIABLES pc, x

vars == << pc, x >>

Init == (* Global variables *)
        /\ x = 0
        /\ pc = "a"

a == /\ pc = "a"
     /\ x' = 1
     /\ pc' = "a"

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == a
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
