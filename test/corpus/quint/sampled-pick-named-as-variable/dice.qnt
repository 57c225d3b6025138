// CHECK-ARGS: --invariant=noSix --max-samples=20
module dice {
  var face: int
  action init = face' = 1
  action step = {
    nondet face = 1.to(6).oneOf()
    face' = face
  }
  val noSix = face != 6
}
