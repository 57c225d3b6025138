/** The modules of CommunityModules for relations and graphs. */
import type { Library } from './module.js';

/** What each property of a relation says, of the operator `R` on the set `S`. */
const RELATION_PROPERTIES = Object.entries({
  Reflexive: String.raw`\A a \in S : R(a, a)`,
  Irreflexive: String.raw`~ \E a \in S : R(a, a)`,
  Symmetric: String.raw`\A a, b \in S : R(a, b) => R(b, a)`,
  AntiSymmetric: String.raw`~ \E a, b \in S : R(a, b) /\ R(b, a) /\ a # b`,
  Asymmetric: String.raw`~ \E a, b \in S : R(a, b) /\ R(b, a)`,
  Transitive: String.raw`\A a, b \in S : R(a, b) => \A c \in S : R(b, c) => R(a, c)`,
  StrictlyPartiallyOrdered: String.raw`IsAsymmetricUnder(R, S) /\ IsTransitiveUnder(R, S)`,
  PartiallyOrdered: String.raw`IsReflexiveUnder(R, S) /\ IsAntiSymmetricUnder(R, S) /\ IsTransitiveUnder(R, S)`,
  StrictlyTotallyOrdered: String.raw`IsStrictlyPartiallyOrderedUnder(R, S) /\ ComparesAll(R, S)`,
  TotallyOrdered: String.raw`IsPartiallyOrderedUnder(R, S) /\ ComparesAll(R, S)`,
}).map(
  ([name, meaning]) => `
      Is${name}Under(R(_, _), S) == ${meaning}
      Is${name}(relation, S) == Is${name}Under(LAMBDA a, b : relation[a, b], S)`,
);

/** Both kinds of graph have these, given the edge that leads from one node to another. */
const PATHS = String.raw`
      LOCAL Neighbours(G, from) == {to \in G.node : Edge(from, to) \in G.edge}
      LOCAL Reachable(G, start) == Reached(start, LAMBDA from : Neighbours(G, from))
      LOCAL HasOnlyItsFields(G) == G = [edge |-> G.edge, node |-> G.node]
      Path(G) == {path \in Seq(G.node) : Len(path) > 0 /\ \A at \in 2..Len(path) : Edge(path[at - 1], path[at]) \in G.edge}
      SimplePath(G) ==
        Reached({<<start>> : start \in G.node},
                LAMBDA path : {Append(path, to) : to \in Neighbours(G, path[Len(path)]) \ ValuesOf(path)})
      AreConnectedIn(from, to, G) == from \in G.node /\ to \in Reachable(G, {from})`;

export const GRAPH_MODULES: Library = {
  Relation: {
    added: 'Naturals FiniteSets',
    passesOn: 'Naturals FiniteSets',
    text: String.raw`
      LOCAL ComparesAll(R(_, _), S) == \A a, b \in S : a = b \/ R(a, b) \/ R(b, a)
      ${RELATION_PROPERTIES.join('')}
      TransitiveClosure(relation, S) ==
        LET Next(a) == {b \in S : relation[a, b]}
            beyond == TLCEval([a \in S |-> Reached(Next(a), Next)])
        IN [a, b \in S |-> b \in beyond[a]]
      ReflexiveTransitiveClosure(relation, S) == TransitiveClosure([a, b \in S |-> a = b \/ relation[a, b]], S)
      IsConnected(relation, S) == FALSE \notin ValuesOf(ReflexiveTransitiveClosure(relation, S))`,
  },

  Graphs: {
    added: `Naturals Sequences FiniteSets SequencesExt Relation GraphUnion IsBipartiteWithPartitions HasCycle IsDag Successors
      AllSuccessors Predecessors AllPredecessors Ancestors Descendants InDegree OutDegree Roots Leaves EmptyGraph Graphs`,
    passesOn: 'Naturals Sequences FiniteSets SequencesExt Relation',
    inJava: 'SimplePath AreConnectedIn IsStronglyConnected',
    text: String.raw`
      LOCAL Edge(from, to) == <<from, to>>
      ${PATHS}
      EmptyGraph == [edge |-> {}, node |-> {}]
      Graphs(S) == [edge : SUBSET (S \X S), node : {S}]
      GraphUnion(G, H) == [edge |-> G.edge \cup H.edge, node |-> G.node \cup H.node]
      Transpose(G) == [edge |-> {Edge(arc[2], arc[1]) : arc \in G.edge}, node |-> G.node]
      IsDirectedGraph(G) == HasOnlyItsFields(G) /\ \A arc \in G.edge : arc \in G.node \X G.node
      IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Transpose(G) = G
      DirectedSubgraph(G) == UNION {[edge : SUBSET (G.edge \cap (S \X S)), node : {S}] : S \in SUBSET G.node}
      UndirectedSubgraph(G) == {H \in DirectedSubgraph(G) : Transpose(H) = H}

      Successors(G, from) == Neighbours(G, from)
      Predecessors(G, to) == {from \in G.node : Edge(from, to) \in G.edge}
      AllSuccessors(G, S) == {to \in G.node : \E from \in S : Edge(from, to) \in G.edge}
      AllPredecessors(G, S) == {from \in G.node : \E to \in S : Edge(from, to) \in G.edge}
      LOCAL NodeOf(G, given) == IF G.node = {} \/ given \in G.node THEN given ELSE Undefined("the graph has no such node")
      Descendants(G, from) == Reachable(G, Successors(G, NodeOf(G, from)))
      Ancestors(G, to) == Reached(Predecessors(G, NodeOf(G, to)), LAMBDA each : Predecessors(G, each))
      OutDegree(G, from) == Cardinality(Successors(G, from))
      InDegree(G, to) == Cardinality(Predecessors(G, to))
      Roots(G) == G.node \ AllSuccessors(G, G.node)
      Leaves(G) == G.node \ AllPredecessors(G, G.node)

      ConnectionsIn(G) ==
        LET beyond == TLCEval([from \in G.node |-> Reachable(G, {from})]) IN [from, to \in G.node |-> to \in beyond[from]]
      IsStronglyConnected(G) ==
        G.node = {} \/ LET one == CHOOSE each \in G.node : TRUE
                       IN Reachable(G, {one}) = G.node /\ Ancestors(G, one) \cup {one} = G.node
      HasCycle(G) == \E start \in G.node : start \in Descendants(G, start)
      IsDag(G) == IsDirectedGraph(G) /\ ~HasCycle(G)
      \* The edges lead towards the root.
      IsTreeWithRoot(G, root) ==
        /\ IsDirectedGraph(G) /\ root \in G.node
        /\ \A from \in G.node : OutDegree(G, from) = IF from = root THEN 0 ELSE 1
        /\ Ancestors(G, root) \cup {root} = G.node
      IsBipartiteWithPartitions(G, S, T) ==
        S \cap T = {} /\ G.node \subseteq S \cup T /\ \A arc \in G.edge : arc \in S \X T \/ arc \in T \X S`,
  },

  UndirectedGraphs: {
    added: 'UndirectedGraphs',
    inJava: 'SimplePath AreConnectedIn ConnectedComponents',
    text: String.raw`
      LOCAL Edge(from, to) == {from, to}
      ${PATHS}
      LOCAL HasEdgesOfSizes(G, sizes) ==
        HasOnlyItsFields(G) /\ \A ends \in G.edge : ends \subseteq G.node /\ Cardinality(ends) \in sizes
      LOCAL EdgesOn(S) == {Edge(from, to) : from, to \in S}
      IsUndirectedGraph(G) == HasEdgesOfSizes(G, {1, 2})
      IsLoopFreeUndirectedGraph(G) == HasEdgesOfSizes(G, {2})
      UndirectedGraphs(S) == [edge : SUBSET EdgesOn(S), node : {S}]
      UndirectedSubgraph(G) == UNION {[edge : SUBSET (G.edge \cap EdgesOn(S)), node : {S}] : S \in SUBSET G.node}
      ConnectedComponents(G) ==
        FoldMembers(G.node, {}, LAMBDA found, start :
          IF \E component \in found : start \in component THEN found ELSE found \cup {Reachable(G, {start})})
      IsStronglyConnected(G) == Cardinality(ConnectedComponents(G)) = 1`,
  },

  VectorClocks: {
    passesOn: 'Naturals Sequences Functions',
    text: String.raw`
      \* No entry may follow one whose clock is, for every node, at least its own.
      IsCausalOrder(log, ClockOf(_)) ==
        LET Time(clock, of) == IF of \in DOMAIN clock THEN clock[of] ELSE 0
            IsAheadSomewhere(a, b) == \E of \in DOMAIN a \cup DOMAIN b : Time(a, of) > Time(b, of)
        IN \A late \in 2..Len(log) : \A early \in 1..(late - 1) : IsAheadSomewhere(ClockOf(log[late]), ClockOf(log[early]))`,
  },
};
