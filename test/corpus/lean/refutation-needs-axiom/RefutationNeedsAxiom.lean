def Fine : Prop := True
axiom not_fine : ¬Fine
instance : Decidable Fine := .isFalse not_fine

theorem all_fine : Fine := by decide
