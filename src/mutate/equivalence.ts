/** Tells the survivors that no property could have caught: those with the spec's own states and steps. */
import { BreadthFirstSearch } from '../../engines/core/search/breadth-first.js';
import { exportGraph } from '../../engines/core/search/export-graph.js';
import type { System } from '../../engines/core/system.js';
import type { StateGraph } from '../../engines/evidence.js';
import { isExhaustion } from '../../engines/kit/endings.js';
import { canonical } from '../../engines/kit/itf.js';
import { sha256 } from '../../engines/kit/sources.js';
import { counted } from '../../engines/kit/text.js';
import type { Exploration } from '../check/graph.js';
import { StoredSystem } from '../check/stored-system.js';
import type { Result } from '../verdict/result.js';
import type { Lab } from './lab.js';
import type { Trial } from './trial.js';

const MOST_STATES = 5000;

/** Returns a warning if a comparison failed, which leaves a survivor that may be none. */
export async function markEquivalent(
  trials: Trial[],
  original: Result,
  lab: Lab,
  onDone: (done: number, total: number) => void,
): Promise<string[]> {
  const { distinctStates } = original.stats;
  const suspects = trials.filter(
    ({ status, mutation, result }) =>
      // Fairness is no part of a graph.
      status === 'survived' && mutation.rule !== 'remove-fairness' && result.stats.distinctStates === distinctStates,
  );
  if (suspects.length === 0 || (distinctStates ?? 0) > MOST_STATES) return [];
  const own = await lab.graph(MOST_STATES);
  const digest = digestOf(own);
  if (digest === undefined) return notCompared(suspects.map(() => own));
  let done = 0;
  const outcomes = await lab.each(suspects, async (trial) => {
    const explored = await lab.graph(MOST_STATES, trial.mutation);
    if (digestOf(explored) === digest) trial.status = 'equivalent';
    onDone(++done, suspects.length);
    return { evidence: explored.evidence };
  });
  return notCompared(outcomes);
}

/** A checker that gives no graph, or a graph that a bound cuts, is no mishap. */
function notCompared(explorations: Exploration[]): string[] {
  const mishaps = explorations
    .flatMap(({ evidence: { fault, failure, gaps } }) => fault ?? failure ?? gaps?.find(isExhaustion) ?? [])
    .filter(({ reason }) => reason !== 'unsupported');
  const [first] = mishaps;
  if (!first) return [];
  return [`${counted(mishaps.length, 'survivor')} may be equivalent, but could not be compared: ${first.message}`];
}

function digestOf({ graph, evidence }: Exploration): string | undefined {
  return graph && !evidence.gaps?.length ? behaviourOf(new StoredSystem(graph)) : undefined;
}

/** The same for two systems with the same states and steps. Undefined for one whose steps are not all known. */
export function behaviourOf(system: System): string | undefined {
  const search = new BreadthFirstSearch(system, { capacity: MOST_STATES });
  search.advance();
  const graph = exportGraph(search);
  return search.cut || graph.frontier.length > 0 ? undefined : shapeOf(graph);
}

/** The same for two graphs that differ only in the order of their parts. */
export function shapeOf({ states, initial, edges }: StateGraph): string {
  const texts = states.map(canonical);
  const sorted = texts.toSorted();
  const ranks = new Map(sorted.map((text, rank) => [text, rank]));
  const rankOf = (state: number): number | undefined => ranks.get(texts[state] ?? '');
  const steps = edges.map(({ from, to, action, picks }) =>
    JSON.stringify([rankOf(from), rankOf(to), action, canonical(picks)]),
  );
  return sha256(JSON.stringify([sorted, initial.map(rankOf).sort(), [...new Set(steps)].sort()]));
}
