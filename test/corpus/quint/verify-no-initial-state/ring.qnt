// VERIFY-ARGS: --invariant=inRange --max-steps=3
module ring {
  var n: int
  action init = all { 1 > 2, n' = 0 }
  action step = n' = (n + 1) % 4
  val inRange = n < 4
}
