/** A state graph that a checker worked out in another process, as a System. A state's row is its number in the graph. */
import { Failure } from '../../engines/core/ir/failure.js';
import type { Coverage, Label, State, System } from '../../engines/core/system.js';
import type { GraphEdge, ItfValue, StateGraph } from '../../engines/evidence.js';

const BEYOND_THE_GRAPH = new Failure('too-large', 'the graph ends here');
const START: Label = { action: 'init', picks: {} };

export class StoredSystem implements System {
  readonly width = 1;
  /** By state. */
  private readonly edges: (GraphEdge & Label)[][];
  private readonly frontier: Set<number>;
  private readonly row = new Int32Array(1);

  constructor(private readonly graph: StateGraph) {
    this.edges = graph.states.map(() => []);
    for (const edge of graph.edges) this.edges[edge.from]?.push(edge);
    this.frontier = new Set(graph.frontier);
  }

  initial(visit: (state: State) => boolean): Coverage {
    return this.steps(undefined, (state) => visit(state));
  }

  successors(from: State, visit: (to: State) => boolean): Coverage {
    // The search would take a second argument for the state's key.
    return this.steps(from, (to) => visit(to));
  }

  steps(from: State | undefined, visit: (to: State, label: () => Label) => boolean): Coverage {
    const source = from?.[0];
    const steps = source === undefined ? this.graph.initial.map((to) => ({ ...START, to })) : this.edges[source];
    for (const { to, action, picks, choices } of steps ?? []) {
      this.row[0] = to;
      if (!visit(this.row, () => ({ action, picks, choices }))) return 'stopped';
    }
    return source !== undefined && this.frontier.has(source) ? BEYOND_THE_GRAPH : 'complete';
  }

  show(state: State): Record<string, ItfValue> {
    return this.graph.states[state[0] ?? -1] ?? {};
  }
}
