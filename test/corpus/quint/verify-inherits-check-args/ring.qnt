// CHECK-ARGS: --invariant inRange --maxSteps 4 --max-samples 9 --seed=1 --mbt --backend=typescript
module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  val inRange = n < 4
  run startTest = init.then(all { assert(n == 0), n' = n })
}
