// VERIFY-ARGS: --backend=tlc --invariant=inRange
module ring {
  var n: int
  action init = all { 1 > 2, n' = 0 }
  action step = n' = (n + 1) % 4
  val inRange = n < 4
}
