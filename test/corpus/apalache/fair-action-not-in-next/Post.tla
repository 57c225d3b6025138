---- MODULE Post ----
VARIABLE
  \* @type: Str;
  s
Init == s = "new"
Send == s = "new" /\ s' = "done"
Lose == s = "new" /\ s' = "lost"
Retry == s = "lost" /\ s' = "new"
Idle == s # "new" /\ UNCHANGED s
Next == Send \/ Lose \/ Idle
Spec == Init /\ [][Next]_s /\ SF_s(Send) /\ WF_s(Retry)
Known == s \in {"new", "lost", "done"}
====
