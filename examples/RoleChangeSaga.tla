---- MODULE RoleChangeSaga ----
\* EXPECT-STATES: 9
\* A firm's roles live in its database and in an identity provider; login copies the provider's role into the database.
\* The route that demotes a member checks for the last admin before it writes anything.

\* status is the answer to the latest request, and before is the provider as that request found it.
VARIABLES db, provider, status, before

Members == {"ann", "bob"}
Admins == {m \in Members : db[m] = "admin"}

Init ==
    /\ db = [m \in Members |-> IF m = "ann" THEN "admin" ELSE "member"]
    /\ provider = db
    /\ status = 200
    /\ before = provider

Promote(member) ==
    /\ before' = provider
    /\ provider' = [provider EXCEPT ![member] = "admin"]
    /\ db' = [db EXCEPT ![member] = "admin"]
    /\ status' = 200

Demote(member) ==
    /\ before' = provider
    /\ IF Admins = {member}
         THEN status' = 422 /\ UNCHANGED <<provider, db>>
         ELSE /\ status' = 200
              /\ provider' = [provider EXCEPT ![member] = "member"]
              /\ db' = [db EXCEPT ![member] = "member"]

Login(member) ==
    /\ before' = provider
    /\ db' = [db EXCEPT ![member] = provider[member]]
    /\ status' = 200
    /\ UNCHANGED provider

Next == \E member \in Members : Promote(member) \/ Demote(member) \/ Login(member)

RejectionWritesNothing == status = 422 => provider = before

FirmKeepsAnAdmin == Admins # {}
====
