// CHECK-ARGS: --invariant=oneHolder
module grants {
  pure val Clients = 1.to(12)
  pure val Nobody = 0

  var holder: int
  var phase: int -> str

  action init = all { holder' = Nobody, phase' = Clients.mapBy(_ => "idle") }

  action move(client, old, new, nextHolder) = all {
    phase.get(client) == old,
    phase' = phase.set(client, new),
    holder' = nextHolder,
  }

  action step = {
    nondet client = Clients.oneOf()
    any {
      move(client, "idle", "waiting", holder),
      all { holder == Nobody, move(client, "waiting", "holding", client) },
      move(client, "holding", "done", Nobody),
      move(client, "done", "idle", holder),
    }
  }

  val oneHolder = Clients.forall(client => phase.get(client) == "holding" implies holder == client)
  val lastNeverHolds = holder != 12
}
