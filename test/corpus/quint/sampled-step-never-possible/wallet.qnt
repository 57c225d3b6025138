// CHECK-ARGS: --invariant=solvent --max-samples=20
module wallet {
  var funds: int
  action init = funds' = 0
  action spend = all { funds > 0, funds' = funds - 2 }
  action step = spend
  val solvent = funds >= 0
}
