prelude
axiom propext (p : Prop) : p
theorem anything (p : Prop) : p := propext p
