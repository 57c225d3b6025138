// CHECK-ARGS: --invariant=inRange
module ring {
  var n: int
  action init = n' = 0
  action step = all { assert(n < 2), n' = n + 1 }
  val inRange = n < 4
}
