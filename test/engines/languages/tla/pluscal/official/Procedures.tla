---- MODULE Procedures ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Procedures
variables sum = 0;
procedure Count(left = 0) variables next = left + 1;
begin
  test: if left = 0 then return
        elsif left = 1 then call Add(next); return
        else call Count(left - 1); return
        end if;
end procedure;
procedure Add(amount)
begin
  add: sum := sum + amount;
       return;
end procedure;
begin
  first:  call Count(2);
  second: call Add(1);
          goto last;
  never:  skip;
  last:   when sum > 0;
end algorithm *)
\* BEGIN TRANSLATION (chksum(pcal) = "808f177b" /\ chksum(tla) = "58d27b93")
CONSTANT defaultInitValue
VARIABLES pc, sum, stack, left, next, amount

vars == << pc, sum, stack, left, next, amount >>

Init == (* Global variables *)
        /\ sum = 0
        (* Procedure Count *)
        /\ left = 0
        /\ next = left + 1
        (* Procedure Add *)
        /\ amount = defaultInitValue
        /\ stack = << >>
        /\ pc = "first"

test == /\ pc = "test"
        /\ IF left = 0
              THEN /\ pc' = Head(stack).pc
                   /\ next' = Head(stack).next
                   /\ left' = Head(stack).left
                   /\ stack' = Tail(stack)
                   /\ UNCHANGED amount
              ELSE /\ IF left = 1
                         THEN /\ /\ amount' = next
                                 /\ next' = Head(stack).next
                                 /\ stack' = << [ procedure |->  "Add",
                                                  pc        |->  Head(stack).pc,
                                                  amount    |->  amount ] >>
                                              \o Tail(stack)
                              /\ pc' = "add"
                              /\ left' = left
                         ELSE /\ left' = left - 1
                              /\ next' = left' + 1
                              /\ pc' = "test"
                              /\ UNCHANGED << stack, amount >>
        /\ sum' = sum

Count == test

add == /\ pc = "add"
       /\ sum' = sum + amount
       /\ pc' = Head(stack).pc
       /\ amount' = Head(stack).amount
       /\ stack' = Tail(stack)
       /\ UNCHANGED << left, next >>

Add == add

first == /\ pc = "first"
         /\ /\ left' = 2
            /\ stack' = << [ procedure |->  "Count",
                             pc        |->  "second",
                             next      |->  next,
                             left      |->  left ] >>
                         \o stack
         /\ next' = left' + 1
         /\ pc' = "test"
         /\ UNCHANGED << sum, amount >>

second == /\ pc = "second"
          /\ /\ amount' = 1
             /\ stack' = << [ procedure |->  "Add",
                              pc        |->  "last",
                              amount    |->  amount ] >>
                          \o stack
          /\ pc' = "add"
          /\ UNCHANGED << sum, left, next >>

never == /\ pc = "never"
         /\ TRUE
         /\ pc' = "last"
         /\ UNCHANGED << sum, stack, left, next, amount >>

last == /\ pc = "last"
        /\ sum > 0
        /\ pc' = "Done"
        /\ UNCHANGED << sum, stack, left, next, amount >>

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Count \/ Add \/ first \/ second \/ never \/ last
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
