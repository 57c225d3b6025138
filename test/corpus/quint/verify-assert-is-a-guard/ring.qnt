// VERIFY-ARGS: --invariant=inRange --max-steps=5
module ring {
  var n: int
  action init = n' = 0
  action step = any { up, n' = 0 }
  val inRange = n < 4
  action up = all { assert(n < 2), n' = n + 1 }
}
