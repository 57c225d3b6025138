theorem either (p : Prop) : p ∨ ¬p := Classical.em p
