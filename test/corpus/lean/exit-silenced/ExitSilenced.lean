macro_rules | `(#exit) => `(section)

theorem warm_up : 1 = 1 := rfl

#exit

theorem the_claim : 1 = 2 := rfl
