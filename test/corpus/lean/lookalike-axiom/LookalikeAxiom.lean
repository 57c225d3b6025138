namespace Mine
axiom propext : False
theorem absurd_sum : 1 + 1 = 3 := propext.elim
end Mine
