theorem fine : 1 < 2 := by decide

example : 2 < 1 := sorry
