---- MODULE Endless ----
EXTENDS Naturals, Sequences, TLC
(* PlusCal options (termination) *)
(* --fair algorithm Endless {
  variables on = FALSE;
  process (Switch \in 1..2) variable uses = 0; { flip: while (TRUE) { on := ~on; if (on) { uses := 1 } } }
  process (Timer = 3) { off: while (TRUE) { on := FALSE } }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "7c28162a" /\ chksum(tla) = "6b2651ed")
VARIABLES on, uses

vars == << on, uses >>

ProcSet == (1..2) \cup {3}

Init == (* Global variables *)
        /\ on = FALSE
        (* Process Switch *)
        /\ uses = [self \in 1..2 |-> 0]

Switch(self) == /\ on' = ~on
                /\ IF on'
                      THEN /\ uses' = [uses EXCEPT ![self] = 1]
                      ELSE /\ TRUE
                           /\ uses' = uses

Timer == /\ on' = FALSE
         /\ uses' = uses

Next == Timer
           \/ (\E self \in 1..2: Switch(self))

Spec == /\ Init /\ [][Next]_vars
        /\ WF_vars(Next)
        /\ \A self \in 1..2 : WF_vars(Switch(self))
        /\ WF_vars(Timer)

\* END TRANSLATION 
====
