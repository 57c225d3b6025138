module

public def double (n : Nat) : Nat := n + n

theorem double_zero : double 0 = 0 := rfl

public theorem double_even (n : Nat) : double n % 2 = 0 := by
  unfold double
  omega
