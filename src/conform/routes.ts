/** Paths through a model from its initial states. */
import type { Edge, StateSpace } from './state-space.js';

/** What planning asks of a model. A plan depends on the order of these lists, and not on the numbers of the states. */
export type Graph = Pick<StateSpace, 'initial' | 'edgesFrom'>;

export interface Route {
  start: number;
  edges: Edge[];
}

/** The shortest ways from the initial states. */
export class Approaches {
  /** The states that can be reached, the nearest first. */
  readonly order: number[];
  private readonly arrivals = new Map<number, Edge | undefined>();

  constructor(graph: Graph, closed: ReadonlySet<Edge> = new Set()) {
    for (const state of graph.initial) this.arrivals.set(state, undefined);
    for (const state of this.arrivals.keys()) {
      for (const edge of graph.edgesFrom(state)) {
        if (!closed.has(edge) && !this.arrivals.has(edge.to)) this.arrivals.set(edge.to, edge);
      }
    }
    this.order = [...this.arrivals.keys()];
  }

  /** The steps to the farthest state. */
  get depth(): number {
    return this.to(this.order.at(-1) ?? 0).edges.length;
  }

  to(state: number): Route {
    return routeTo(state, this.arrivals);
  }

  /** The shortest way to the first of these edges, and then along them. */
  along(edges: Edge[]): Route {
    const approach = this.to((edges[0] as Edge).from);
    return { start: approach.start, edges: approach.edges.concat(edges) };
  }
}

export function routeTo(state: number, arrivals: ReadonlyMap<number, Edge | undefined>): Route {
  const edges: Edge[] = [];
  for (let edge = arrivals.get(state); edge; edge = arrivals.get(edge.from)) edges.push(edge);
  return { start: edges.at(-1)?.from ?? state, edges: edges.reverse() };
}
