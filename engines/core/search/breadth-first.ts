/** The breadth-first search of a system's states, which finds a shortest way to each. */
import type { Failure } from '../ir/failure.js';
import { IntList, Memory, OutOfMemory } from '../memory.js';
import type { Predicate, Reduction, State, System } from '../system.js';
import { Examiner, type Checks } from './examiner.js';
import type { Graph } from './graph.js';
import { ReducedTable } from './reduced-table.js';
import { StateTable } from './state-table.js';
import { Stepper, type StepFault } from './stepper.js';

const STATES_BETWEEN_REPORTS = 32;

/** The number that stands for the moment before the initial states. */
export const BEFORE_START = -1;

/** What ended a search early, and in which state. With `next`, it happened in the step from there to that state. */
export type Halt = { state: number } & StepFault;

/** Takes in a successor. Under a reduction, `key` may give the state's key, which is otherwise worked out. */
export type Adder = (to: State, key?: Int32Array) => boolean;

/** Examines states that wait in the queue, and takes their steps, before their turn comes. */
export interface Lookahead {
  /** Whether it has done so for this state, and met nothing but successors. It is asked of each state in turn. */
  has(state: number): boolean;
  /** Gives `add` the successors of that state, and tells whether it has any step. */
  replay(add: Adder): boolean;
  /** The search has ended. If it is resumed, `has` is asked again. */
  end(): void;
}

export interface Progress {
  states: number;
  depth: number;
  /** Found, and not yet expanded. */
  queued: number;
}

export interface SearchOptions extends Checks {
  reduction?: Reduction;
  /** States that take more steps than this are not stored. */
  maxDepth?: number;
  /** No more states than this are stored. */
  capacity?: number;
  /** No further state is expanded once more than this many are stored. */
  stopsPast?: number;
  /** Makes `graph` available. */
  keepsEdges?: boolean;
  memory?: Memory;
  lookahead?: (search: BreadthFirstSearch) => Lookahead;
  onProgress?: (progress: Progress) => void;
}

export class BreadthFirstSearch {
  readonly table: StateTable;
  readonly memory: Memory;
  initialCount = 0;
  /** The states before this one have had their steps taken. */
  expanded = 0;
  /** The states from this one on lie at `maxDepth`. */
  firstAtBound = Infinity;
  halt: Halt | undefined;
  outOfMemory = false;
  /** There are states beyond `maxDepth` or `capacity`. */
  cut = false;
  /** That of the state that is being expanded. */
  depth = 0;
  /** The first state of the next depth. */
  levelEnd = 0;
  /** The states that have no successor: how many, how many of them are initial, and the first. */
  readonly stuck = { count: 0, initial: 0, first: -1 };

  private readonly examiner: Examiner;
  private readonly stepper: Stepper;
  private readonly lookahead: Lookahead | undefined;
  private stage: 'new' | 'searching' | 'ended' = 'new';

  /** The state that is being expanded, by number and as a row. */
  private source = BEFORE_START;
  private readonly row: State;
  /** Each state's distinct successors, after an edge to itself for stuttering. */
  private readonly edges: { offsets: IntList; targets: IntList; lastSources: IntList } | undefined;

  constructor(
    readonly system: System,
    private readonly options: SearchOptions = {},
  ) {
    const memory = (this.memory = options.memory ?? new Memory());
    const { reduction } = options;
    this.table = reduction ? new ReducedTable(system.width, reduction, memory) : new StateTable(system.width, memory);
    this.examiner = new Examiner(options);
    this.stepper = new Stepper(system, this.examiner, () => this.report());
    this.row = new Int32Array(system.width);
    if (options.keepsEdges)
      this.edges = { offsets: new IntList(memory), targets: new IntList(memory), lastSources: new IntList(memory) };
    this.lookahead = options.lookahead?.(this);
  }

  /** A constraint has left out a state or a step. */
  get isConstrained(): boolean {
    return this.stepper.isConstrained;
  }

  get keepsEdges(): boolean {
    return this.edges !== undefined;
  }

  get skipped(): Failure | undefined {
    return this.examiner.skipped;
  }

  get unreachedWitnesses(): Predicate[] {
    return this.examiner.unreachedWitnesses;
  }

  get invariants(): Predicate[] {
    return this.examiner.invariants;
  }

  /** Expands up to this many states, and tells whether there is more to do. By default it runs to the end. */
  advance(states = Infinity): boolean {
    if (this.stage === 'ended') return false;
    try {
      if (this.stage === 'new') this.start();
      const pauseAt = this.expanded + states;
      while (this.hasWork() && this.expanded < pauseAt) this.expandNext();
      if (this.hasWork()) return true;
      this.table.settle();
      this.edges?.offsets.push(this.edges.targets.length);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.outOfMemory = true;
    }
    this.stage = 'ended';
    this.lookahead?.end();
    try {
      this.examineQueue();
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
    }
    return false;
  }

  /** Lets a search that keeps no edges go on, without the invariants that it has halted for. */
  resume(): void {
    const { halt } = this;
    if (!halt || !('broken' in halt)) return;
    this.examiner.invariants = this.invariants.filter((each) => !halt.broken.includes(each));
    this.stage = this.source === BEFORE_START ? 'new' : 'searching';
    this.halt = undefined;
  }

  /** Of a search that kept its edges and expanded every state. */
  get graph(): Graph {
    const initial = Array.from({ length: this.initialCount }, (_, state) => state);
    return { offsets: this.edges!.offsets.items, targets: this.edges!.targets.items, initial };
  }

  /** Whether the constraints let the search take this step. `depth` is that of its target. */
  admits(from: State | undefined, to: State, depth: number): boolean {
    return this.examiner.admits(from, to, depth);
  }

  private hasWork(): boolean {
    const { count } = this.table;
    return !this.halt && this.expanded < count && count <= (this.options.stopsPast ?? Infinity);
  }

  private start(): void {
    this.stage = 'searching';
    this.halt = this.takeSteps(this.addState);
    this.levelEnd = this.initialCount = this.table.count;
  }

  private expandNext(): void {
    const { table, edges, options, stuck, stepper, lookahead } = this;
    const state = (this.source = this.expanded);
    if (state === this.levelEnd) [this.depth, this.levelEnd] = [this.depth + 1, table.count];
    if (state % STATES_BETWEEN_REPORTS === 0) this.report();
    const isKnown = lookahead?.has(state);
    if (!isKnown && (this.halt = this.examine(state, table.state(state, this.row), this.depth))) return;
    if (edges) {
      edges.offsets.push(edges.targets.length);
      edges.targets.push(state);
    }

    const stepsBefore = stepper.count;
    const atBound = this.depth >= (options.maxDepth ?? Infinity);
    if (atBound) this.firstAtBound = Math.min(this.firstAtBound, state);
    const needsNumbers = edges !== undefined || options.capacity !== undefined || options.stopsPast !== undefined;
    const add = atBound ? this.addIfKnown : needsNumbers ? this.addState : this.offerState;
    const halt = isKnown ? undefined : this.takeSteps(add);
    const hasStep = isKnown ? lookahead!.replay(add) : stepper.count !== stepsBefore;
    // A step that fails at the bound lies beyond it.
    if (halt && atBound) this.cut = true;
    else if ((this.halt = halt)) return;
    else if (!hasStep) {
      if (stuck.count++ === 0) stuck.first = state;
      if (state < this.initialCount) stuck.initial++;
      if (options.forbidsDeadlock && !this.skipped) return void (this.halt = { state, isDeadlock: true });
    }
    if (++this.expanded === this.levelEnd) table.settle();
  }

  /** From the state that `examine` has put in `row`. */
  private takeSteps(add: Adder): Halt | undefined {
    const { source } = this;
    const fault = this.stepper.take(source === BEFORE_START ? undefined : this.row, this.depth, add);
    return fault && { ...fault, state: source };
  }

  private readonly offerState: Adder = (state, key) => {
    this.table.offer(state, this.source, key);
    return this.stepper.countStep();
  };

  private readonly addState: Adder = (state, key) => {
    if (this.table.count >= (this.options.capacity ?? Infinity)) return this.addIfKnown(state, key);
    this.addEdge(this.table.add(state, this.source, key));
    return this.stepper.countStep();
  };

  private readonly addIfKnown: Adder = (state, key) => {
    const target = this.table.find(state, key);
    if (target < 0) this.cut = true;
    else this.addEdge(target);
    return this.stepper.countStep();
  };

  private addEdge(target: number): void {
    if (!this.edges) return;
    const { source } = this;
    const { targets, lastSources } = this.edges;
    if (target === lastSources.length) lastSources.push(BEFORE_START);
    if (target !== source && lastSources.exchange(target, source) !== source) targets.push(target);
  }

  private report(): void {
    const { count } = this.table;
    this.options.onProgress?.({ states: count, depth: this.depth, queued: count - this.expanded });
  }

  private examine(state: number, row: State, depth: number): Halt | undefined {
    const fault = this.examiner.faultInState(row, depth);
    return fault && { ...fault, state };
  }

  /** A state is examined when its turn comes, so one that was still waiting may be a counterexample. */
  private examineQueue(): void {
    const { halt } = this;
    if ((halt && !halt.next && !('failure' in halt)) || this.invariants.length === 0) return;
    // A failed assertion, or a step that breaks a property, gives way only to a counterexample that is no longer.
    const isError = !halt || ('failure' in halt && halt.failure.kind !== 'assertion');
    const end = isError ? this.table.count : this.levelEnd;
    for (let state = this.expanded; state < end; state++) {
      const found = this.examine(
        state,
        this.table.state(state, this.row),
        this.depth + Number(state >= this.levelEnd && this.levelEnd > 0),
      );
      if (found && 'broken' in found) {
        this.halt = found;
        return;
      }
    }
  }
}
