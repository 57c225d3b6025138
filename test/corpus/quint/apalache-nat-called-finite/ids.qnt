// VERIFY-ARGS: --invariant=poolIsFinite --max-steps=4
module ids {
  var open: bool
  action init = open' = false
  action step = open' = not(open)

  val pool = if (open) Nat else Set(1, 2)
  val poolIsFinite = pool.isFinite()
}
