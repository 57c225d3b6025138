// CHECK-ARGS: --invariant=newsHasASource
// Twelve nodes pass on a piece of news, and each remembers who told it. Those trees relate members to members.
module gossip {
  pure val Nodes = 1.to(12)
  pure val Nobody = 0

  var toldBy: int -> int
  var acknowledged: Set[int]

  action init = {
    nondet source = Nodes.oneOf()
    all { toldBy' = Nodes.mapBy(node => if (node == source) source else Nobody), acknowledged' = Set() }
  }

  action tell(node) = {
    nondet teller = Nodes.filter(each => toldBy.get(each) != Nobody).oneOf()
    all { toldBy.get(node) == Nobody, toldBy' = toldBy.set(node, teller), acknowledged' = acknowledged }
  }

  action acknowledge(node) = all {
    toldBy.get(node) != Nobody,
    acknowledged' = Set(node),
    toldBy' = toldBy,
  }

  action step = {
    nondet node = Nodes.oneOf()
    any { tell(node), acknowledge(node) }
  }

  val newsHasASource = Nodes.filter(node => toldBy.get(node) == node).size() == 1
}
