import type { Graph } from './graph.js';

const OUTSIDE = 0;
const WAITING = -1;

/** Splits sets of nodes into strongly connected components, by Tarjan's method with a stack of its own. */
export class Components {
  /** For a node whose component is still open, its place on the stack, from 1. */
  private readonly places: Int32Array;
  private readonly lowest: Int32Array;
  private readonly nextEdge: Int32Array;

  constructor(private readonly graph: Graph) {
    this.places = new Int32Array(graph.offsets.length);
    this.lowest = new Int32Array(graph.offsets.length);
    this.nextEdge = new Int32Array(graph.offsets.length);
  }

  /** Visits the components of the graph that only these nodes form. Each list of members is only lent. */
  of(nodes: number[], visit: (members: number[]) => void): void {
    const { places, lowest, nextEdge } = this;
    const { offsets, targets } = this.graph;
    const [open, path]: [number[], number[]] = [[], []];
    // Most components have one member.
    const single = [0];
    const enter = (node: number): void => {
      places[node] = lowest[node] = open.push(node);
      nextEdge[node] = offsets[node]!;
      path.push(node);
    };
    for (const node of nodes) places[node] = WAITING;
    for (const root of nodes) {
      if (places[root] === WAITING) enter(root);
      while (path.length > 0) {
        const node = path[path.length - 1]!;
        if (nextEdge[node]! < offsets[node + 1]!) {
          const target = targets[nextEdge[node]!++]!;
          if (places[target] === WAITING) enter(target);
          else if (places[target] !== OUTSIDE) lowest[node] = Math.min(lowest[node]!, places[target]!);
          continue;
        }
        path.pop();
        if (lowest[node] === places[node]) {
          const isAlone = places[node] === open.length;
          if (isAlone) single[0] = open.pop()!;
          const component = isAlone ? single : open.splice(places[node]! - 1);
          for (const member of component) places[member] = OUTSIDE;
          visit(component);
        } else {
          const parent = path[path.length - 1]!;
          lowest[parent] = Math.min(lowest[parent]!, lowest[node]!);
        }
      }
    }
  }
}
