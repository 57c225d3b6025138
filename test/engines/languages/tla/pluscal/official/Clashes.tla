---- MODULE Clashes ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Clashes {
  variables x = 0;
  procedure Put(v) variables t = 0; { go: t := v; Put: return }
  procedure Peek(v) { go: x := v; x: return }
  process (go \in {1}) variables t = 1; { go: t := [t |-> t].t; call Put(t) }
  process (Ann = 2) variables t = 2; { go: call Peek(t); t_: goto go }
  process (Andy = 3) variables t = 3; { go: x := t }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "a0479c14" /\ chksum(tla) = "9aff4db1")
\* Label go of procedure Put at line 5 col 43 changed to go_
\* Label Put of procedure Put at line 5 col 56 changed to Put_
\* Label go of procedure Peek at line 6 col 27 changed to go_P
\* Label x of procedure Peek at line 6 col 38 changed to x_
\* Label go of process go at line 7 col 47 changed to go_g
\* Label go of process Ann at line 8 col 44 changed to go_A
\* Label go of process Andy at line 9 col 45 changed to go_An
\* Process variable t of process go at line 7 col 34 changed to t_g
\* Process variable t of process Ann at line 8 col 31 changed to t_A
\* Process variable t of process Andy at line 9 col 32 changed to t_An
\* Parameter v of procedure Put at line 5 col 17 changed to v_
CONSTANT defaultInitValue
VARIABLES pc, x, stack, v_, t, v, t_g, t_A, t_An

vars == << pc, x, stack, v_, t, v, t_g, t_A, t_An >>

ProcSet == ({1}) \cup {2} \cup {3}

Init == (* Global variables *)
        /\ x = 0
        (* Procedure Put *)
        /\ v_ = [ self \in ProcSet |-> defaultInitValue]
        /\ t = [ self \in ProcSet |-> 0]
        (* Procedure Peek *)
        /\ v = [ self \in ProcSet |-> defaultInitValue]
        (* Process go *)
        /\ t_g = [self \in {1} |-> 1]
        (* Process Ann *)
        /\ t_A = 2
        (* Process Andy *)
        /\ t_An = 3
        /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> CASE self \in {1} -> "go_g"
                                        [] self = 2 -> "go_A"
                                        [] self = 3 -> "go_An"]

go_(self) == /\ pc[self] = "go_"
             /\ t' = [t EXCEPT ![self] = v_[self]]
             /\ pc' = [pc EXCEPT ![self] = "Put_"]
             /\ UNCHANGED << x, stack, v_, v, t_g, t_A, t_An >>

Put_(self) == /\ pc[self] = "Put_"
              /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
              /\ t' = [t EXCEPT ![self] = Head(stack[self]).t]
              /\ v_' = [v_ EXCEPT ![self] = Head(stack[self]).v_]
              /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
              /\ UNCHANGED << x, v, t_g, t_A, t_An >>

Put(self) == go_(self) \/ Put_(self)

go_P(self) == /\ pc[self] = "go_P"
              /\ x' = v[self]
              /\ pc' = [pc EXCEPT ![self] = "x_"]
              /\ UNCHANGED << stack, v_, t, v, t_g, t_A, t_An >>

x_(self) == /\ pc[self] = "x_"
            /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
            /\ v' = [v EXCEPT ![self] = Head(stack[self]).v]
            /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
            /\ UNCHANGED << x, v_, t, t_g, t_A, t_An >>

Peek(self) == go_P(self) \/ x_(self)

go_g(self) == /\ pc[self] = "go_g"
              /\ t_g' = [t_g EXCEPT ![self] = [t |-> t_g[self]].t]
              /\ /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Put",
                                                          pc        |->  "Done",
                                                          t         |->  t[self],
                                                          v_        |->  v_[self] ] >>
                                                      \o stack[self]]
                 /\ v_' = [v_ EXCEPT ![self] = t_g'[self]]
              /\ t' = [t EXCEPT ![self] = 0]
              /\ pc' = [pc EXCEPT ![self] = "go_"]
              /\ UNCHANGED << x, v, t_A, t_An >>

go(self) == go_g(self)

go_A == /\ pc[2] = "go_A"
        /\ /\ stack' = [stack EXCEPT ![2] = << [ procedure |->  "Peek",
                                                 pc        |->  "t_",
                                                 v         |->  v[2] ] >>
                                             \o stack[2]]
           /\ v' = [v EXCEPT ![2] = t_A]
        /\ pc' = [pc EXCEPT ![2] = "go_P"]
        /\ UNCHANGED << x, v_, t, t_g, t_A, t_An >>

t_ == /\ pc[2] = "t_"
      /\ pc' = [pc EXCEPT ![2] = "go_A"]
      /\ UNCHANGED << x, stack, v_, t, v, t_g, t_A, t_An >>

Ann == go_A \/ t_

go_An == /\ pc[3] = "go_An"
         /\ x' = t_An
         /\ pc' = [pc EXCEPT ![3] = "Done"]
         /\ UNCHANGED << stack, v_, t, v, t_g, t_A, t_An >>

Andy == go_An

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == Ann \/ Andy
           \/ (\E self \in ProcSet: Put(self) \/ Peek(self))
           \/ (\E self \in {1}: go(self))
           \/ Terminating

Spec == Init /\ [][Next]_vars

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
