// CHECK-ARGS: --invariants RejectionWritesNothing FirmKeepsAnAdmin --max-steps=6
// A firm's roles live in its database and in an identity provider; login copies the provider's role into the database.
// The route that demotes a member checks for the last admin before it writes anything.
module roleChangeSaga {
  pure val MEMBERS = Set("ann", "bob")
  pure val FOUNDING = Map("ann" -> "admin", "bob" -> "member")

  var db: str -> str
  var provider: str -> str
  // The answer to the latest request, and the provider as that request found it.
  var status: int
  var before: str -> str

  val admins = MEMBERS.filter(m => db.get(m) == "admin")

  action init = all { db' = FOUNDING, provider' = FOUNDING, status' = 200, before' = FOUNDING }

  action Promote(member: str): bool = all {
    before' = provider,
    provider' = provider.set(member, "admin"),
    db' = db.set(member, "admin"),
    status' = 200,
  }

  action Demote(member: str): bool = all {
    before' = provider,
    if (admins == Set(member)) all { status' = 422, provider' = provider, db' = db }
    else all { status' = 200, provider' = provider.set(member, "member"), db' = db.set(member, "member") },
  }

  action Login(member: str): bool = all {
    before' = provider,
    provider' = provider,
    db' = db.set(member, provider.get(member)),
    status' = 200,
  }

  action step = {
    nondet member = MEMBERS.oneOf()
    any { Promote(member), Demote(member), Login(member) }
  }

  val RejectionWritesNothing = status == 422 implies provider == before

  val FirmKeepsAnAdmin = admins != Set()
}
