---- MODULE Channels ----
\* Nodes swap readings over a grid of ordered channels, so most steps change a function within a function, twice.
EXTENDS Naturals, Sequences
CONSTANTS N, Latest
VARIABLES time, heard, channel
Nodes == 1..N

Init ==
  /\ time = [n \in Nodes |-> 0]
  /\ heard = [n \in Nodes |-> [m \in Nodes |-> 0]]
  /\ channel = [n \in Nodes |-> [m \in Nodes |-> <<>>]]

Tick(n) == time' = [time EXCEPT ![n] = @ + 1] /\ UNCHANGED <<heard, channel>>
Ask(n, m) ==
  /\ channel[n][m] = <<>> /\ channel[m][n] = <<>>
  /\ channel' = [channel EXCEPT ![n][m] = Append(@, [type |-> "ask", time |-> time[n]])]
  /\ UNCHANGED <<time, heard>>
Take(n, m) ==
  /\ channel[m][n] # <<>> /\ UNCHANGED time
  /\ LET message == Head(channel[m][n])
         reply == IF message.type = "ask" THEN <<[type |-> "tell", time |-> time[n]]>> ELSE <<>>
     IN /\ heard' = [heard EXCEPT ![n][m] = message.time]
        /\ channel' = [channel EXCEPT ![m][n] = Tail(@), ![n][m] = @ \o reply]

Next == \E n \in Nodes : Tick(n) \/ \E m \in Nodes \ {n} : Ask(n, m) \/ Take(n, m)

Early == \A n \in Nodes : time[n] <= Latest
NobodyHearsTheFuture == \A n, m \in Nodes : heard[n][m] <= time[m]
====
