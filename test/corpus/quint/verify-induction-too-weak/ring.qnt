// VERIFY-ARGS: --inductive-invariant=loose --invariant=inRange
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  val inRange = n < 4
  val loose = n.in(0.to(9))
}
