---- MODULE BareValue ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm BareValue {
  process (P = 1) variables ok = FALSE \/ TRUE; { a: skip }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "510f0a33" /\ chksum(tla) = "5975b7d7")
VARIABLES pc, ok

vars == << pc, ok >>

ProcSet == {1}

Init == (* Process P *)
        /\ ok = FALSE \/ TRUE
        /\ pc = [self \in ProcSet |-> "a"]

a == /\ pc[1] = "a"
     /\ TRUE
     /\ pc' = [pc EXCEPT ![1] = "Done"]
     /\ ok' = ok

P == a

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == P
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
