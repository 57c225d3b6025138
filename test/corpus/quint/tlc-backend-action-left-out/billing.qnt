// CHECK-ARGS: --invariant=once --backend=tlc
module billing {
  var sent: bool
  var charges: int
  action init = all { sent' = false, charges' = 0 }
  action send = all { not(sent), sent' = true, charges' = charges + 1 }
  action crash = all { sent, sent' = false, charges' = charges }
  action idle = all { sent, sent' = sent, charges' = charges }
  action step = any { send, idle }
  val once = charges <= 1
}
