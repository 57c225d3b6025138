// CHECK-ARGS: --invariant=step --max-samples=5
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
}
