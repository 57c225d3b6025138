---- MODULE Macros ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Macros {
  variables box = [i \in 1..2 |-> <<>>], total = 0;
  macro Send(queue, message) { queue := Append(queue, message); total := total + weight * 2 }
  macro Post(to, weight) {
    await /\ to \in 1..2 /\ \/ weight > 0
                            \/ /\ to = 1
                               /\ total = 0
          /\ Len(box[to]) < 2;
    Send(box[to], [to |-> to]);
    assert total >= 0
  }
  macro Keep(item, condition) { total := CHOOSE item \in 0..9 : condition }
  process (Clerk \in 1..2) variable aVeryLongName = 1; {
    post: Post(aVeryLongName, IF \/ self = 1
                                 \/ total > 1 THEN 1 ELSE 2);
    keep: Keep(k, k > self)
  }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "f44c9a73" /\ chksum(tla) = "22f2fc58")
VARIABLES pc, box, total, aVeryLongName

vars == << pc, box, total, aVeryLongName >>

ProcSet == (1..2)

Init == (* Global variables *)
        /\ box = [i \in 1..2 |-> <<>>]
        /\ total = 0
        (* Process Clerk *)
        /\ aVeryLongName = [self \in 1..2 |-> 1]
        /\ pc = [self \in ProcSet |-> "post"]

post(self) == /\ pc[self] = "post"
              /\ /\ aVeryLongName[self] \in 1..2 /\ \/ (IF \/ self = 1
                                                           \/ total > 1 THEN 1 ELSE 2) > 0
                                                    \/ /\ aVeryLongName[self] = 1
                                                       /\ total = 0
                 /\ Len(box[aVeryLongName[self]]) < 2
              /\ box' = [box EXCEPT ![aVeryLongName[self]] = Append((box[aVeryLongName[self]]), ([to |-> aVeryLongName[self]]))]
              /\ total' = total + (IF \/ self = 1
                                      \/ total > 1 THEN 1 ELSE 2) * 2
              /\ Assert(total' >= 0, 
                        "Failure of assertion at line 12, column 5 of macro called at line 16, column 11.")
              /\ pc' = [pc EXCEPT ![self] = "keep"]
              /\ UNCHANGED aVeryLongName

keep(self) == /\ pc[self] = "keep"
              /\ total' = (CHOOSE k \in 0..9 : (k > self))
              /\ pc' = [pc EXCEPT ![self] = "Done"]
              /\ UNCHANGED << box, aVeryLongName >>

Clerk(self) == post(self) \/ keep(self)

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == (\E self \in 1..2: Clerk(self))
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
