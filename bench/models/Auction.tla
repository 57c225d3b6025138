---- MODULE Auction ----
\* Messages of several shapes pile up in one set, which every action searches. Each step must also be one of a simpler spec.
EXTENDS Naturals, FiniteSets
CONSTANTS Bidders, Lots, Top
VARIABLES sent, best, isOpen
vars == <<sent, best, isOpen>>

Messages ==
  [type : {"bid"}, from : Bidders, lot : Lots, price : 1..Top]
    \union [type : {"outbid"}, to : Bidders, lot : Lots]
    \union [type : {"sold"}, lot : Lots, price : 1..Top]
BidsFor(lot) == {m \in sent : m.type = "bid" /\ m.lot = lot}

Init == sent = {} /\ best = [lot \in Lots |-> 0] /\ isOpen = [lot \in Lots |-> TRUE]

Bid(b, lot) ==
  /\ ~\E m \in BidsFor(lot) : m.from = b
  /\ \E price \in 1..Top : sent' = sent \union {[type |-> "bid", from |-> b, lot |-> lot, price |-> price]}
  /\ UNCHANGED <<best, isOpen>>
Answer(lot) ==
  /\ isOpen[lot] /\ UNCHANGED isOpen
  /\ \E m \in BidsFor(lot) :
       \/ m.price > best[lot] /\ best' = [best EXCEPT ![lot] = m.price] /\ UNCHANGED sent
       \/ m.price < best[lot] /\ sent' = sent \union {[type |-> "outbid", to |-> m.from, lot |-> lot]} /\ UNCHANGED best
Close(lot) ==
  /\ isOpen[lot] /\ best[lot] > 0 /\ isOpen' = [isOpen EXCEPT ![lot] = FALSE]
  /\ sent' = sent \union {[type |-> "sold", lot |-> lot, price |-> best[lot]]}
  /\ UNCHANGED best

Next == \E lot \in Lots : Answer(lot) \/ Close(lot) \/ \E b \in Bidders : Bid(b, lot)
Spec == Init /\ [][Next]_vars

TypeOK == sent \subseteq Messages /\ best \in [Lots -> 0..Top]
SoldAsBid == \A s \in sent : s.type = "sold" => \E m \in BidsFor(s.lot) : m.price = s.price

sales == [lot \in Lots |-> {m.price : m \in {s \in sent : s.type = "sold" /\ s.lot = lot}}]
SoldOnce == [][\E lot \in Lots, price \in 1..Top : sales[lot] = {} /\ sales' = [sales EXCEPT ![lot] = {price}]]_sales
====
