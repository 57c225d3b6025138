---- MODULE Gossip ----
\* Nodes spread version vectors over a lossy network. The model has no end, so it can only be simulated.
EXTENDS Naturals, FiniteSets
CONSTANT N
VARIABLES seen, network
Nodes == 1..N
Max(a, b) == IF a > b THEN a ELSE b

Init == seen = [n \in Nodes |-> [m \in Nodes |-> 0]] /\ network = {}

Write(n) == seen' = [seen EXCEPT ![n][n] = @ + 1] /\ UNCHANGED network
Send(from, to) ==
  /\ from # to /\ Cardinality(network) < N
  /\ network' = network \union {[to |-> to, vector |-> seen[from]]}
  /\ UNCHANGED seen
Receive(message) ==
  /\ seen' = [seen EXCEPT ![message.to] = [m \in Nodes |-> Max(@[m], message.vector[m])]]
  /\ network' = network \ {message}
Lose(message) == network' = network \ {message} /\ UNCHANGED seen

Next ==
  \/ \E n \in Nodes : Write(n)
  \/ \E from, to \in Nodes : Send(from, to)
  \/ \E message \in network : Receive(message) \/ Lose(message)

NobodyIsAhead == \A n, m \in Nodes : seen[n][m] <= seen[m][m]
====
