// ENGINE: builtin
// CHECK-ARGS: --invariants oneTicket soldSeatIsHeld
module seat {
  pure val USERS = Set("ann", "bob")

  var holder: str
  var paying: Set[str]
  var tickets: Set[str]

  action init = all { holder' = "none", paying' = Set(), tickets' = Set() }

  action hold(user) = all {
    holder == "none",
    holder' = user, paying' = paying, tickets' = tickets,
  }

  action expire = all {
    holder != "none", tickets == Set(),
    holder' = "none", paying' = paying, tickets' = tickets,
  }

  action pay(user) = all {
    holder == user, not(paying.contains(user)), tickets == Set(),
    holder' = holder, paying' = paying.union(Set(user)), tickets' = tickets,
  }

  action confirm(user) = all {
    paying.contains(user),
    holder' = holder, paying' = paying.exclude(Set(user)),
    tickets' = tickets.union(Set(user)),
  }

  action cancel(user) = all {
    tickets.contains(user),
    holder' = "none", paying' = paying, tickets' = tickets.exclude(Set(user)),
  }

  action step = {
    nondet user = USERS.oneOf()
    any { hold(user), pay(user), confirm(user), cancel(user) }
  }

  val oneTicket = tickets.size() <= 1
  val soldSeatIsHeld = tickets == Set() or holder != "none"
}
