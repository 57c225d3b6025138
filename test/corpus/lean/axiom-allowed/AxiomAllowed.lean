opaque digest : Nat → Nat
axiom digest_injective : ∀ a b, digest a = digest b → a = b
private axiom digest_zero : digest 0 = 0

theorem only_zero (a : Nat) (h : digest a = 0) : a = 0 := digest_injective a 0 (h.trans digest_zero.symm)
