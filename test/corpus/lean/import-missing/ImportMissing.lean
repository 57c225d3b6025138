import Mathlib.Tactic

theorem fine : 1 < 2 := by norm_num
