---- MODULE Relay ----
\* Instances of each kind, a nested module, and a refinement with fairness.
EXTENDS Naturals, Sequences
CONSTANT Item
VARIABLES front, back, moves
vars == <<front, back, moves>>
  ---- MODULE Counter ----
  VARIABLE n
  Tick == n' = (n + 1) % 2
  ====
Front == INSTANCE Queue WITH items <- front, Room <- 1
Sized(size) == INSTANCE Queue WITH items <- back, Room <- size
INSTANCE Counter WITH n <- moves
Whole == INSTANCE Queue WITH items <- back \o front, Room <- 3
Fits == TRUE
Init == Front!Init /\ Sized(2)!Init /\ moves = 0
Move == Front!Pop /\ Sized(2)!Push(Head(front)) /\ Tick
Leave == Sized(2)!Pop /\ UNCHANGED <<front, moves>>
Next == Move \/ Leave \/ \E item \in Item : Front!Push(item) /\ UNCHANGED <<back, moves>>
Spec == Init /\ [][Next]_vars /\ WF_vars(Move) /\ WF_vars(Leave)
Refines == Whole!Init /\ [][Whole!Pop \/ \E item \in Item : Whole!Push(item)]_(back \o front)
RefinesFairly == Whole!Spec
====
