import { IntList, type Memory } from '../memory.js';
import type { Reduction, State } from '../system.js';
import { StateTable } from './state-table.js';

/** Takes states with one key for one state. The first that is found stands for them all, so a trace is a real run. */
export class ReducedTable extends StateTable {
  private readonly originals: IntList;

  constructor(
    override readonly width: number,
    private readonly reduction: Reduction,
    memory: Memory,
  ) {
    super(reduction.width, memory);
    this.originals = new IntList(memory);
  }

  override add(state: State, parent: number): number {
    const { count } = this;
    const number = super.add(this.reduction.keyOf(state), parent);
    if (number === count) for (const word of state) this.originals.push(word);
    return number;
  }

  override offer(state: State, parent: number): void {
    this.add(state, parent);
  }

  override find(state: State): number {
    return super.find(this.reduction.keyOf(state));
  }

  override state(number: number, into: State = new Int32Array(this.width)): State {
    for (let word = 0; word < this.width; word++) into[word] = this.originals.at(number * this.width + word);
    return into;
  }
}
