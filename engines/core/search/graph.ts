/** A directed graph whose nodes and edges are numbers, so that millions of each fit in flat arrays. */

export interface Graph {
  /** The edges from node `n` are those from `offsets[n]` up to `offsets[n + 1]`. */
  offsets: ArrayLike<number>;
  /** By edge. */
  targets: ArrayLike<number>;
  initial: readonly number[];
}

export interface Path {
  start: number;
  edges: number[];
  end: number;
}

/** A shortest path from one of `starts` to a node that `isGoal`, over nodes that are `within`. */
export function shortestPath(
  { offsets, targets }: Graph,
  starts: readonly number[],
  isGoal: (node: number) => boolean,
  within: (node: number) => boolean = () => true,
): Path | undefined {
  // Pages that are never written cost nothing, so a short path in a large graph stays cheap. Zero is "not reached".
  const [parents, arrivals] = [new Int32Array(offsets.length), new Int32Array(offsets.length)];
  const queue = [...starts];
  for (const start of starts) parents[start] = -1;
  for (const node of queue) {
    if (isGoal(node)) {
      const edges: number[] = [];
      let start = node;
      for (; parents[start]! > 0; start = parents[start]! - 1) edges.push(arrivals[start]!);
      return { start, edges: edges.reverse(), end: node };
    }
    for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) {
      const target = targets[edge]!;
      if (parents[target] !== 0 || !within(target)) continue;
      parents[target] = node + 1;
      arrivals[target] = edge;
      queue.push(target);
    }
  }
  return undefined;
}
