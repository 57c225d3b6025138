// VERIFY-ARGS: --invariant=onDial --max-steps=4
module clock {
  import ring.after from "./ring"

  pure val period = 6
  var hand: int
  var alarm: int
  action init = all { hand' = 0, alarm' = period }
  action step = all { hand' = after(hand), alarm' = alarm }
  val onDial = hand < 3
}
