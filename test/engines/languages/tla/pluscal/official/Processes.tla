---- MODULE Processes ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Processes {
  variables lock = 0;
  procedure Release() { free:+ lock := 0; idle:- return }
  procedure Leave(who) { leave: call Release(); gone: return }
  fair process (Worker \in 1..2) variables mine = self, mood \in {0, 1}; {
    rest:- skip;
    wait:- await lock = 0;
    take:+ lock := mine; mood := mood + 1; call Leave(mood)
  }
  fair+ process (Boss = 3) variables seen = 0; { look: seen := lock; call Release() }
  process (Guest = 4) { visit: goto Done }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "d60bf3d9" /\ chksum(tla) = "349ed0f9")
CONSTANT defaultInitValue
VARIABLES pc, lock, stack, who, mine, mood, seen

vars == << pc, lock, stack, who, mine, mood, seen >>

ProcSet == (1..2) \cup {3} \cup {4}

Init == (* Global variables *)
        /\ lock = 0
        (* Procedure Leave *)
        /\ who = [ self \in ProcSet |-> defaultInitValue]
        (* Process Worker *)
        /\ mine = [self \in 1..2 |-> self]
        /\ mood \in [1..2 -> {0, 1}]
        (* Process Boss *)
        /\ seen = 0
        /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> CASE self \in 1..2 -> "rest"
                                        [] self = 3 -> "look"
                                        [] self = 4 -> "visit"]

free(self) == /\ pc[self] = "free"
              /\ lock' = 0
              /\ pc' = [pc EXCEPT ![self] = "idle"]
              /\ UNCHANGED << stack, who, mine, mood, seen >>

idle(self) == /\ pc[self] = "idle"
              /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
              /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
              /\ UNCHANGED << lock, who, mine, mood, seen >>

Release(self) == free(self) \/ idle(self)

leave(self) == /\ pc[self] = "leave"
               /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Release",
                                                        pc        |->  "gone" ] >>
                                                    \o stack[self]]
               /\ pc' = [pc EXCEPT ![self] = "free"]
               /\ UNCHANGED << lock, who, mine, mood, seen >>

gone(self) == /\ pc[self] = "gone"
              /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
              /\ who' = [who EXCEPT ![self] = Head(stack[self]).who]
              /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
              /\ UNCHANGED << lock, mine, mood, seen >>

Leave(self) == leave(self) \/ gone(self)

rest(self) == /\ pc[self] = "rest"
              /\ TRUE
              /\ pc' = [pc EXCEPT ![self] = "wait"]
              /\ UNCHANGED << lock, stack, who, mine, mood, seen >>

wait(self) == /\ pc[self] = "wait"
              /\ lock = 0
              /\ pc' = [pc EXCEPT ![self] = "take"]
              /\ UNCHANGED << lock, stack, who, mine, mood, seen >>

take(self) == /\ pc[self] = "take"
              /\ lock' = mine[self]
              /\ mood' = [mood EXCEPT ![self] = mood[self] + 1]
              /\ /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Leave",
                                                          pc        |->  "Done",
                                                          who       |->  who[self] ] >>
                                                      \o stack[self]]
                 /\ who' = [who EXCEPT ![self] = mood'[self]]
              /\ pc' = [pc EXCEPT ![self] = "leave"]
              /\ UNCHANGED << mine, seen >>

Worker(self) == rest(self) \/ wait(self) \/ take(self)

look == /\ pc[3] = "look"
        /\ seen' = lock
        /\ stack' = [stack EXCEPT ![3] = << [ procedure |->  "Release",
                                              pc        |->  "Done" ] >>
                                          \o stack[3]]
        /\ pc' = [pc EXCEPT ![3] = "free"]
        /\ UNCHANGED << lock, who, mine, mood >>

Boss == look

visit == /\ pc[4] = "visit"
         /\ pc' = [pc EXCEPT ![4] = "Done"]
         /\ UNCHANGED << lock, stack, who, mine, mood, seen >>

Guest == visit

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == Boss \/ Guest
           \/ (\E self \in ProcSet: Release(self) \/ Leave(self))
           \/ (\E self \in 1..2: Worker(self))
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ \A self \in 1..2 : /\ WF_vars((pc[self] \notin {"rest", "wait"}) /\ Worker(self))
                              /\ SF_vars(take(self))
                              /\ WF_vars(Leave(self))
                              /\ WF_vars((pc[self] # "idle") /\ Release(self))
                              /\ SF_vars(free(self))
        /\ SF_vars(Boss) /\ SF_vars((pc[3] # "idle") /\ Release(3))

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
