/**
 * The cheapest set of paths that starts in every initial state and takes every edge: the directed postman problem.
 *
 * A reset is an arc from one more node, the depot, to an initial state, and any state has a free arc back to the depot.
 * The paths are then one closed walk, which exists once each node is left as often as it is entered. A minimum-cost
 * flow says which arcs to repeat for that.
 */
import { cheapestFlow } from '../../engines/kit/flow.js';
import { Approaches, type Graph, type Route } from './routes.js';
import type { Edge } from './state-space.js';

/** In steps. Emptying a database costs more than writing to it. */
export const RESET_COST = 20;
/** The flow may look at each arc this often, which keeps the time linear. A clock would give each shard another plan. */
const LOOKS_AT_AN_ARC = 300;
const FREE_LOOKS = 50_000_000;
const DEPOT = 0;

interface Arc {
  tail: number;
  head: number;
  /** How often the tour takes it. */
  times: number;
  edge?: Edge;
}

export class Tour {
  readonly approaches: Approaches;
  readonly steps: number = 0;
  readonly resets: number = 0;
  /** False if the flow ran out of its budget, so that some paths end where they might have gone on. */
  readonly isCheapest: boolean;
  /** By node, the arcs that the tour takes, in its order. A state's node is one more than its place in `approaches`. */
  private readonly exits: Arc[][];

  constructor(graph: Graph, budget?: number) {
    this.approaches = new Approaches(graph);
    const nodes = this.approaches.order.length + 1;
    const arcs = arcsOf(graph, this.approaches.order);
    this.isCheapest = balance(nodes, arcs, budget ?? FREE_LOOKS + LOOKS_AT_AN_ARC * arcs.length);
    const taken = arcs.filter(({ times }) => times > 0);
    this.exits = orderedExits(nodes, taken);
    for (const { tail, times, edge } of taken) {
      if (edge) this.steps += times;
      else if (tail === DEPOT) this.resets += times;
    }
  }

  /** One at a time, since together they may be far larger than the graph. */
  *routes(): Generator<Route> {
    const { exits } = this;
    const [places, uses] = [exits.map(() => 0), exits.map(() => 0)];
    const leave = (node: number): Arc | undefined => {
      const arc = exits[node]?.[places[node] as number];
      if (arc && ++(uses[node] as number) === arc.times) [places[node], uses[node]] = [(places[node] as number) + 1, 0];
      return arc;
    };
    for (let reset; (reset = leave(DEPOT));) {
      const edges: Edge[] = [];
      for (let arc = leave(reset.head); arc?.edge; arc = leave(arc.head)) edges.push(arc.edge);
      yield { start: this.approaches.order[reset.head - 1] as number, edges };
    }
  }
}

/** The resets come first, and then each state's arcs, in the order of a breadth-first search. */
function arcsOf(graph: Graph, states: number[]): Arc[] {
  const nodes = new Map(states.map((state, place) => [state, place + 1]));
  const nodeOf = (state: number): number => nodes.get(state) as number;
  const arcs = graph.initial.map((state): Arc => ({ tail: DEPOT, head: nodeOf(state), times: 1, edge: undefined }));
  for (const [state, tail] of nodes) {
    for (const edge of graph.edgesFrom(state)) arcs.push({ tail, head: nodeOf(edge.to), times: 1, edge });
    arcs.push({ tail, head: DEPOT, times: 0, edge: undefined });
  }
  return arcs;
}

/** Repeats arcs until each node is left as often as it is entered. False if a cheaper way might have been found. */
function balance(nodes: number, all: Arc[], budget: number): boolean {
  const arcs = all.filter(({ tail, head }) => tail !== head);
  const excess = new Int32Array(nodes);
  const count = ({ tail, head }: Arc, times: number): void => {
    (excess[tail] as number) -= times;
    (excess[head] as number) += times;
  };
  for (const arc of arcs) count(arc, arc.times);
  const network = {
    nodes,
    tails: arcs.map(({ tail }) => tail),
    heads: arcs.map(({ head }) => head),
    costs: arcs.map(({ tail, edge }) => (edge ? 1 : tail === DEPOT ? RESET_COST : 0)),
  };
  cheapestFlow(network, excess, budget).forEach((times, at) => ((arcs[at] as Arc).times += times));
  if (excess.every((amount) => amount === 0)) return true;

  // What is left goes through the depot: a path ends at each excess, and a new one takes the shortest way to a shortage.
  const [arrivals, returns] = [new Map<number, Arc>(), new Map<number, Arc>()];
  for (const arc of arcs) {
    if (arc.head === DEPOT) returns.set(arc.tail, arc);
    else if (!arrivals.has(arc.head)) arrivals.set(arc.head, arc);
  }
  for (let node = nodes - 1; node > DEPOT; node--) {
    const amount = excess[node] as number;
    const arc = (amount > 0 ? returns : arrivals).get(node) as Arc;
    arc.times += Math.abs(amount);
    count(arc, Math.abs(amount));
  }
  return false;
}

/** A walk uses up every arc before it ends, if the last exits of all nodes form a tree that leads to the depot. */
function orderedExits(nodes: number, arcs: Arc[]): Arc[][] {
  const byNode = (): Arc[][] => Array.from({ length: nodes }, () => []);
  const [entries, exits] = [byNode(), byNode()];
  for (const arc of arcs) entries[arc.head]?.push(arc);
  const lastExits = new Map<number, Arc | undefined>([[DEPOT, undefined]]);
  for (const node of lastExits.keys())
    for (const arc of entries[node] ?? []) if (!lastExits.has(arc.tail)) lastExits.set(arc.tail, arc);
  for (const arc of arcs) if (arc !== lastExits.get(arc.tail)) exits[arc.tail]?.push(arc);
  for (const [node, arc] of lastExits) if (arc) exits[node]?.push(arc);
  return exits;
}
