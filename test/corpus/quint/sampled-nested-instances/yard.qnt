// CHECK-ARGS: --invariant=apart --max-samples=20
module gauge {
  const START: int
  var level: int
  action fill = level' = START
  action keep = level' = level
}
module silo {
  const SIZE: int
  import gauge(START = SIZE) as G
  action init = G::fill
  action step = G::keep
  val level = G::level
}
module yard {
  import silo(SIZE = 1) as Small
  import silo(SIZE = 5) as Large
  action init = all { Small::init, Large::init }
  action step = all { Small::step, Large::step }
  val apart = Small::level < Large::level
}
