// VERIFY-ARGS: --invariant=bounded --max-steps=4
module plant {
  import buffer(SIZE = 2) as B from "./buffer"

  action init = B::init
  action step = B::step
  val bounded = B::used <= 2
}
