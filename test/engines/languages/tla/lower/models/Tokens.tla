---- MODULE Tokens ----
\* One model under each way of making a search smaller.
EXTENDS Naturals, FiniteSets, TLC
CONSTANTS Users, Colours
VARIABLES held, clock
Init == held = [user \in Users |-> {}] /\ clock = 0
Next == \E user \in Users, colour \in Colours :
          /\ held' = [held EXCEPT ![user] = IF colour \in @ THEN @ \ {colour} ELSE @ \cup {colour}]
          /\ clock' = clock + 1
Inv == \A user \in Users : held[user] \subseteq Colours
Early == clock < 4
OnlyTakes == \A user \in Users : held[user] \subseteq held'[user]
Shallow == TLCGet("level") < 4
Holdings == held
Alike == Permutations(Users) \cup Permutations(Colours)
====
