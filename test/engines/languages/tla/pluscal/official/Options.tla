---- MODULE Options ----
EXTENDS Naturals, Sequences, TLC
(* PlusCal options (-sf, label, labelRoot Step, noDoneDisjunct) *)
(* --algorithm Options {
  variables x = 0;
  procedure Bump() { x := x + 1; return }
  process (A \in 1..2) { x := 1; Step2: x := 2; call Bump() }
  fair process (B = 3) { x := 3; x := 4 }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "34a3dfbe" /\ chksum(tla) = "7a75b0c4")
VARIABLES pc, x, stack

vars == << pc, x, stack >>

ProcSet == (1..2) \cup {3}

Init == (* Global variables *)
        /\ x = 0
        /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> CASE self \in 1..2 -> "Step1"
                                        [] self = 3 -> "Step3"]

Step5(self) == /\ pc[self] = "Step5"
               /\ x' = x + 1
               /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
               /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]

Bump(self) == Step5(self)

Step1(self) == /\ pc[self] = "Step1"
               /\ x' = 1
               /\ pc' = [pc EXCEPT ![self] = "Step2"]
               /\ stack' = stack

Step2(self) == /\ pc[self] = "Step2"
               /\ x' = 2
               /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Bump",
                                                        pc        |->  "Done" ] >>
                                                    \o stack[self]]
               /\ pc' = [pc EXCEPT ![self] = "Step5"]

A(self) == Step1(self) \/ Step2(self)

Step3 == /\ pc[3] = "Step3"
         /\ x' = 3
         /\ pc' = [pc EXCEPT ![3] = "Step4"]
         /\ stack' = stack

Step4 == /\ pc[3] = "Step4"
         /\ x' = 4
         /\ pc' = [pc EXCEPT ![3] = "Done"]
         /\ stack' = stack

B == Step3 \/ Step4

Next == B
           \/ (\E self \in ProcSet: Bump(self))
           \/ (\E self \in 1..2: A(self))

Spec == /\ Init /\ [][Next]_vars
        /\ \A self \in 1..2 : SF_vars(A(self)) /\ SF_vars(Bump(self))
        /\ WF_vars(B)

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
