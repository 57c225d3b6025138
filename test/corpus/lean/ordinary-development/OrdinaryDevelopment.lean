import Std

universe u

inductive Tree (α : Type u) where
  | leaf
  | node (left : Tree α) (value : α) (right : Tree α)
  deriving Repr, BEq

def Tree.mirror {α : Type u} : Tree α → Tree α
  | .leaf => .leaf
  | .node l v r => .node r.mirror v l.mirror

@[simp] theorem Tree.mirror_mirror {α : Type u} (t : Tree α) : t.mirror.mirror = t := by
  induction t <;> simp_all [mirror]

@[ext] structure Account where
  balance : Nat
  capped : balance ≤ 100

mutual
  inductive Even : Nat → Prop
    | zero : Even 0
    | succ : Odd n → Even (n + 1)
  inductive Odd : Nat → Prop
    | succ : Even n → Odd (n + 1)
end

partial def collatz (n : Nat) : Nat := if n ≤ 1 then 0 else 1 + collatz (if n % 2 = 0 then n / 2 else 3 * n + 1)
unsafe def peek (n : Nat) : Nat := unsafeCast n
def halvings (n : Nat) : Nat := if h : n = 0 then 0 else 1 + halvings (n / 2)
decreasing_by omega

theorem two_even : Even 2 := .succ (.succ .zero)
theorem halvings_zero : halvings 0 = 0 := by simp [halvings]
theorem stored (m : Std.HashMap Nat Nat) : (m.insert 1 2)[1]? = some 2 := by grind

example : 1 + 1 = 2 := rfl
#eval collatz 27
