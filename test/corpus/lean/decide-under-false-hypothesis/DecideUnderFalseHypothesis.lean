theorem vacuous : 3 < 2 → 5 < 4 := by
  intro _
  decide
