---- MODULE Turnstile ----
\* Processes queue for a turnstile, each with a program counter. Each is fair, and each is promised its turn.
EXTENDS Naturals, Sequences
CONSTANT N
VARIABLES pc, queue, laps
vars == <<pc, queue, laps>>
Procs == 1..N

Init == pc = [p \in Procs |-> "away"] /\ queue = <<>> /\ laps = [p \in Procs |-> 0]

Go(p, from, to) == pc[p] = from /\ pc' = [pc EXCEPT ![p] = to]
Arrive(p) == Go(p, "away", "near") /\ UNCHANGED <<queue, laps>>
Join(p) == Go(p, "near", "waiting") /\ queue' = Append(queue, p) /\ UNCHANGED laps
Enter(p) == Go(p, "waiting", "inside") /\ Head(queue) = p /\ UNCHANGED <<queue, laps>>
Leave(p) == Go(p, "inside", "away") /\ queue' = Tail(queue) /\ laps' = [laps EXCEPT ![p] = (@ + 1) % 4]
Proceed(p) == Join(p) \/ Enter(p) \/ Leave(p)

Next == \E p \in Procs : Arrive(p) \/ Proceed(p)
Spec == Init /\ [][Next]_vars /\ \A p \in Procs : WF_vars(Proceed(p))

OneAtATime == \A p \in Procs : pc[p] = "inside" => \A q \in Procs \ {p} : pc[q] \in {"away", "near", "waiting"}
EachHasItsTurn == \A p \in Procs : pc[p] = "near" ~> pc[p] = "inside"
====
