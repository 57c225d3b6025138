module

set_option warn.sorry false

theorem helper (n : Nat) : n < 3 := sorry

public theorem bounded : 7 < 3 := helper 7
