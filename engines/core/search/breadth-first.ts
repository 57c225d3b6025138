/** The breadth-first search of a system's states, which finds a shortest way to each. */
import type { Failure } from '../ir/failure.js';
import { IntList, Memory, OutOfMemory } from '../memory.js';
import type { Coverage, Predicate, Reduction, State, System } from '../system.js';
import { Examiner, type Checks, type Fault } from './examiner.js';
import type { Graph } from './graph.js';
import { ReducedTable } from './reduced-table.js';
import { StateTable } from './state-table.js';

const STATES_BETWEEN_REPORTS = 32;
/** One state may have millions of successors. */
const STEPS_BETWEEN_REPORTS = 4096;

/** The number that stands for the moment before the initial states. */
export const BEFORE_START = -1;

/** What ended a search early, and in which state. With `next`, it happened in the step from there to that state. */
export type Halt = { state: number; next?: State } & Fault;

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
  /** A constraint has left out a state or a step. */
  isConstrained = false;
  /** That of the state that is being expanded. */
  depth = 0;
  /** The states that have no successor: how many, how many of them are initial, and the first. */
  readonly stuck = { count: 0, initial: 0, first: -1 };

  private readonly examiner: Examiner;
  private stage: 'new' | 'searching' | 'ended' = 'new';

  /** The first state of the next depth. */
  private levelEnd = 0;
  /** The state that is being expanded, by number and as a row. */
  private source = BEFORE_START;
  private readonly row: State;
  /** The steps so far, modulo 2^32. */
  private stepCount = 0;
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
    this.row = new Int32Array(system.width);
    if (options.keepsEdges)
      this.edges = { offsets: new IntList(memory), targets: new IntList(memory), lastSources: new IntList(memory) };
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
    const { table, edges, options, stuck } = this;
    const state = (this.source = this.expanded);
    if (state === this.levelEnd) [this.depth, this.levelEnd] = [this.depth + 1, table.count];
    if (state % STATES_BETWEEN_REPORTS === 0) this.report();
    if ((this.halt = this.examine(state, table.state(state, this.row), this.depth))) return;
    if (edges) {
      edges.offsets.push(edges.targets.length);
      edges.targets.push(state);
    }

    const { stepCount } = this;
    const atBound = this.depth >= (options.maxDepth ?? Infinity);
    if (atBound) this.firstAtBound = Math.min(this.firstAtBound, state);
    const needsNumbers = edges !== undefined || options.capacity !== undefined || options.stopsPast !== undefined;
    const halt = this.takeSteps(atBound ? this.addIfKnown : needsNumbers ? this.addState : this.offerState);
    // A step that fails at the bound lies beyond it.
    if (halt && atBound) this.cut = true;
    else if ((this.halt = halt)) return;
    else if (this.stepCount === stepCount) {
      if (stuck.count++ === 0) stuck.first = state;
      if (state < this.initialCount) stuck.initial++;
      if (options.forbidsDeadlock && !this.skipped) return void (this.halt = { state, isDeadlock: true });
    }
    if (++this.expanded === this.levelEnd) table.settle();
  }

  /** From the state that `examine` has put in `row`. */
  private takeSteps(add: (to: State) => boolean): Halt | undefined {
    const { system, source, examiner } = this;
    let halt: Halt | undefined;
    const visit = examiner.screensSteps ? (to: State) => !(halt = this.screen(to, add)) : add;
    let coverage: Coverage;
    try {
      coverage = source === BEFORE_START ? system.initial(visit) : system.successors(this.row, visit);
    } catch (error) {
      const fault = examiner.faultOf(error);
      return fault && { ...fault, state: source };
    }
    if (typeof coverage === 'object') examiner.skipped ??= coverage;
    return halt;
  }

  /** Checks a step, and adds its target if the constraints allow it. */
  private screen(to: State, add: (to: State) => boolean): Halt | undefined {
    const { source } = this;
    const [from, depth] = source === BEFORE_START ? [undefined, 0] : [this.row, this.depth + 1];
    let fault = from && this.examiner.faultInStep(from, to, this.depth);
    if (!fault) {
      if (this.admits(from, to, depth)) return void add(to);
      this.isConstrained = true;
      this.countStep();
      fault = this.examiner.faultInState(to, depth);
    }
    return fault && { ...fault, state: source, next: to.slice() };
  }

  private readonly offerState = (state: State): boolean => {
    this.table.offer(state, this.source);
    return this.countStep();
  };

  private readonly addState = (state: State): boolean => {
    if (this.table.count >= (this.options.capacity ?? Infinity)) return this.addIfKnown(state);
    this.addEdge(this.table.add(state, this.source));
    return this.countStep();
  };

  private readonly addIfKnown = (state: State): boolean => {
    const target = this.table.find(state);
    if (target < 0) this.cut = true;
    else this.addEdge(target);
    return this.countStep();
  };

  private addEdge(target: number): void {
    if (!this.edges) return;
    const { source } = this;
    const { targets, lastSources } = this.edges;
    if (target === lastSources.length) lastSources.push(BEFORE_START);
    if (target !== source && lastSources.exchange(target, source) !== source) targets.push(target);
  }

  private countStep(): true {
    this.stepCount = (this.stepCount + 1) | 0;
    if (this.stepCount % STEPS_BETWEEN_REPORTS === 0) this.report();
    return true;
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
