// VERIFY-ARGS: --temporal=everyoneFinishes --backend=tlc
module crew {
  pure val WORKERS = Set(1, 2)
  var done: Set[int]
  var bell: bool

  action finish(w: int): bool = all { done' = done.union(Set(w)), bell' = bell }
  action ring = all { done' = done, bell' = not(bell) }

  action init = all { done' = Set(), bell' = false }
  action step = any {
    ring,
    nondet w = Set(1).oneOf()
    finish(w),
  }

  temporal fairTo(w: int): bool = weakFair(finish(w), (done, bell))
  temporal everyoneFinishes = WORKERS.forall(w => fairTo(w)) implies eventually(done == WORKERS)
}
