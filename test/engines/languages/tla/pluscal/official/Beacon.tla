---- MODULE Beacon ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Beacon
variable on = FALSE;
begin
  Blink: while TRUE do either on := ~on or skip end either end while;
end algorithm *)
\* BEGIN TRANSLATION (chksum(pcal) = "db7e5957" /\ chksum(tla) = "cb908488")
VARIABLE on

vars == << on >>

Init == (* Global variables *)
        /\ on = FALSE

Next == \/ /\ on' = ~on
        \/ /\ TRUE
           /\ on' = on

Spec == Init /\ [][Next]_vars

\* END TRANSLATION 
====
