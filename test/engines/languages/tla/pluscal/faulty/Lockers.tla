---- MODULE Lockers ----
EXTENDS Naturals
(* --algorithm Lockers {
  variables shut = {1, 2, 3}, opened = {};
  define { OnlyMine == opened \subseteq {1} }
  macro OpenAny() {
    with (n \in shut) { opened := opened \cup {n} }
  }
  macro Visit(n) {
    await n \in shut;
    OpenAny()
  }
  { visit: Visit(1) }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "cc5d1c39" /\ chksum(tla) = "6d8193c6")
VARIABLES pc, shut, opened

(* define statement *)
OnlyMine == opened \subseteq {1}


vars == << pc, shut, opened >>

Init == (* Global variables *)
        /\ shut = {1, 2, 3}
        /\ opened = {}
        /\ pc = "visit"

visit == /\ pc = "visit"
         /\ 1 \in shut
         /\ \E n \in shut:
              opened' = (opened \cup {1})
         /\ pc' = "Done"
         /\ shut' = shut

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == visit
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
