import Lean
open Lean Elab Tactic

elab "by_reflexivity" : tactic => do (← getMainGoal).refl

theorem four : 2 + 2 = 4 := by by_reflexivity
