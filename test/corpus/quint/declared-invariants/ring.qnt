module ring {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 4
  invariant inRange = n < 4
  invariant belowTwo = n < 2
}
