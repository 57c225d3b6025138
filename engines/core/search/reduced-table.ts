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

  override add(state: State, parent: number, key = this.reduction.keyOf(state)): number {
    const { count } = this;
    const number = super.add(key, parent);
    if (number === count) for (const word of state) this.originals.push(word);
    return number;
  }

  override offer(state: State, parent: number, key?: Int32Array): void {
    this.add(state, parent, key);
  }

  override find(state: State, key = this.reduction.keyOf(state)): number {
    return super.find(key);
  }

  override state(number: number, into: State = new Int32Array(this.width)): State {
    for (let word = 0; word < this.width; word++) into[word] = this.originals.at(number * this.width + word);
    return into;
  }
}
