// VERIFY-ARGS: --invariant=inRange --max-steps=5
module ring {
  var n: int
  action init = n' = 0
  action step = all { n < 2, n' = n + 1 }
  val inRange = n < 4
}
