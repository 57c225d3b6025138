---- MODULE Turns ----
EXTENDS Naturals
(* --algorithm Turns
variable turn = 0;
fair process Player \in {0, 1}
begin
  Wait: await turn = self;
  Pass: turn := 1 - self;
        goto Wait;
end process;
end algorithm; *)
\* BEGIN TRANSLATION (chksum(pcal) = "b734cdb6" /\ chksum(tla) = "93177843")
VARIABLES pc, turn

vars == << pc, turn >>

ProcSet == ({0, 1})

Init == (* Global variables *)
        /\ turn = 0
        /\ pc = [self \in ProcSet |-> "Wait"]

Wait(self) == /\ pc[self] = "Wait"
              /\ turn = self
              /\ pc' = [pc EXCEPT ![self] = "Pass"]
              /\ turn' = turn

Pass(self) == /\ pc[self] = "Pass"
              /\ turn' = 1 - self
              /\ pc' = [pc EXCEPT ![self] = "Wait"]

Player(self) == Wait(self) \/ Pass(self)

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == (\E self \in {0, 1}: Player(self))
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ \A self \in {0, 1} : WF_vars(Player(self))

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 

Inv == turn < 2
====
