/** Plans few, short paths that between them take every edge. It plans as it goes, since a program may stray. */
import type { Edge, StateSpace } from './state-space.js';

/** A path may be this long, or twice the depth of the graph if that is more. */
const SHORT_PATH = 40;
/** Past this many states, a new path is a quicker way to an edge than a search from the present one. */
const NEARBY_STATES = 1000;

export interface Route {
  start: number;
  edges: Edge[];
}

/** The shortest ways from the initial states. */
export class Approaches {
  /** The states that can be reached, the nearest first. */
  readonly order: number[];
  private readonly arrivals = new Map<number, Edge | undefined>();

  constructor(model: StateSpace, closed: ReadonlySet<Edge> = new Set()) {
    for (const state of model.initial) this.arrivals.set(state, undefined);
    for (const state of this.arrivals.keys()) {
      for (const edge of model.edgesFrom(state)) {
        if (!closed.has(edge) && !this.arrivals.has(edge.to)) this.arrivals.set(edge.to, edge);
      }
    }
    this.order = [...this.arrivals.keys()];
  }

  to(state: number): Route {
    return routeTo(state, this.arrivals);
  }
}

export class Cover {
  readonly taken = new Set<Edge>();
  private readonly visited = new Set<number>();
  /** Edges that the program will not be led along. */
  private readonly closed = new Set<Edge>();
  private longest = SHORT_PATH;
  private approaches: Approaches;
  /** The states before this one in the order of `approaches` have nothing left to try. */
  private cleared = 0;

  constructor(private readonly model: StateSpace) {
    this.approaches = this.planned();
  }

  visit(state: number): void {
    this.visited.add(state);
  }

  close(edge: Edge): void {
    this.closed.add(edge);
  }

  /** The start of another path, while there is need of one. */
  opening(): Route | undefined {
    const { order } = this.approaches;
    for (; this.cleared < order.length; this.cleared++) {
      const state = order[this.cleared] as number;
      if (!this.hasWork(state)) continue;
      const route = this.approaches.to(state);
      if (!route.edges.some((edge) => this.closed.has(edge))) return route;
      [this.approaches, this.cleared] = [this.planned(), 0];
      return this.opening();
    }
    return undefined;
  }

  /** How a path of this length goes on from a state; not at all, if it should end. */
  onward(start: number, length: number): Edge[] {
    const arrivals = new Map<number, Edge | undefined>([[start, undefined]]);
    for (const state of arrivals.keys()) {
      const open = this.model.edgesFrom(state).filter((edge) => !this.closed.has(edge));
      const fresh = open.filter((edge) => !this.taken.has(edge));
      // An edge that leaves the state may be the last that this path takes here.
      const next = fresh.find(({ to }) => to === state) ?? fresh.find(({ to }) => this.hasEdgeLeft(to)) ?? fresh[0];
      if (next) {
        const edges = [...routeTo(state, arrivals).edges, next];
        return length + edges.length <= this.longest ? edges : [];
      }
      if (arrivals.size > NEARBY_STATES) continue;
      for (const edge of open) if (!arrivals.has(edge.to)) arrivals.set(edge.to, edge);
    }
    return [];
  }

  /** The way round a closed edge may be longer than any before it. */
  private planned(): Approaches {
    const approaches = new Approaches(this.model, this.closed);
    this.longest = Math.max(this.longest, 2 * approaches.to(approaches.order.at(-1) ?? 0).edges.length);
    return approaches;
  }

  private hasWork(state: number): boolean {
    return !this.visited.has(state) || this.hasEdgeLeft(state);
  }

  private hasEdgeLeft(state: number): boolean {
    return this.model.edgesFrom(state).some((edge) => !this.taken.has(edge) && !this.closed.has(edge));
  }
}

function routeTo(state: number, arrivals: ReadonlyMap<number, Edge | undefined>): Route {
  const edges: Edge[] = [];
  for (let edge = arrivals.get(state); edge; edge = arrivals.get(edge.from)) edges.push(edge);
  return { start: edges.at(-1)?.from ?? state, edges: edges.reverse() };
}

/** For a program that takes whichever outcome it is led to. */
export function* coveringRoutes(model: StateSpace): Generator<Route> {
  const cover = new Cover(model);
  for (let opening; (opening = cover.opening());) {
    const route: Route = { start: opening.start, edges: [] };
    cover.visit(route.start);
    const rest = (): Edge[] => cover.onward(route.edges.at(-1)?.to ?? route.start, route.edges.length);
    for (let leg = opening.edges.length > 0 ? opening.edges : rest(); leg.length > 0; leg = rest()) {
      for (const edge of leg) {
        route.edges.push(edge);
        cover.taken.add(edge);
        cover.visit(edge.to);
      }
    }
    yield route;
  }
}
