/** FizzBee calls it a deadlock when only a limit, on an action or on a symmetry domain, keeps the model from going on. */
import type { Trace } from '../../evidence.js';
import { shortestPath } from '../../core/search/graph.js';
import { withOnlyProperty } from '../../languages/fizz/assertions.js';
import { withRoomierDomains } from '../../languages/fizz/symmetry.js';
import type { Part } from './artefacts.js';
import type { Variant } from './copy.js';
import { domainLimitsOf } from './domains.js';
import { limitsOf, standsAt } from './graph.js';
import { withActionLimitsRaised } from './settings.js';
import { edgesFrom, labelAt, readLinkGraph, type LinkGraph, type Node } from './state-graph.js';
import { linksAlong, traceOf } from './trace.js';

export const WITHOUT_DEADLOCKS: Variant = { rewrite: (text) => text, settings: { deadlock_detection: false } };

/** Has nothing to fail, and goes one step past each limit. A refinement stays, since it names the other specs. */
export const PAST_THE_LIMITS: Variant = {
  rewrite: (text) => withRoomierDomains(withOnlyProperty(text, 'refines ')),
  rewriteYaml: withActionLimitsRaised,
  settings: { deadlock_detection: false },
};

/** Whether the trace of this part's failure ends at a limit that may withhold a step. */
export function endsAtLimit(part: Part): boolean {
  const node = part.errorPath?.at(-1)?.Node;
  return node !== undefined && limitTestOf(part)(node);
}

/** Whether `trueDeadlock` would find every one that this part has. */
export function showsDeadlocks({ graph, ast }: Part): boolean {
  return graph?.actions !== undefined && domainLimitsOf(ast).every(({ isMeasured }) => isMeasured);
}

/** In the graph of `PAST_THE_LIMITS`, the way to a state that has no step although no limit withholds one. */
export async function trueDeadlock(part: Part): Promise<Trace | undefined> {
  const { folder } = part;
  const isAtLimit = limitTestOf(part);
  const atLimit: boolean[] = [];
  const graph = await readLinkGraph(folder, (node) => atLimit.push(isAtLimit(node)));
  const way = shortestPath(
    graph,
    graph.initial,
    (node) => graph.resting[node] === 1 && !atLimit[node] && !hasStep(graph, node),
  );
  if (!way) return undefined;
  const steps = way.edges.map((edge) => ({ label: labelAt(graph, edge), node: graph.targets[edge] ?? 0 }));
  return traceOf(await linksAlong(folder, steps), undefined);
}

/** A limit on concurrent actions is not among these: actions that fill it and wait for each other are a deadlock. */
function limitTestOf({ ast, config = {} }: Part): (node: Node) => boolean {
  const counted = limitsOf(config).filter(({ name }) => name === 'max_actions');
  const domains = domainLimitsOf(ast).filter(({ isRaised }) => isRaised);
  return (node) => counted.some((limit) => standsAt(node, limit)) || domains.some(({ roomAt }) => roomAt(node) <= 0);
}

/** FizzBee drops from its graph the choices that lead nowhere, and does not count a crash as a step. */
function hasStep(graph: LinkGraph, node: number): boolean {
  return edgesFrom(graph, node).some((edge) => !/^crash(-|$)/.test(labelAt(graph, edge).Name));
}
