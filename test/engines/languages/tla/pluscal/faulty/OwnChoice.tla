---- MODULE OwnChoice ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm OwnChoice {
  process (P \in 1..2) variables id = self, pick \in {id, 0}; { a: skip }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "bde4ac58" /\ chksum(tla) = "69702d48")
VARIABLES pc, id, pick

vars == << pc, id, pick >>

ProcSet == (1..2)

Init == (* Process P *)
        /\ id = [self \in 1..2 |-> self]
        /\ pick \in [1..2 -> {id[CHOOSE self \in  1..2 : TRUE], 0}]
        /\ pc = [self \in ProcSet |-> "a"]

a(self) == /\ pc[self] = "a"
           /\ TRUE
           /\ pc' = [pc EXCEPT ![self] = "Done"]
           /\ UNCHANGED << id, pick >>

P(self) == a(self)

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == (\E self \in 1..2: P(self))
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
