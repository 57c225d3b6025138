theorem fine : 1 < 2 := by decide

theorem broken : (1 + ) = 2 := rfl
