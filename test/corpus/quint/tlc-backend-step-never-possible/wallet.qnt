// VERIFY-ARGS: --invariant=solvent --backend=tlc
module wallet {
  var funds: int
  action init = funds' = 0
  action spend = all { funds > 0, funds' = funds - 2 }
  action step = spend
  val solvent = funds >= 0
}
