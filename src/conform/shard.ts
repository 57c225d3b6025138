/** Splits a replay among machines. Each works out the same tour, and takes its own stretch of it. */
import { createHash } from 'node:crypto';
import { canonical } from '../../engines/kit/itf.js';
import manifest from '../../package.json' with { type: 'json' };
import type { ShardPlace } from '../check/shards.js';
import type { Plan } from './cover.js';
import type { Graph, Route } from './routes.js';
import type { Edge, StateSpace } from './state-space.js';
import { RESET_COST, Tour } from './tour.js';
import type { Demands } from './walk.js';

/** An edge or a state belongs to the shard in whose stretch the tour first comes to it. */
export function planShard(model: StateSpace, place: ShardPlace, demands: Demands): Plan & { digest: string } {
  const { graph, digest } = inCanonicalOrder(model, demands);
  const tour = new Tour(graph);
  const probes = demands.probes.length;
  // Every shard starts with a reset, so the first one is no burden of the first shard's.
  const total = Math.max(tour.steps + RESET_COST * (tour.resets - 1) + probes * model.states.length, 1);
  const [seen, taken] = [new Set<number>(), new Set<Edge>()];
  const [states, edges, routes] = [new Set<number>(), new Set<Edge>(), [] as Route[]];
  let spent = 0;
  /** Whether this part of the tour is the shard's. */
  const pass = (cost: number, state: number, edge?: Edge): boolean => {
    const isOurs = Math.floor((spent * place.count) / total) === place.index - 1;
    if (isOurs && !seen.has(state)) states.add(state);
    if (isOurs && edge && !taken.has(edge)) edges.add(edge);
    spent += cost + (seen.has(state) ? 0 : probes);
    seen.add(state);
    if (edge) taken.add(edge);
    return isOurs;
  };
  for (const route of tour.routes()) {
    const hasStart = pass(seen.size > 0 ? RESET_COST : 0, route.start);
    const stretch = route.edges.filter((edge) => pass(1, edge.to, edge));
    if (hasStart) routes.push({ start: route.start, edges: stretch });
    else if (stretch.length > 0) routes.push(tour.approaches.along(stretch));
  }
  return { routes: routes.values(), states, edges, digest };
}

/** A checker with several threads lists the same graph in another order each time. */
function inCanonicalOrder(model: StateSpace, { probes, strict = false }: Demands): { graph: Graph; digest: string } {
  const stateNames = model.states.map((state) => canonical(model.valuesIn(state)));
  const labelNames = model.labels.map(({ action, picks }) => canonical([action, picks]));
  const [stateRank, labelRank] = [ranksOf(stateNames), ranksOf(labelNames)];
  const byState = (a: number, b: number): number => stateRank(a) - stateRank(b);
  const initial = model.initial.toSorted(byState);
  const outgoing = model.states.map((state) =>
    model.edgesFrom(state).toSorted((a, b) => labelRank(a.label) - labelRank(b.label) || byState(a.to, b.to)),
  );
  const edgesFrom = (state: number): Edge[] => outgoing[state] ?? [];

  const hash = createHash('sha256');
  const probed = probes.map(({ label }) => labelNames[label]).sort();
  hash.update(JSON.stringify([manifest.version, strict, probed, labelNames.toSorted(), initial.map(stateRank)]));
  for (const state of model.states.toSorted(byState)) {
    const steps = edgesFrom(state).map(({ label, to }) => [labelRank(label), stateRank(to)]);
    hash.update(JSON.stringify([stateNames[state], model.isFrontier(state), steps]));
  }
  return { graph: { initial, edgesFrom }, digest: hash.digest('hex') };
}

/** Gives the place that each name has once they are sorted. */
function ranksOf(names: string[]): (index: number) => number {
  const ranks = new Map(names.toSorted().map((name, rank) => [name, rank]));
  const byIndex = names.map((name) => ranks.get(name));
  return (index) => byIndex[index] as number;
}
