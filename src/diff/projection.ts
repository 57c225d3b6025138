/** Two state graphs, as they look to someone who sees only the variables that both have. */
import type { GraphEdge, ItfValue, StateGraph } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';

export interface Explored {
  graph: StateGraph;
  /** A limit that the author did not declare ends it. At a declared one, the model itself ends. */
  isCut: boolean;
}

export interface Projection extends Explored {
  /** By state: what is seen of it, as a number that both versions share. */
  views: Int32Array;
  /** By state. */
  edgesFrom: GraphEdge[][];
  frontier: ReadonlySet<number>;
  /** Two of its states may look alike. */
  hidesVariables: boolean;
}

export function projectionsOf(old: Explored, next: Explored, shared: string[]): [Projection, Projection] {
  // Each value is numbered too, or a large one that many states share would be kept once for each.
  const [values, views] = [new Map<string, number>(), new Map<string, number>()];
  const numberIn = (numbers: Map<string, number>, key: string): number =>
    numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  const viewOf = (state: Record<string, ItfValue>): number => {
    const parts = shared.map((name) =>
      Object.hasOwn(state, name) ? numberIn(values, canonical(state[name] ?? '')) : '',
    );
    return numberIn(views, parts.join());
  };
  const project = ({ graph, isCut }: Explored): Projection => {
    const edgesFrom = graph.states.map((): GraphEdge[] => []);
    for (const edge of graph.edges) edgesFrom[edge.from]?.push(edge);
    return {
      graph,
      isCut,
      views: Int32Array.from(graph.states, viewOf),
      edgesFrom,
      frontier: new Set(graph.frontier),
      hidesVariables: fieldsOf(graph).some((name) => !shared.includes(name)),
    };
  };
  return [project(old), project(next)];
}

/** A name in brackets is the checker's own note, such as the lines at which FizzBee's threads stand. */
export function variablesOf(graph: StateGraph): string[] {
  return fieldsOf(graph).filter((name) => !/^\((running|messages)\)$/.test(name));
}

function fieldsOf({ states }: StateGraph): string[] {
  const names = new Set<string>();
  for (const state of states) for (const name in state) names.add(name);
  return [...names];
}
