---- MODULE RenamedGoto ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm RenamedGoto {
  procedure Rest() { rest: return }
  process (A = 1) { again: call Rest(); goto again }
  process (B = 2) { again: skip }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "7b28858b" /\ chksum(tla) = "8058d3e3")
\* Label again of process A at line 5 col 28 changed to again_
VARIABLES pc, stack

vars == << pc, stack >>

ProcSet == {1} \cup {2}

Init == /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> CASE self = 1 -> "again_"
                                        [] self = 2 -> "again"]

rest(self) == /\ pc[self] = "rest"
              /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
              /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]

Rest(self) == rest(self)

again_ == /\ pc[1] = "again_"
          /\ stack' = [stack EXCEPT ![1] = << [ procedure |->  "Rest",
                                                pc        |->  "again" ] >>
                                            \o stack[1]]
          /\ pc' = [pc EXCEPT ![1] = "rest"]

A == again_

again == /\ pc[2] = "again"
         /\ TRUE
         /\ pc' = [pc EXCEPT ![2] = "Done"]
         /\ stack' = stack

B == again

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == A \/ B
           \/ (\E self \in ProcSet: Rest(self))
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
