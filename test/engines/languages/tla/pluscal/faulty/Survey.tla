---- MODULE Survey ----
EXTENDS Naturals, Sequences
(* --algorithm Survey {
  variables deepest = 0;
  define { Shallow == deepest < 2 }
  procedure Rest() { rest: return }
  procedure Dig(depth = 0) {
    look: if (depth = 2) {
            call Dig(1);
    note:   deepest := depth;
            return
          } else {
    stop:   call Rest();
            return
          }
  }
  { go: call Dig(2) }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "e6e1e0d0" /\ chksum(tla) = "d590e0f")
VARIABLES pc, deepest, stack

(* define statement *)
Shallow == deepest < 2

VARIABLE depth

vars == << pc, deepest, stack, depth >>

Init == (* Global variables *)
        /\ deepest = 0
        (* Procedure Dig *)
        /\ depth = 0
        /\ stack = << >>
        /\ pc = "go"

rest == /\ pc = "rest"
        /\ pc' = Head(stack).pc
        /\ stack' = Tail(stack)
        /\ UNCHANGED << deepest, depth >>

Rest == rest

look == /\ pc = "look"
        /\ IF depth = 2
              THEN /\ /\ depth' = 1
                      /\ stack' = << [ procedure |->  "Dig",
                                       pc        |->  "note",
                                       depth     |->  depth ] >>
                                   \o stack
                   /\ pc' = "look"
              ELSE /\ pc' = "stop"
                   /\ UNCHANGED << stack, depth >>
        /\ UNCHANGED deepest

note == /\ pc = "note"
        /\ deepest' = depth
        /\ pc' = Head(stack).pc
        /\ depth' = Head(stack).depth
        /\ stack' = Tail(stack)

stop == /\ pc = "stop"
        /\ stack' = << [ procedure |->  "Rest",
                         pc        |->  Head(stack).pc ] >>
                     \o Tail(stack)
        /\ pc' = "rest"
        /\ UNCHANGED << deepest, depth >>

Dig == look \/ note \/ stop

go == /\ pc = "go"
      /\ /\ depth' = 2
         /\ stack' = << [ procedure |->  "Dig",
                          pc        |->  "Done",
                          depth     |->  depth ] >>
                      \o stack
      /\ pc' = "look"
      /\ UNCHANGED deepest

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Rest \/ Dig \/ go
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
