---- MODULE Locks ----
EXTENDS Naturals
(* --algorithm Locks
variables owner = <<0, 0>>;
process worker \in 1..2
begin
  First:
    await owner[self] = 0;
    owner[self] := self;
  Second:
    await owner[3 - self] = 0;
    owner[self] := 0;
end process
end algorithm *)
OwnLock == \A lock \in 1..2 : owner[lock] \in {0, lock}
====
