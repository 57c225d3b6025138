module quorum {
  pure val SERVERS = 4
  pure val QUORUM = 2
  assume quorumsOverlap = 2 * QUORUM > SERVERS

  var votes: int
  action init = votes' = 0
  action step = votes' = (votes + 1) % QUORUM
  val counted = votes <= SERVERS
}
