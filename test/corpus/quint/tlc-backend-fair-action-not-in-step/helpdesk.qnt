// VERIFY-ARGS: --temporal=answered --backend=tlc
module helpdesk {
  var ticket: str

  action ask = all { ticket == "none", ticket' = "open" }
  action answer = all { ticket == "open", ticket' = "closed" }

  action init = ticket' = "none"
  action step = ask

  temporal answered = weakFair(answer, ticket) implies (ticket == "open").leadsTo(ticket == "closed")
}
