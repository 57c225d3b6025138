set_option maxHeartbeats 10 in
theorem sums : ∀ a b : Fin 20, a.val + b.val = b.val + a.val := by decide
