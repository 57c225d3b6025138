theorem all_below : ∀ n : Fin 2000, n.val < 2000 := by decide
