---- MODULE Billing ----
EXTENDS Naturals
VARIABLES
  \* @type: Bool;
  sent,
  \* @type: Int;
  charges
Init == sent = FALSE /\ charges = 0
Send == ~sent /\ sent' = TRUE /\ charges' = charges + 1
Crash == sent /\ sent' = FALSE /\ UNCHANGED charges
Idle == sent /\ UNCHANGED <<sent, charges>>
Next == Send \/ Idle
Once == charges <= 1
====
