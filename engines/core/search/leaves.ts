/** Evaluates the leaves of temporal properties in one state, and on each edge from it. It needs no table, so any thread can. */
import { Failure } from '../ir/failure.js';
import type { IntList } from '../memory.js';
import type { FairAction, Leaf, Way } from '../property.js';
import type { State } from '../system.js';

export class LeafEvaluator {
  private readonly from: State;
  private readonly to: State;

  constructor(
    private readonly leaves: Leaf[],
    private readonly width: number,
  ) {
    [this.from, this.to] = [new Int32Array(width), new Int32Array(width)];
  }

  /**
   * At `start` in `rows` stand the number of edges, the state, and each edge's target. Leaf by leaf, it adds to `values`
   * whether a condition holds in the state, whether one holds on each edge, or whether an action is enabled and then
   * whether each edge takes it. It gives the place after those rows.
   */
  evaluate(rows: Int32Array, start: number, values: IntList): number {
    const { from, to, width } = this;
    const edges = rows[start]!;
    const targets = start + 1 + width;
    this.load(from, rows, start + 1);
    for (const leaf of this.leaves) {
      if (leaf.op === 'state') values.push(Number(leaf.holds(from)));
      else if (leaf.op === 'fair') this.evaluateAction(leaf, rows, targets, edges, values);
      else
        for (let edge = 0; edge < edges; edge++)
          values.push(Number(leaf.holds(from, this.load(to, rows, targets + edge * width))));
    }
    return targets + edges * width;
  }

  private evaluateAction(action: FairAction, rows: Int32Array, targets: number, edges: number, values: IntList): void {
    const { from, to, width } = this;
    const { isTaken } = action;
    const enabled = values.length;
    for (let value = 0; value <= edges; value++) values.push(0);
    const markTaken = (leadsTo: Way): void => {
      for (let edge = 0; edge < edges; edge++)
        if (leadsTo(rows, targets + edge * width)) values.exchange(enabled + 1 + edge, 1);
    };
    const coverage = action.ways(from, (leadsTo) => {
      values.exchange(enabled, 1);
      if (!isTaken) markTaken(leadsTo);
    });
    // eslint-disable-next-line @typescript-eslint/only-throw-error
    if (coverage instanceof Failure) throw coverage;
    if (isTaken) markTaken((_, start = 0) => isTaken(from, this.load(to, rows, start)));
  }

  private load(row: State, rows: Int32Array, start: number): State {
    for (let word = 0; word < row.length; word++) row[word] = rows[start + word]!;
    return row;
  }
}
