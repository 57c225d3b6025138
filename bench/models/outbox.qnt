// A transactional outbox. A relay claims a row, publishes it and marks it sent. It may crash at any point, and its
// lease then runs out, so a message can come twice. The consumer must ship each order once.
module outbox {
  pure val ORDERS = Set("o1", "o2")
  pure val RELAYS = Set("r1", "r2")
  pure val COPIES = 2
  pure val IDLE = { up: true, order: "", published: false }

  var rows: str -> str
  var relays: str -> { up: bool, order: str, published: bool }
  var broker: str -> int
  var shipped: Set[str]

  action init = all {
    rows' = ORDERS.mapBy(_ => "none"), relays' = RELAYS.mapBy(_ => IDLE), broker' = ORDERS.mapBy(_ => 0), shipped' = Set(),
  }
  action place(order) = all {
    rows.get(order) == "none",
    rows' = rows.set(order, "pending"), relays' = relays, broker' = broker, shipped' = shipped,
  }
  action claim(relay, order) = all {
    relays.get(relay) == IDLE, rows.get(order) == "pending",
    rows' = rows.set(order, "claimed"), relays' = relays.set(relay, { ...IDLE, order: order }), broker' = broker, shipped' = shipped,
  }
  action publish(relay) = {
    val held = relays.get(relay)
    all {
      held.order != "", not(held.published), broker.get(held.order) < COPIES,
      rows' = rows, relays' = relays.set(relay, { ...held, published: true }), broker' = broker.setBy(held.order, n => n + 1), shipped' = shipped,
    }
  }
  action mark(relay) = all {
    relays.get(relay).published,
    rows' = rows.set(relays.get(relay).order, "sent"), relays' = relays.set(relay, IDLE), broker' = broker, shipped' = shipped,
  }
  action expire(order) = all {
    rows.get(order) == "claimed",
    rows' = rows.set(order, "pending"), relays' = relays, broker' = broker, shipped' = shipped,
  }
  action crash(relay) = all {
    relays.get(relay).up,
    rows' = rows, relays' = relays.set(relay, { ...IDLE, up: false }), broker' = broker, shipped' = shipped,
  }
  action restart(relay) = all {
    not(relays.get(relay).up),
    rows' = rows, relays' = relays.set(relay, IDLE), broker' = broker, shipped' = shipped,
  }
  action consume(order) = all {
    broker.get(order) > 0,
    rows' = rows, relays' = relays, broker' = broker.setBy(order, n => n - 1), shipped' = shipped.union(Set(order)),
  }
  action step = any {
    nondet order = ORDERS.oneOf() any { place(order), expire(order), consume(order) },
    nondet relay = RELAYS.oneOf() any {
      publish(relay), mark(relay), crash(relay), restart(relay),
      nondet order = ORDERS.oneOf() claim(relay, order),
    },
  }

  val sentIsNotLost = ORDERS.forall(order => rows.get(order) == "sent" implies broker.get(order) > 0 or shipped.contains(order))
}
