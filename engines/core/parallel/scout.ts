/**
 * Examines a batch of states and takes their steps, for a search that will store the successors later. It stops at
 * whatever else the search must know of, such as a fault. The search then expands that state itself, so nothing but
 * successors ever passes between threads.
 */
import type { CompiledSystem } from '../emit/compiled-system.js';
import { Examiner } from '../search/examiner.js';
import { Stepper } from '../search/stepper.js';
import type { State } from '../system.js';
import type { Dictionary } from './dictionary.js';
import { Words } from './words.js';

/** In the place of the count of successors, for a state with no step at all. */
export const STUCK = -1;
/** The successors of a batch may take this many words. */
const MOST_WORDS = 2 ** 20;

export interface Batch {
  count: number;
  depth: number;
  /** The states, one after another. */
  rows: Int32Array;
  /** Room for the successors. */
  room: Int32Array;
}

export interface Expansion {
  /** How many of the batch's states it covers, from the first. */
  count: number;
  /** For each state the count of its successors, and then the row of each, with its key if there is a reduction. */
  successors: Int32Array;
  milliseconds: number;
}

export class Scout {
  private readonly examiner: Examiner;
  private readonly stepper: Stepper;
  private readonly row: State;
  private found = new Words();

  /** `invariants` are the places of those that are still checked. With no dictionary, words are the system's own codes. */
  constructor(
    private readonly system: CompiledSystem,
    invariants: number[],
    private readonly dictionary?: Dictionary,
  ) {
    const { witnesses, stepProperties, constraints, stepConstraints } = system.conditions;
    this.examiner = new Examiner({
      ...{ witnesses, stepProperties, constraints, stepConstraints },
      invariants: invariants.map((place) => system.conditions.invariants[place]!),
    });
    this.stepper = new Stepper(system, this.examiner, () => undefined);
    this.row = new Int32Array(system.width);
  }

  expand({ count, depth, rows, room }: Batch): Expansion {
    const { row, dictionary } = this;
    const [began, observations] = [performance.now(), this.observations()];
    this.found = new Words(room);
    let done = 0;
    for (; done < count; done++) {
      for (let word = 0; word < row.length; word++) {
        const given = rows[done * row.length + word]!;
        row[word] = dictionary ? dictionary.codeFor(given) : given;
      }
      if (!this.expandState(depth)) break;
    }
    // Each can be made only once, so few batches are lost to them.
    if (this.observations() !== observations) done = 0;
    return { count: done, successors: this.found.room, milliseconds: performance.now() - began };
  }

  /** False if the search must do it. */
  private expandState(depth: number): boolean {
    const { examiner, stepper, row, found } = this;
    const stepsBefore = stepper.count;
    const header = found.extend(1);
    examiner.skipped = undefined;
    this.successorCount = 0;
    if (examiner.faultInState(row, depth) ?? stepper.take(row, depth, this.add)) return false;
    found.room[header] = stepper.count === stepsBefore ? STUCK : this.successorCount;
    return !(examiner.skipped as unknown) && found.length < MOST_WORDS;
  }

  private successorCount = 0;

  private readonly add = (to: State): boolean => {
    const { reduction } = this.system.conditions;
    if (this.found.length >= MOST_WORDS) return false;
    this.write(to);
    if (reduction) this.write(reduction.keyOf(to));
    this.successorCount++;
    return this.stepper.countStep();
  };

  private write(codes: Int32Array): void {
    const { found, dictionary } = this;
    const start = found.extend(codes.length);
    const { room } = found;
    for (let at = 0; at < codes.length; at++)
      room[start + at] = dictionary ? dictionary.wordFor(codes[at]!) : codes[at]!;
  }

  /** Changes whenever something is seen for the first time that a search reports, such as an action that fires. */
  private observations(): number {
    return this.system.observations() + Number(this.stepper.isConstrained) - this.examiner.unreachedWitnesses.length;
  }
}
