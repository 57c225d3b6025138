// VERIFY-ARGS: --invariant=inRange,belowTwo --max-steps=5
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  val inRange = n < 4
  val belowTwo = n < 2
}
