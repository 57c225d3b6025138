/** Follows a plan of paths that take every edge. A program may stray from it, so what it misses is planned as it goes. */
import { Approaches, routeTo, type Graph, type Route } from './routes.js';
import type { Edge } from './state-space.js';
import { Tour } from './tour.js';

export type { Route };

/** A saved trace may be this long, or twice the depth of the graph if that is more. */
const SHORT_PATH = 100;
/** Past this many states, a new path is a quicker way to an edge than a search from the present one. */
const NEARBY_STATES = 1000;

export interface Plan {
  routes: Iterator<Route>;
  /** What the routes are there for. They may also pass through other states and edges. */
  states: Pick<ReadonlySet<number>, 'has'>;
  edges: Pick<ReadonlySet<Edge>, 'has' | 'size'>;
}

export function wholePlan(graph: Graph, edges: number): Plan {
  return { routes: new Tour(graph).routes(), states: { has: () => true }, edges: { has: () => true, size: edges } };
}

export interface Opening extends Route {
  /** It should end with its last edge, since later routes take those beyond. */
  isPlanned: boolean;
}

export class Cover {
  readonly taken = new Set<Edge>();
  /** Edges on which the program has left a route. */
  readonly missed = new Set<Edge>();
  private readonly visited = new Set<number>();
  /** Edges that the program will not be led along. */
  private readonly closed = new Set<Edge>();
  private approaches: Approaches | undefined;
  /** The states before this one in the order of `approaches` have nothing left to try. */
  private cleared = 0;

  constructor(
    private readonly graph: Graph,
    private readonly plan: Plan,
  ) {}

  visit(state: number): void {
    this.visited.add(state);
  }

  close(edge: Edge): void {
    this.closed.add(edge);
  }

  isLeft(edge: Edge): boolean {
    return !this.taken.has(edge) && !this.closed.has(edge) && this.plan.edges.has(edge);
  }

  /** The start of another path, while there is need of one. */
  opening(): Opening | undefined {
    return this.planned() ?? this.improvised();
  }

  /** The way from a state to the nearest edge that is left, and along it. Empty if none is near. */
  onward(start: number): Edge[] {
    const arrivals = new Map<number, Edge | undefined>([[start, undefined]]);
    for (const state of arrivals.keys()) {
      const open = this.graph.edgesFrom(state).filter((edge) => !this.closed.has(edge));
      const left = open.filter((edge) => this.isLeft(edge));
      // An edge that leaves the state may be the last that this path takes here.
      const next = left.find(({ to }) => to === state) ?? left.find(({ to }) => this.hasEdgeLeft(to)) ?? left[0];
      if (next) return [...routeTo(state, arrivals).edges, next];
      if (arrivals.size > NEARBY_STATES) continue;
      for (const edge of open) if (!arrivals.has(edge.to)) arrivals.set(edge.to, edge);
    }
    return [];
  }

  /** The next route of the plan, as far as the program is likely to follow it and there is anything to gain. */
  private planned(): Opening | undefined {
    for (let next; !(next = this.plan.routes.next()).done;) {
      const { start, edges } = next.value;
      const doubt = edges.findIndex((edge) => this.missed.has(edge));
      const likely = doubt < 0 ? edges : edges.slice(0, doubt);
      const gain = likely.findLastIndex((edge) => this.isLeft(edge) || this.isUnseen(edge.to));
      if (gain >= 0 || this.isUnseen(start)) return { start, edges: likely.slice(0, gain + 1), isPlanned: doubt < 0 };
    }
    return undefined;
  }

  private improvised(): Opening | undefined {
    const approaches = (this.approaches ??= new Approaches(this.graph, this.closed));
    for (; this.cleared < approaches.order.length; this.cleared++) {
      const state = approaches.order[this.cleared] as number;
      if (!this.isUnseen(state) && !this.hasEdgeLeft(state)) continue;
      const route = approaches.to(state);
      if (!route.edges.some((edge) => this.closed.has(edge))) return { ...route, isPlanned: false };
      [this.approaches, this.cleared] = [undefined, 0];
      return this.improvised();
    }
    return undefined;
  }

  private isUnseen(state: number): boolean {
    return !this.visited.has(state) && this.plan.states.has(state);
  }

  private hasEdgeLeft(state: number): boolean {
    return this.graph.edgesFrom(state).some((edge) => this.isLeft(edge));
  }
}

/** For a program that takes whichever outcome it is led to. A long route is cut, so that each trace can be read. */
export function* coveringRoutes(graph: Graph): Generator<Route> {
  const tour = new Tour(graph);
  const longest = Math.max(SHORT_PATH, 2 * tour.approaches.depth);
  const taken = new Set<Edge>();
  for (const { start, edges } of tour.routes()) {
    let piece: Route | undefined = { start, edges: [] };
    for (const edge of edges) {
      if (piece) piece.edges.push(edge);
      else if (!taken.has(edge)) piece = tour.approaches.along([edge]);
      taken.add(edge);
      if (!piece || piece.edges.length < longest) continue;
      yield piece;
      piece = undefined;
    }
    if (piece) yield piece;
  }
}
