// CHECK-ARGS: --invariant=ordered
module queue {
  var inbox: List[int]
  var sent: int
  var isOpen: bool
  action init = all { inbox' = [], sent' = 0, isOpen' = true }
  action send = {
    nondet message = 1.to(3).oneOf()
    all { isOpen, inbox' = inbox.append(message), sent' = sent + 1, isOpen' = isOpen }
  }
  action receive = all { inbox.length() > 0, inbox' = inbox.tail(), sent' = sent, isOpen' = isOpen }
  action toggle = all { isOpen' = not(isOpen), inbox' = inbox, sent' = sent }
  action step = any { send, receive, toggle }
  val ordered = inbox.length() <= sent
}
