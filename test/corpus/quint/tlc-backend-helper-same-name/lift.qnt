// VERIFY-ARGS: --invariant=safeLoad --backend=tlc
module lift {
  import doors.mayEnter from "./doors"
  import cable.bears from "./cable"

  var riders: int
  action init = riders' = 0
  action step = riders' = if (mayEnter(riders)) riders + 1 else 0
  val safeLoad = bears(riders)
}
