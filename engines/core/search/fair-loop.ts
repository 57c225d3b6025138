/** Finds a behaviour that loops for ever and is fair. Stuttering counts only where the graph has an edge for it. */
import { Components } from './components.js';
import { shortestPath, type Graph, type Path } from './graph.js';

/**
 * A loop must take the action if it is enabled at every node of the loop, or, when `strong`, at any.
 * "Again and again P" is the weak case of an action that is never taken, and is enabled where P is false.
 */
export interface Fairness {
  strong: boolean;
  enabled: (node: number) => boolean;
  taken: (edge: number) => boolean;
}

export interface Lasso {
  /** From an initial node to the loop. */
  stem: Path;
  /** The edges from the stem's end round to it again; at least one. */
  loop: number[];
}

/** `within` limits the loop's nodes, and not the stem's. The stem is a shortest one. */
export function findFairLoop(
  graph: Graph,
  fairness: Fairness[],
  within: (node: number) => boolean = () => true,
): Lasso | undefined {
  const { homes, fair } = fairComponents(graph, fairness, nodesOf(graph).filter(within));
  const stem = fair.size > 0 ? shortestPath(graph, graph.initial, (node) => fair.has(homes[node]!)) : undefined;
  return stem && { stem, loop: tour(graph, stem.end, fairness, (node) => homes[node] === homes[stem.end]) };
}

/** Whether a fair behaviour goes on from every node, so that the fairness rules out nothing that has happened so far. */
export function isMachineClosed(graph: Graph, fairness: Fairness[]): boolean {
  const { homes, fair } = fairComponents(graph, fairness, nodesOf(graph));
  const goesOn = new Uint8Array(homes.length);
  const leadsOn = (node: number): boolean =>
    fair.has(homes[node]!) ||
    edgeFrom(
      graph,
      node,
      (target) => goesOn[target] === 1,
      () => true,
    ) !== undefined;
  // A component comes after all those that it leads to.
  let isClosed = true;
  new Components(graph).of(nodesOf(graph), (members) => {
    isClosed &&= members.some(leadsOn);
    for (const node of members) goesOn[node] = 1;
  });
  return isClosed;
}

/** Those of the nodes that lie on a fair loop through them alone, whether or not a behaviour comes to it. */
export function nodesOnFairLoops(graph: Graph, fairness: Fairness[], nodes = nodesOf(graph)): number[] {
  if (nodes.length === 0) return nodes;
  const { homes, fair } = fairComponents(graph, fairness, nodes);
  return nodes.filter((node) => fair.has(homes[node]!));
}

function nodesOf({ offsets }: Graph): number[] {
  const nodes: number[] = [];
  for (let node = 0; node < offsets.length - 1; node++) nodes.push(node);
  return nodes;
}

/** The components of these nodes in which a behaviour can stay for ever and be fair. */
function fairComponents(graph: Graph, fairness: Fairness[], among: number[]): { homes: Int32Array; fair: Set<number> } {
  const size = graph.offsets.length - 1;
  const components = new Components(graph);
  /** By node, the number of the last component that held it. */
  const homes = new Int32Array(size);
  const fair = new Set<number>();
  let count = 0;

  const isHome = (node: number): boolean => homes[node] === count;
  const takes = (members: number[], wanted: Fairness['taken']): boolean => {
    for (const node of members) if (edgeFrom(graph, node, isHome, wanted) !== undefined) return true;
    return false;
  };
  const anyEdge = (): boolean => true;
  const [weakOnes, strongOnes] = [fairness.filter(({ strong }) => !strong), fairness.filter(({ strong }) => strong)];

  const pending = [among];
  const judge = (members: number[]): void => {
    count++;
    for (const node of members) homes[node] = count;
    if (!takes(members, anyEdge)) return;
    for (const { enabled, taken } of weakOnes) if (members.every(enabled) && !takes(members, taken)) return;
    // A smaller loop cannot escape weak fairness, but it can avoid the nodes where strong fairness applies.
    const unmet = strongOnes.filter(({ enabled, taken }) => members.some(enabled) && !takes(members, taken));
    if (unmet.length === 0) fair.add(count);
    else if (members.length > 1) pending.push(members.filter((node) => !unmet.some(({ enabled }) => enabled(node))));
  };
  for (let nodes; (nodes = pending.pop());) components.of(nodes, judge);
  return { homes, fair };
}

/** A loop in a fair component. Each round of it meets one more condition that the loop so far leaves unmet. */
function tour(graph: Graph, start: number, fairness: Fairness[], inside: (node: number) => boolean): number[] {
  const edges: number[] = [];
  const end = (): number => (edges.length > 0 ? graph.targets[edges[edges.length - 1]!]! : start);
  const pathTo = (isGoal: (node: number) => boolean): number[] => shortestPath(graph, [end()], isGoal, inside)!.edges;

  for (;;) {
    const loop = [...edges, ...pathTo((node) => node === start)];
    const nodes = loop.map((edge) => graph.targets[edge]!).concat(start);
    const unmet =
      fairness.find(
        ({ strong, enabled, taken }) => (strong ? nodes.some(enabled) : nodes.every(enabled)) && !loop.some(taken),
      ) ?? (loop.length === 0 ? { strong: true, enabled: () => true, taken: () => true } : undefined);
    if (!unmet) return loop;
    const step = (node: number): number | undefined => edgeFrom(graph, node, inside, unmet.taken);
    for (const edge of pathTo((node) => step(node) !== undefined || !(unmet.strong || unmet.enabled(node)))) {
      edges.push(edge);
    }
    const last = step(end());
    if (last !== undefined) edges.push(last);
  }
}

function edgeFrom(
  { offsets, targets }: Graph,
  node: number,
  leadsTo: (node: number) => boolean,
  wanted: (edge: number) => boolean,
): number | undefined {
  for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) {
    if (leadsTo(targets[edge]!) && wanted(edge)) return edge;
  }
  return undefined;
}
