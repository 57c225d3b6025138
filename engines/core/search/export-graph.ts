/** The states that a search found, with each step between them named as in a trace. */
import type { GraphEdge, StateGraph } from '../../evidence.js';
import { asFailure } from '../ir/failure.js';
import type { Label } from '../system.js';
import type { BreadthFirstSearch } from './breadth-first.js';

export function exportGraph(search: BreadthFirstSearch): StateGraph {
  const { system, table, initialCount, expanded, isConstrained } = search;
  const all = Array.from({ length: table.count }, (_, state) => state);
  const frontier = new Set(all.slice(expanded));
  const edges = all.slice(0, expanded).flatMap((from) => {
    const distinct = new Map<string, GraphEdge & Label>();
    try {
      const [source, depth] = [table.state(from), isConstrained ? table.pathTo(from).length : 0];
      const coverage = system.steps(source, (target, label) => {
        const edge = {
          from,
          to: !isConstrained || search.admits(source, target, depth) ? table.find(target) : -1,
          ...label(),
        };
        const key = JSON.stringify(edge);
        if (edge.to < 0) frontier.add(from);
        else if (!distinct.has(key)) {
          const choices = system.choices?.();
          distinct.set(
            key,
            choices && JSON.stringify(choices) !== JSON.stringify(edge.picks) ? { ...edge, choices } : edge,
          );
        }
        return true;
      });
      if (coverage !== 'complete') frontier.add(from);
    } catch (error) {
      // The search went past it, so it lies beyond a bound.
      asFailure(error);
      frontier.add(from);
    }
    return [...distinct.values()];
  });
  const states = all.map((state) => system.show(table.state(state)));
  return { states, initial: all.slice(0, initialCount), edges, frontier: [...frontier] };
}
