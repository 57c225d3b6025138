// VERIFY-ARGS: --inductive-invariant=positive --invariant=inRange
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  val inRange = n < 4
  val positive = n.in(1.to(3))
}
