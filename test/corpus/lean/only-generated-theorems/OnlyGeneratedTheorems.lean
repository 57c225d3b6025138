@[ext] structure Point where
  x : Nat
  y : Nat
  deriving BEq, ReflBEq, LawfulBEq, Nonempty
