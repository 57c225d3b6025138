/** A graph in which the states that agree on some variables are one, and what that makes untrue. */
import type { GraphEdge } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';
import type { GraphResult, MergedEdge } from './types.js';

export type Graph = Pick<GraphResult, 'states' | 'initial' | 'edges' | 'frontier' | 'merged'>;

/** A merged edge, with the real states that can take it, and where it leads each. */
interface Bundle {
  edge: MergedEdge;
  targets: Map<number, number[]>;
}

/** The end of a path in the merged graph, with the real states that it may lead to. */
interface Visit {
  state: number;
  real: number[];
  via?: { edge: GraphEdge; previous: Visit };
}

/** The search for a false path can take exponential time, so it gives up after this many steps of real states. */
const MOST_WORK = 1_000_000;

export function mergedGraph(whole: Graph, variables: Set<string>, only: string[]): Graph {
  const groups = new Map<string, { number: number; values: Graph['states'][number]; members: number[] }>();
  const numbers = whole.states.map((all, state) => {
    const values = Object.fromEntries(Object.entries(all).filter(([name]) => only.includes(name)));
    const key = canonical(values);
    const group = groups.get(key) ?? { number: groups.size, values, members: [] };
    groups.set(key, group);
    group.members.push(state);
    return group.number;
  });
  const hidden = [...variables].filter((name) => !only.includes(name));
  if (hidden.length === 0 && groups.size === whole.states.length) return whole;

  const renumbered = (state: number): number => numbers[state] as number;
  const bundles = bundlesOf(whole.edges, renumbered);
  // Nothing is known of what a state at the frontier cannot do.
  const frontier = new Set(whole.frontier);
  const known = (states: Iterable<number>): number => [...states].filter((state) => !frontier.has(state)).length;
  const sizes = [...groups.values()].map(({ members }) => known(members));
  for (const { edge, targets } of bundles) if (known(targets.keys()) !== sizes[edge.from]) edge.partial = true;
  const initial = [...new Set(whole.initial.map(renumbered))];
  const starts = new Map<number, number[]>();
  for (const state of whole.initial) add(starts, renumbered(state), state);
  return {
    states: [...groups.values()].map(({ values }) => values),
    initial,
    edges: bundles.map(({ edge }) => edge),
    frontier: [...new Set(whole.frontier.map(renumbered))].sort((a, b) => a - b),
    merged: {
      only: [...new Set(only)],
      hidden,
      realStates: whole.states.length,
      falsePath: falsePathOf(starts, bundles, frontier),
    },
  };
}

function bundlesOf(edges: GraphEdge[], renumbered: (state: number) => number): Bundle[] {
  const bundles = new Map<string, Bundle>();
  for (const edge of edges) {
    const [from, to] = [renumbered(edge.from), renumbered(edge.to)];
    const key = `${from} ${to} ${canonical([edge.action, edge.picks])}`;
    const bundle = bundles.get(key) ?? { edge: { ...edge, from, to }, targets: new Map<number, number[]>() };
    bundles.set(key, bundle);
    add(bundle.targets, edge.from, edge.to);
  }
  return [...bundles.values()];
}

/** A short path that the model cannot take. One whose last step changes what is shown misleads most, so it comes first. */
function falsePathOf(starts: Map<number, number[]>, bundles: Bundle[], frontier: Set<number>): GraphEdge[] | null {
  const outgoing = new Map<number, Bundle[]>();
  for (const bundle of bundles) add(outgoing, bundle.edge.from, bundle);
  const queue: Visit[] = [...starts].map(([state, real]) => ({ state, real }));
  const seen = new Set<string>();
  let work = 0;
  let staying: GraphEdge[] | null = null;
  for (const previous of queue) {
    if (previous.real.some((state) => frontier.has(state))) continue;
    for (const { edge, targets } of outgoing.get(previous.state) ?? []) {
      const real = [...new Set(previous.real.flatMap((state) => targets.get(state) ?? []))].sort((a, b) => a - b);
      const visit: Visit = { state: edge.to, real, via: { edge, previous } };
      if (real.length === 0 && edge.from !== edge.to) return pathTo(visit);
      if (real.length === 0) staying ??= pathTo(visit);
      else if (!seen.has(real.join())) queue.push(visit);
      seen.add(real.join());
      work += previous.real.length + real.length;
      if (work > MOST_WORK) return staying;
    }
  }
  return staying;
}

function pathTo(visit: Visit): GraphEdge[] {
  const path: GraphEdge[] = [];
  for (let { via } = visit; via; { via } = via.previous) path.push(via.edge);
  return path.reverse();
}

function add<T>(lists: Map<number, T[]>, key: number, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
