/** Finds the steps that FizzBee loses when it joins the parts of a composition or a refinement. */
import type { Ast } from './ast.js';
import { choiceAt } from './split-steps.js';
import { edgesFrom, jsonOf, readLinkGraph } from './state-graph.js';
import { lineOf } from './statements.js';

/** The line of a point of choice that steps from two states come to. Only those of the first are joined. */
export async function sharedChoice(folder: string, ast: Ast): Promise<number | undefined> {
  const states: string[] = [];
  const lines = new Map<number, number>();
  const graph = await readLinkGraph(folder, (node, index) => {
    states.push(jsonOf([node.state, node.roles ?? []]));
    if (node.name !== 'yield') lines.set(index, lineOf(choiceAt(node, ast).at(-1) ?? {}));
  });
  const sources = new Map<number, string | undefined>();
  for (const [source, state] of states.entries()) {
    const pending = graph.resting[source] ? [source] : [];
    for (const node of pending) {
      for (const next of edgesFrom(graph, node).map((edge) => graph.targets[edge] ?? 0)) {
        if (graph.resting[next] || sources.get(next) === state) continue;
        if (sources.has(next)) return lines.get(next) ?? 1;
        sources.set(next, state);
        pending.push(next);
      }
    }
  }
  return undefined;
}
