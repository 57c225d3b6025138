module

def limit : Nat := 3

theorem limit_positive : 0 < limit := by decide

public theorem below_three : ∀ n : Fin 4, n.val < 3 := by decide
