---- MODULE Values ----
\* Each state holds the value of one expression.
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANT Small(_)
VARIABLE result
a ++ b == 10 * a + b
Twice(Op(_), x) == Op(Op(x))
Unless(condition, value) == IF condition THEN 0 ELSE value
Ramp(n) == 1..n
fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2]
grid[i \in 0..1, j \in 0..1] == 2 * i + j
RECURSIVE IsEven(_), IsOdd(_)
IsEven(n) == n = 0 \/ IsOdd(n - 1)
IsOdd(n) == n # 0 /\ IsEven(n - 1)
Parts == /\ first :: 1 < 2
         /\ 3 < 2
Values == <<
  <<-7 \div 2, (-7) \div 2, (-7) % 3, 2 ^ 10, \b101, \o17, \hFF, 2147483647, 1 ++ 2 ++ 3>>,
  <<[i \in 1..2 |-> i] = <<1, 2>>, [x |-> 1] = ("x" :> 1), [i \in {} |-> 0] = <<>>, (2 :> "b" @@ 1 :> "a" @@ 2 :> "c")>>,
  <<[<<1, <<2, 3>>>> EXCEPT ![2][1] = @ + 10, ![1] = @ * 2, ![5] = 0], [[x |-> [y |-> 1]] EXCEPT !.x.y = -@]>>,
  <<Twice(LAMBDA n : n * n, 3), Unless(TRUE, 1 \div 0), fib[20], grid, grid[1, 0], IsEven(10), Small(2)>>,
  <<{a + b : a \in 1..2, b \in {10, 20}}, {<<a, b>> \in (1..2) \X (1..2) : a < b}, UNION {1..n : n \in 0..2}>>,
  <<3 \in Nat \ {0}, -1 \in {n \in Int : n < 0}, <<1, 2>> \in Seq(Nat), [x |-> 1] \in [x : Nat] \cup [y : STRING],
    {1} \in SUBSET Nat, <<1, 2, 3>> \in Nat \X Nat \X Nat, <<1, 2, 3>> \in [1..2 -> Nat], 1..3 \subseteq Nat>>,
  <<CASE 1 > 2 -> "a" [] 2 > 1 -> "b" [] OTHER -> "c", LET RECURSIVE Down(_) Down(n) == IF n = 0 THEN <<>> ELSE Append(Down(n - 1), n) IN Down(3)>>,
  <<Len("four"), "a\"b" \o "\\", SubSeq(<<1, 2, 3>>, 2, 3), SubSeq(<<1>>, 3, 2), SelectSeq(<<1, 2, 3>>, LAMBDA n : n # 2)>>,
  <<SortSeq(<<3, 1, 2>>, >), Cardinality(Permutations(1..3)), Cardinality([1..3 -> BOOLEAN]), IsFiniteSet(1..3)>>,
  <<Parts!first, Parts!2, ∀ n ∈ {1, 2} : n ≥ 1 ∧ n ≠ 3, TRUE <=> FALSE, FALSE => 1 \div 0 = 1>>
>>
Init == \E k \in DOMAIN Values : result = <<k, Values[k]>>
Next == UNCHANGED result
Inv == result[1] > 0
====
