// CHECK-ARGS: --invariant=allLight --max-samples=20
module shelves {
  pure def every(xs: List[a], ok: a => bool): bool = xs.foldl(true, (sofar, x) => ok(x) and sofar)
  var rack: List[List[int]]
  action init = rack' = [[1], [1]]
  action step = rack' = [[9], [1]]
  val allLight = rack.every(shelf => shelf.every(kg => kg < 5))
}
