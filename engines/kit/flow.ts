/** Minimum-cost flow in a network with no capacities, by the primal-dual method. */
/* eslint-disable @typescript-eslint/no-non-null-assertion -- The inner loops index typed arrays. */

/** Arc `i` leads from `tails[i]` to `heads[i]`. Every node can be reached from every other, and no cost is negative. */
export interface Network {
  nodes: number;
  tails: readonly number[];
  heads: readonly number[];
  costs: readonly number[];
}

const UNREACHED = 2 ** 31 - 1;

/**
 * Gives each arc's part of the cheapest flow from the nodes whose `excess` is positive to those whose excess is
 * negative. It stops after looking at about `budget` arcs, and whatever it has not moved by then is left in `excess`.
 */
export function cheapestFlow(network: Network, excess: Int32Array, budget: number): Int32Array {
  const solver = new Solver(network, excess);
  const isGoing = (): boolean => solver.work < budget && excess.some((amount) => amount > 0);
  while (isGoing()) {
    solver.reprice();
    while (isGoing() && solver.layer()) solver.push(budget);
  }
  return solver.flow;
}

/** Each arc has a slot at its tail, for adding flow, and one at its head, for taking flow back. */
class Solver {
  readonly flow: Int32Array;
  work = 0;
  /** By node, its first slot. */
  private readonly first: Int32Array;
  /** By slot: the node at its other end, its cost, and its arc, whose bits are inverted for taking flow back. */
  private readonly target: Int32Array;
  private readonly cost: Int32Array;
  private readonly arc: Int32Array;
  /** No slot with room costs less than the rise in price along it. One that costs just that is tight. */
  private readonly price: Float64Array;
  /** By node, the fewest tight slots that lead to it from a node with an excess. */
  private readonly level: Int32Array;
  private readonly scratch: Int32Array;

  constructor(
    { nodes, tails, heads, costs }: Network,
    private readonly excess: Int32Array,
  ) {
    const first = (this.first = new Int32Array(nodes + 1));
    for (const ends of [tails, heads]) for (const node of ends) first[node + 1]!++;
    for (let node = 0; node < nodes; node++) first[node + 1]! += first[node]!;
    this.flow = new Int32Array(tails.length);
    this.target = new Int32Array(2 * tails.length);
    this.cost = new Int32Array(2 * tails.length);
    this.arc = new Int32Array(2 * tails.length);
    this.price = new Float64Array(nodes);
    this.level = new Int32Array(nodes);
    this.scratch = new Int32Array(nodes);
    const free = first.slice();
    const add = (node: number, target: number, cost: number, arc: number): void => {
      const slot = free[node]!++;
      this.target[slot] = target;
      this.cost[slot] = cost;
      this.arc[slot] = arc;
    };
    tails.forEach((tail, arc) => {
      add(tail, heads[arc]!, costs[arc]!, arc);
      add(heads[arc]!, tail, -costs[arc]!, ~arc);
    });
  }

  /** Makes the cheapest ways from the nodes with an excess tight. Costs are small, so Dijkstra's queue is buckets. */
  reprice(): void {
    const { first, target, excess, price } = this;
    const distance = this.scratch.fill(UNREACHED);
    const buckets: (number[] | undefined)[] = [];
    const reach = (node: number, far: number): void => {
      distance[node] = far;
      (buckets[far] ??= []).push(node);
    };
    excess.forEach((amount, node) => amount > 0 && reach(node, 0));
    for (let far = 0; far < buckets.length; far++) {
      for (const node of buckets[far] ?? []) {
        if (distance[node] !== far) continue;
        for (let slot = first[node]!; slot < first[node + 1]!; slot++) {
          const farther = far + this.slack(node, slot);
          if (farther < distance[target[slot]!]! && this.hasRoom(slot)) reach(target[slot]!, farther);
        }
      }
    }
    distance.forEach((far, node) => (price[node]! += far));
    this.work += target.length + buckets.length;
  }

  /** False if no tight slots lead from an excess to a shortage. */
  layer(): boolean {
    const { first, target, excess, scratch: queue } = this;
    const level = this.level.fill(UNREACHED);
    let [queued, isUseful] = [0, false];
    for (let node = 0; node < excess.length; node++) if (excess[node]! > 0) level[(queue[queued++] = node)] = 0;
    for (let at = 0; at < queued; at++) {
      const node = queue[at]!;
      isUseful ||= excess[node]! < 0;
      for (let slot = first[node]!; slot < first[node + 1]!; slot++) {
        const next = target[slot]!;
        if (level[next] === UNREACHED && this.isOpen(node, slot)) level[(queue[queued++] = next)] = level[node]! + 1;
      }
      this.work += first[node + 1]! - first[node]!;
    }
    this.work += excess.length;
    return isUseful;
  }

  /** Dinic's blocking flow: it moves all that can go from each level to the next. */
  push(budget: number): void {
    const { first, target, excess, level, scratch: path } = this;
    const untried = first.slice();
    for (let source = 0; source < excess.length; source++) {
      let [node, length] = [source, 0];
      while (excess[source]! > 0 && this.work++ < budget) {
        const slot = untried[node]!;
        if (excess[node]! < 0) {
          this.move(source, node, path.subarray(0, length));
          [node, length] = [source, 0];
        } else if (slot === first[node + 1]) {
          if (length === 0) break;
          node = --length === 0 ? source : target[path[length - 1]!]!;
          untried[node]!++;
        } else if (level[target[slot]!] === length + 1 && this.isOpen(node, slot)) {
          path[length++] = slot;
          node = target[slot]!;
        } else untried[node]!++;
      }
    }
  }

  private move(source: number, sink: number, slots: Int32Array): void {
    const { arc, flow, excess } = this;
    let amount = Math.min(excess[source]!, -excess[sink]!);
    for (const slot of slots) if (arc[slot]! < 0) amount = Math.min(amount, flow[~arc[slot]!]!);
    for (const slot of slots) {
      if (arc[slot]! < 0) flow[~arc[slot]!]! -= amount;
      else flow[arc[slot]!]! += amount;
    }
    excess[source]! -= amount;
    excess[sink]! += amount;
  }

  private slack(node: number, slot: number): number {
    return this.cost[slot]! + this.price[node]! - this.price[this.target[slot]!]!;
  }

  private hasRoom(slot: number): boolean {
    const arc = this.arc[slot]!;
    return arc >= 0 || this.flow[~arc]! > 0;
  }

  private isOpen(node: number, slot: number): boolean {
    return this.slack(node, slot) === 0 && this.hasRoom(slot);
  }
}
