---- MODULE Statements ----
EXTENDS Naturals, Sequences, TLC
(* --fair algorithm Statements {
  variables n = 0, pick \in {1, 2}, shelf = [i \in 1..2 |-> [n |-> 0]], spare;
  define { Total == n + pick }
  {
  start: n := n + 1 || pick := n;
         shelf[n].n := pick || shelf[2].n := [n |-> n].n;
         await Total > 0;
  fork:  either { n := 1 } or { pick := 2; late: skip } or { goto start };
  some:  with (a \in {1, 2}, b = a + n) { spare := a = b \/ n = 1 };
         if (\E i \in 1..2, j \in 1..n : i < j) { n := 0 };
         print n;
  loop:  while (n < 2) { n := n + 1; inner: assert n > 0 };
         pick := 1
  }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "7c28162a" /\ chksum(tla) = "b62fa414")
CONSTANT defaultInitValue
VARIABLES pc, n, pick, shelf, spare

(* define statement *)
Total == n + pick


vars == << pc, n, pick, shelf, spare >>

Init == (* Global variables *)
        /\ n = 0
        /\ pick \in {1, 2}
        /\ shelf = [i \in 1..2 |-> [n |-> 0]]
        /\ spare = defaultInitValue
        /\ pc = "start"

start == /\ pc = "start"
         /\ /\ n' = n + 1
            /\ pick' = n
         /\ shelf' = [shelf EXCEPT ![n'].n = pick',
                                   ![2].n = [n |-> n'].n]
         /\ Total > 0
         /\ pc' = "fork"
         /\ spare' = spare

fork == /\ pc = "fork"
        /\ \/ /\ n' = 1
              /\ pc' = "some"
              /\ pick' = pick
           \/ /\ pick' = 2
              /\ pc' = "late"
              /\ n' = n
           \/ /\ pc' = "start"
              /\ UNCHANGED <<n, pick>>
        /\ UNCHANGED << shelf, spare >>

late == /\ pc = "late"
        /\ TRUE
        /\ pc' = "some"
        /\ UNCHANGED << n, pick, shelf, spare >>

some == /\ pc = "some"
        /\ \E a \in {1, 2}:
             LET b == a + n IN
               spare' = (a = b \/ n = 1)
        /\ IF \E i \in 1..2, j \in 1..n : i < j
              THEN /\ n' = 0
              ELSE /\ TRUE
                   /\ n' = n
        /\ PrintT(n')
        /\ pc' = "loop"
        /\ UNCHANGED << pick, shelf >>

loop == /\ pc = "loop"
        /\ IF n < 2
              THEN /\ n' = n + 1
                   /\ pc' = "inner"
                   /\ pick' = pick
              ELSE /\ pick' = 1
                   /\ pc' = "Done"
                   /\ n' = n
        /\ UNCHANGED << shelf, spare >>

inner == /\ pc = "inner"
         /\ Assert(n > 0, "Failure of assertion at line 14, column 45.")
         /\ pc' = "loop"
         /\ UNCHANGED << n, pick, shelf, spare >>

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == start \/ fork \/ late \/ some \/ loop \/ inner
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ WF_vars(Next)

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
