---- MODULE Kettle ----
EXTENDS Naturals, Sequences
(* --algorithm Kettle {
  variables hot = FALSE;
  define { Boils == <>hot }
  macro SwitchOn() { call Heat() }
  procedure Heat() {
    warm: hot := TRUE;
          return
  }
  fair process (Cook = "cook") {
    start: SwitchOn()
  }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "210bc7a0" /\ chksum(tla) = "f6436e32")
VARIABLES pc, hot, stack

(* define statement *)
Boils == <>hot


vars == << pc, hot, stack >>

ProcSet == {"cook"}

Init == (* Global variables *)
        /\ hot = FALSE
        /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> "start"]

warm(self) == /\ pc[self] = "warm"
              /\ hot' = TRUE
              /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
              /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]

Heat(self) == warm(self)

start == /\ pc["cook"] = "start"
         /\ stack' = [stack EXCEPT !["cook"] = << [ procedure |->  "Heat",
                                                    pc        |->  "Done" ] >>
                                                \o stack["cook"]]
         /\ pc' = [pc EXCEPT !["cook"] = "warm"]
         /\ hot' = hot

Cook == start

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == Cook
           \/ (\E self \in ProcSet: Heat(self))
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ WF_vars(Cook)

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
