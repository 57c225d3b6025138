An earlier draft, kept as a note:
(* --algorithm Draft { variables level = 0; { fill: level := 1 } } *)

---- MODULE Tank ----
EXTENDS Naturals
(* --algorithm Tank { variables level = 0; { fill: level := 9 } } *)
\* BEGIN TRANSLATION
VARIABLES pc, level

vars == << pc, level >>

Init == (* Global variables *)
        /\ level = 0
        /\ pc = "fill"

fill == /\ pc = "fill"
        /\ level' = 1
        /\ pc' = "Done"

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == fill
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION
NoSpill == level < 5
====
