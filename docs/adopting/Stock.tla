---- MODULE Stock ----
EXTENDS Integers
VARIABLE stock

Init == stock = 1
Sell == stock >= 0 /\ stock' = stock - 1
Refill == stock' = 1
Next == Sell \/ Refill

NeverNegative == stock >= 0
====
