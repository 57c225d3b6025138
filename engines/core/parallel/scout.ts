/**
 * Does the evaluation that a batch of states needs, for a check that will come to them later. It stops at whatever
 * else the check must know of, such as a fault. The check then takes that state itself, so nothing but rows and truth
 * values ever passes between threads.
 */
import type { CompiledSystem } from '../emit/compiled-system.js';
import { rowHash } from '../hash.js';
import { asFailure } from '../ir/failure.js';
import { IntList } from '../memory.js';
import type { Origin } from '../property.js';
import { Examiner } from '../search/examiner.js';
import { LeafEvaluator } from '../search/leaves.js';
import { Stepper } from '../search/stepper.js';
import type { State } from '../system.js';
import { shared } from './shared-memory.js';

/** In the place of the count of successors, for a state with no step at all. */
export const STUCK = -1;
/** The successors of a batch may take this many words. */
const MOST_WORDS = 2 ** 20;
const RECENT_ROWS = 2 ** 15;

export type Task =
  /**
   * The input is the states. The output has for each the count of its successors, and then the row of each, with its
   * key if there is a reduction. `invariants` are the places of those that are still checked. Unless it `needsEdges`,
   * a successor that the batch has had already may be left out.
   */
  | { kind: 'steps'; depth: number; invariants: number[]; needsEdges: boolean }
  /** The input and the output are those of a LeafEvaluator. */
  | { kind: 'leaves'; leaves: Origin[] };

/** Every word of the input and the output is a code, since a count is a small integer. */
export interface Batch {
  task: Task;
  states: number;
  input: Int32Array;
  /** For the output. */
  room: Int32Array;
}

export interface Outcome {
  /** How many of the batch's states it covers, from the first. */
  states: number;
  output: Int32Array;
  milliseconds: number;
}

export class Scout {
  private readonly examiner: Examiner;
  private readonly stepper: Stepper;
  private readonly row: State;
  private output = new IntList(shared);
  private successors = 0;
  private needsEdges = true;
  /** By hash, where a row of this batch starts in the output. */
  private readonly recent = new Int32Array(RECENT_ROWS);

  constructor(private readonly system: CompiledSystem) {
    const { witnesses, stepProperties, constraints, stepConstraints } = system.conditions;
    this.examiner = new Examiner({ witnesses, stepProperties, constraints, stepConstraints });
    this.stepper = new Stepper(system, this.examiner, () => undefined);
    this.row = new Int32Array(system.width);
  }

  run(batch: Batch): Outcome {
    const { task, room } = batch;
    const began = performance.now();
    this.output = new IntList(shared, room);
    const states = task.kind === 'steps' ? this.takeSteps(batch, task) : this.evaluate(batch, task.leaves);
    return { states, output: this.output.items, milliseconds: performance.now() - began };
  }

  private evaluate({ states, input }: Batch, origins: Origin[]): number {
    const { conditions, width } = this.system;
    let done = 0;
    try {
      const evaluator = new LeafEvaluator(
        origins.map((origin) => conditions.leafAt(origin)),
        width,
      );
      for (let place = 0; done < states; done++) place = evaluator.evaluate(input, place, this.output);
    } catch (error) {
      asFailure(error);
    }
    return done;
  }

  private takeSteps({ states, input }: Batch, { depth, invariants, needsEdges }: Task & { kind: 'steps' }): number {
    const { row, examiner, system } = this;
    const observations = this.observations();
    examiner.invariants = invariants.map((place) => system.conditions.invariants[place]!);
    this.needsEdges = needsEdges;
    this.recent.fill(0);
    let done = 0;
    for (; done < states; done++) {
      for (let word = 0; word < row.length; word++) row[word] = input[done * row.length + word]!;
      examiner.skipped = undefined;
      if (!this.expand(depth)) break;
    }
    // The search must make each observation itself. A thread makes one only once, so few batches are lost.
    return this.observations() === observations ? done : 0;
  }

  /** False if the search must do it. */
  private expand(depth: number): boolean {
    const { examiner, stepper, row, output } = this;
    const stepsBefore = stepper.count;
    const header = output.length;
    output.push(STUCK);
    this.successors = 0;
    if (examiner.faultInState(row, depth) ?? stepper.take(row, depth, this.add)) return false;
    if (stepper.count !== stepsBefore) output.exchange(header, this.successors);
    return !examiner.skipped && output.length < MOST_WORDS;
  }

  private readonly add = (to: State): boolean => {
    const { output, system } = this;
    const { reduction } = system.conditions;
    if (output.length >= MOST_WORDS) return false;
    if (this.needsEdges || !this.isRepeated(to)) {
      output.append(to);
      if (reduction) output.append(reduction.keyOf(to));
      this.successors++;
    }
    return this.stepper.countStep();
  };

  /**
   * Neighbours in the queue share many successors, and each that is left out spares the one thread that stores them.
   * If this is false, the row must be the next thing in the output.
   */
  private isRepeated(row: State): boolean {
    const { output, recent } = this;
    const slot = rowHash(row, 0, row.length) & (RECENT_ROWS - 1);
    const start = recent[slot]!;
    // The output starts with a count, so no row starts at 0.
    if (start > 0) {
      let word = 0;
      while (word < row.length && output.at(start + word) === row[word]) word++;
      if (word === row.length) return true;
    }
    recent[slot] = output.length;
    return false;
  }

  /** Changes whenever something that a search reports is seen for the first time, such as an action that fires. */
  private observations(): number {
    return this.system.observations() + Number(this.stepper.isConstrained) - this.examiner.unreachedWitnesses.length;
  }
}
