// VERIFY-ARGS: --inductive-invariant=loose
module ring {
  var n: int
  action init = n' = 0
  action step = n' = if (n < 4) (n + 1) % 4 else n + 1
  val loose = n.in(Set(0, 1, 2, 3, 7))
}
