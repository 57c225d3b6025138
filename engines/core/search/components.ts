import type { Graph } from './graph.js';

const OUTSIDE = 0;
const WAITING = -1;

/** Splits sets of nodes into strongly connected components, by Tarjan's method with a stack of its own. */
export class Components {
  /** For a node whose component is still open, its place on the stack, from 1. */
  private readonly places: Int32Array;
  /** For each node of the path but the last: the node, its next edge, and the lowest place that it is known to reach. */
  private readonly path: Int32Array;

  constructor(private readonly graph: Graph) {
    this.places = new Int32Array(graph.offsets.length);
    this.path = new Int32Array(3 * graph.offsets.length);
  }

  /** Visits the components of the graph that only these nodes form. Each list of members is only lent. */
  of(nodes: number[], visit: (members: number[]) => void): void {
    const { places } = this;
    // Most components have one member.
    const single = [0];
    const open: number[] = [];
    const close = (node: number): void => {
      const isAlone = places[node] === open.length;
      if (isAlone) single[0] = open.pop()!;
      const component = isAlone ? single : open.splice(places[node]! - 1);
      for (const member of component) places[member] = OUTSIDE;
      visit(component);
    };
    for (const node of nodes) places[node] = WAITING;
    for (const root of nodes) if (places[root] === WAITING) this.descend(root, open, close);
  }

  private descend(root: number, open: number[], close: (node: number) => void): void {
    const { places, path } = this;
    const { offsets, targets } = this.graph;
    let node = root;
    let edge = offsets[node]!;
    let lowest = (places[node] = open.push(node));
    for (let top = 0; ;) {
      if (edge < offsets[node + 1]!) {
        const target = targets[edge++]!;
        const place = places[target]!;
        if (place === WAITING) {
          path[top++] = node;
          path[top++] = edge;
          path[top++] = lowest;
          node = target;
          edge = offsets[node]!;
          lowest = places[node] = open.push(node);
        } else if (place !== OUTSIDE) lowest = Math.min(lowest, place);
        continue;
      }
      // A component that closes has no place below its parent's.
      if (lowest === places[node]) close(node);
      if (top === 0) return;
      lowest = Math.min(lowest, path[--top]!);
      edge = path[--top]!;
      node = path[--top]!;
    }
  }
}
