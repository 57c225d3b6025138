---- MODULE Blinker ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Blinker
variable on = FALSE;
begin
  Blink: while (TRUE) do either on := ~on or skip end either end while;
end algorithm *)
\* BEGIN TRANSLATION (chksum(pcal) = "41df122" /\ chksum(tla) = "981fd539")
VARIABLES pc, on

vars == << pc, on >>

Init == (* Global variables *)
        /\ on = FALSE
        /\ pc = "Blink"

Blink == /\ pc = "Blink"
         /\ \/ /\ on' = ~on
            \/ /\ TRUE
               /\ on' = on
         /\ pc' = "Blink"

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Blink
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
