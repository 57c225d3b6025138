---- MODULE Unlabelled ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Unlabelled
variables x = 0, y = 0;
procedure Twice(k) variable l = 1;
begin l := k; l := 2; return;
end procedure;
begin
  x := 1;
  if x = 1 then x := 2; elsif y = 1 then y := 2 else skip end if;
  y := 3;
  if y = 3 then with a = 1 do y := a end with end if;
  while x < 3 do x := x + 1; x := x + 1 end while;
  either x := 1 or call Twice(x) end either;
  skip
end algorithm *)
\* BEGIN TRANSLATION (chksum(pcal) = "38a61680" /\ chksum(tla) = "2943bd8c")
CONSTANT defaultInitValue
VARIABLES pc, x, y, stack, k, l

vars == << pc, x, y, stack, k, l >>

Init == (* Global variables *)
        /\ x = 0
        /\ y = 0
        (* Procedure Twice *)
        /\ k = defaultInitValue
        /\ l = 1
        /\ stack = << >>
        /\ pc = "Lbl_4"

Lbl_1 == /\ pc = "Lbl_1"
         /\ l' = k
         /\ pc' = "Lbl_2"
         /\ UNCHANGED << x, y, stack, k >>

Lbl_2 == /\ pc = "Lbl_2"
         /\ l' = 2
         /\ pc' = "Lbl_3"
         /\ UNCHANGED << x, y, stack, k >>

Lbl_3 == /\ pc = "Lbl_3"
         /\ pc' = Head(stack).pc
         /\ l' = Head(stack).l
         /\ k' = Head(stack).k
         /\ stack' = Tail(stack)
         /\ UNCHANGED << x, y >>

Twice == Lbl_1 \/ Lbl_2 \/ Lbl_3

Lbl_4 == /\ pc = "Lbl_4"
         /\ x' = 1
         /\ IF x' = 1
               THEN /\ pc' = "Lbl_5"
                    /\ y' = y
               ELSE /\ IF y = 1
                          THEN /\ y' = 2
                          ELSE /\ TRUE
                               /\ y' = y
                    /\ pc' = "Lbl_6"
         /\ UNCHANGED << stack, k, l >>

Lbl_5 == /\ pc = "Lbl_5"
         /\ x' = 2
         /\ pc' = "Lbl_6"
         /\ UNCHANGED << y, stack, k, l >>

Lbl_6 == /\ pc = "Lbl_6"
         /\ y' = 3
         /\ IF y' = 3
               THEN /\ pc' = "Lbl_7"
               ELSE /\ pc' = "Lbl_8"
         /\ UNCHANGED << x, stack, k, l >>

Lbl_7 == /\ pc = "Lbl_7"
         /\ LET a == 1 IN
              y' = a
         /\ pc' = "Lbl_8"
         /\ UNCHANGED << x, stack, k, l >>

Lbl_8 == /\ pc = "Lbl_8"
         /\ IF x < 3
               THEN /\ x' = x + 1
                    /\ pc' = "Lbl_9"
                    /\ UNCHANGED << stack, k, l >>
               ELSE /\ \/ /\ x' = 1
                          /\ pc' = "Lbl_10"
                          /\ UNCHANGED <<stack, k, l>>
                       \/ /\ /\ k' = x
                             /\ stack' = << [ procedure |->  "Twice",
                                              pc        |->  "Lbl_10",
                                              l         |->  l,
                                              k         |->  k ] >>
                                          \o stack
                          /\ l' = 1
                          /\ pc' = "Lbl_1"
                          /\ x' = x
         /\ y' = y

Lbl_9 == /\ pc = "Lbl_9"
         /\ x' = x + 1
         /\ pc' = "Lbl_8"
         /\ UNCHANGED << y, stack, k, l >>

Lbl_10 == /\ pc = "Lbl_10"
          /\ TRUE
          /\ pc' = "Done"
          /\ UNCHANGED << x, y, stack, k, l >>

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Twice \/ Lbl_4 \/ Lbl_5 \/ Lbl_6 \/ Lbl_7 \/ Lbl_8 \/ Lbl_9
           \/ Lbl_10
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
