---- MODULE Stale ----
EXTENDS Naturals
(* --algorithm Count
variable x = 0;
begin
  Loop: while x < 5 do
    x := x + 1;
  end while;
end algorithm; *)
\* BEGIN TRANSLATION (chksum(pcal) = "79d19f27" /\ chksum(tla) = "bc46bafd")
VARIABLES x, pc

vars == << x, pc >>

Init == (* Global variables *)
        /\ x = 0
        /\ pc = "Loop"

Loop == /\ pc = "Loop"
        /\ IF x < 1
              THEN /\ x' = x + 1
                   /\ pc' = "Loop"
              ELSE /\ pc' = "Done"
                   /\ x' = x

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Loop
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
Inv == x <= 2
====
