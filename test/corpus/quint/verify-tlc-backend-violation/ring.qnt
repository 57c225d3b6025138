// VERIFY-ARGS: --backend=tlc --invariant=belowTwo
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  val belowTwo = n < 2
}
