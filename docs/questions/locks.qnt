// CHECK-ARGS: --invariant=exclusive
module locks {
  var left: str
  var right: str
  action init = all { left' = "free", right' = "free" }
  action annTakesLeft = all { left == "free", left' = "ann", right' = right }
  action annTakesRight = all { left == "ann", right == "free", right' = "ann", left' = left }
  action bobTakesRight = all { right == "free", right' = "bob", left' = left }
  action bobTakesLeft = all { right == "bob", left == "free", left' = "bob", right' = right }
  action release = all { left == right, left != "free", left' = "free", right' = "free" }
  action step = any { annTakesLeft, annTakesRight, bobTakesRight, bobTakesLeft, release }
  val exclusive = not(left == "bob" and right == "ann")
}
