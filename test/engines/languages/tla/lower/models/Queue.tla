---- MODULE Queue ----
EXTENDS Sequences
LOCAL INSTANCE Naturals
CONSTANTS Item, Room
VARIABLE items
ASSUME Room > 0
LOCAL Fits == Len(items) < Room
Init == items = <<>>
Push(item) == Fits /\ items' = Append(items, item)
Pop == items # <<>> /\ items' = Tail(items)
Spec == Init /\ [][Pop \/ \E item \in Item : Push(item)]_items /\ WF_items(Pop)
====
