/** The breadth-first search of a system's states, which finds a shortest way to each. */
import { asFailure, type Failure } from '../ir/failure.js';
import { IntList, Memory, OutOfMemory } from '../memory.js';
import type { Coverage, Predicate, Reduction, State, StepPredicate, System } from '../system.js';
import type { Graph } from './graph.js';
import { ReducedTable } from './reduced-table.js';
import { StateTable } from './state-table.js';

const STATES_BETWEEN_REPORTS = 32;
/** One state may have millions of successors. */
const STEPS_BETWEEN_REPORTS = 4096;

/** The number that stands for the moment before the initial states. */
export const BEFORE_START = -1;

/** What ended a search early, and in which state. With `next`, it happened in the step from there to that state. */
export type Halt = { state: number; next?: State } & (
  { broken: Condition[] } | { isDeadlock: true } | { failure: Failure; within: Condition | undefined }
);

type Condition = Predicate | StepPredicate;

export interface Progress {
  states: number;
  depth: number;
  /** Found, and not yet expanded. */
  queued: number;
}

export interface SearchOptions {
  invariants?: Predicate[];
  witnesses?: Predicate[];
  stepProperties?: StepPredicate[];
  /** A state or a step that breaks one is checked, and then left out. */
  constraints?: Predicate[];
  stepConstraints?: StepPredicate[];
  reduction?: Reduction;
  forbidsDeadlock?: boolean;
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
  /** The first thing that was too large to evaluate. The search goes on, since it may still find a counterexample. */
  skipped: Failure | undefined;
  /** The states that have no successor: how many, how many of them are initial, and the first. */
  readonly stuck = { count: 0, initial: 0, first: -1 };
  unreachedWitnesses: Predicate[];
  /** Those that the search still checks. */
  invariants: Predicate[];

  private readonly screensSteps: boolean;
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
    const { reduction, stepProperties = [], constraints = [], stepConstraints = [] } = options;
    this.table = reduction ? new ReducedTable(system.width, reduction, memory) : new StateTable(system.width, memory);
    this.screensSteps = stepProperties.length + constraints.length + stepConstraints.length > 0;
    this.row = new Int32Array(system.width);
    this.unreachedWitnesses = options.witnesses ?? [];
    this.invariants = options.invariants ?? [];
    if (options.keepsEdges)
      this.edges = { offsets: new IntList(memory), targets: new IntList(memory), lastSources: new IntList(memory) };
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
    this.examineQueue();
    return false;
  }

  /** Lets a search that keeps no edges go on, without the invariants that it has halted for. */
  resume(): void {
    const { halt } = this;
    if (!halt || !('broken' in halt)) return;
    this.invariants = this.invariants.filter((each) => !halt.broken.includes(each));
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
    const { constraints = [], stepConstraints = [] } = this.options;
    return (
      constraints.every(({ holds }) => holds(to, depth)) &&
      (!from || stepConstraints.every(({ holds }) => holds(from, to, depth - 1)))
    );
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
    const { system, source } = this;
    let halt: Halt | undefined;
    const visit = this.screensSteps ? (to: State) => !(halt = this.screen(to, add)) : add;
    let coverage: Coverage;
    try {
      coverage = source === BEFORE_START ? system.initial(visit) : system.successors(this.row, visit);
    } catch (error) {
      return this.haltFor(error, source);
    }
    if (typeof coverage === 'object') this.skipped ??= coverage;
    return halt;
  }

  /** Checks a step, and adds its target if the constraints allow it. */
  private screen(to: State, add: (to: State) => boolean): Halt | undefined {
    const { source } = this;
    const [from, depth] = source === BEFORE_START ? [undefined, 0] : [this.row, this.depth + 1];
    const inStep = (halt: Halt | undefined): Halt | undefined => halt && { ...halt, next: to.slice() };
    for (const property of from ? (this.options.stepProperties ?? []) : []) {
      try {
        if (!property.holds(from!, to, this.depth)) return inStep({ state: source, broken: [property] });
      } catch (error) {
        return inStep(this.haltFor(error, source, property));
      }
    }
    if (this.admits(from, to, depth)) return void add(to);
    this.isConstrained = true;
    this.countStep();
    return inStep(this.examine(source, to, depth));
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
    let broken: Predicate[] | undefined;
    let failed: Halt | undefined;
    for (const invariant of this.invariants) {
      try {
        if (!invariant.holds(row, depth)) (broken ??= []).push(invariant);
      } catch (error) {
        failed ??= this.haltFor(error, state, invariant);
      }
    }
    if (broken) return { state, broken };
    for (const witness of this.unreachedWitnesses) {
      try {
        if (witness.holds(row, depth))
          this.unreachedWitnesses = this.unreachedWitnesses.filter((each) => each !== witness);
      } catch (error) {
        failed ??= this.haltFor(error, state, witness);
      }
    }
    return failed;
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

  private haltFor(error: unknown, state: number, within?: Condition): Halt | undefined {
    const failure = asFailure(error);
    if (failure.kind !== 'too-large') return { state, failure, within };
    this.skipped ??= failure;
    return undefined;
  }
}
