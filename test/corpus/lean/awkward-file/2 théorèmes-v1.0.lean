/- outer /- inner -/
#exit -/
def quote := '"'
def word := "#exit" -- #exit
theorem déjà_vu : 1 < 2 := by decide
