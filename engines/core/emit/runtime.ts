/** What generated code reads and writes: the variables now and after the step. */
import { fail, Failure } from '../ir/failure.js';
import type { Program } from '../ir/program.js';
import type { Coverage, State } from '../system.js';
import { built, countOf, extentOf, isWorthBuilding, membersOf } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { assertStorable, ordered } from '../values/untyped.js';
import type { Compound, Value } from '../values/value.js';
import type { Journal } from './journal.js';

const LARGEST_PICKED_FROM = 2 ** 31;
/** What a state within a sequence takes of the allowance. Unlike a pick, it is kept in memory. */
const COST_OF_STATE = 20;
const DISABLED = 'a run cannot go on, as one of its actions is disabled';

/** Returns true to stop an enumeration. */
export type Continuation = () => boolean;

/** Calls the continuation for each way to take an action, with its assignments in `next`. True if that stopped it. */
export type Action = (onStep: Continuation) => boolean;

/** Gives a code to a variable's value. */
export interface Coder {
  codeOf(value: Value, variable: number): number;
}

type Assignment = (Value | undefined)[];

/** What a traced step leaves on its way: an action that names it, with its arguments, or a pick. */
export interface Mark {
  action?: number;
  symbols: number[];
  values: (Value | ((...args: Value[]) => Value))[];
}

export class Runtime {
  readonly now: Assignment;
  readonly next: Assignment;
  readonly trail: Mark[] = [];

  /** By site: what a step has done there that is probably a slip. */
  readonly slips = new Map<number, string>();

  /** The steps so far, modulo 2^32. An action has fired if this changes while it runs. */
  steps = 0;
  /** The first pick since `enter` that was left out, as its set is too large. */
  skipped: Failure | undefined;
  /** How often a sequence has got to a state in which its last action is disabled. */
  deadEnds = 0;
  /** How many more picks, and states within sequences, may be tried. */
  allowance = Infinity;
  /** Set to learn the way by which a sequence fails. It takes traced actions. */
  journal: Journal<Mark> | undefined;
  /** How many steps the search took to get to `now`, and once it has ended, what it found. */
  depth = 0;
  totals = { states: 0, depth: 0 };

  private readonly names: string[];
  /** The state that `now` holds, if `isLoaded`. */
  private readonly loaded: State;
  private isLoaded = false;
  private isAsking = false;

  constructor(
    readonly store: ValueStore,
    { variables, scratchVariables }: Program,
  ) {
    this.names = [...variables, ...scratchVariables];
    this.now = variables.map(() => undefined);
    this.next = this.names.map(() => undefined);
    this.loaded = new Int32Array(variables.length);
  }

  /** Goes to a state or, with none, to the moment before the first. */
  enter(state: State | undefined, depth = 0): void {
    const { now, next, loaded, store } = this;

    this.depth = depth;
    for (let index = 0; index < now.length; index++) {
      next[index] = undefined;
      if (!state) now[index] = undefined;
      else if (!this.isLoaded || loaded[index] !== state[index])
        now[index] = store.decode((loaded[index] = state[index]!));
    }

    this.isLoaded = state !== undefined && !store.hasLent;
    if (next.length > now.length) next.fill(undefined);
    this.isAsking = false;
    this.skipped = undefined;
  }

  /** Takes an action from a state in every way, until `onStep` stops it. */
  enumerate(action: Action, from: State | undefined, onStep: Continuation): Coverage {
    this.enter(from);
    return action(onStep) ? 'stopped' : (this.skipped ?? 'complete');
  }

  /** Writes the state after the step. */
  encodeNext(row: State, coder?: Coder): State {
    const { now, next, store } = this;
    for (let index = 0; index < row.length; index++) {
      const value = next[index];
      if (value === undefined) fail(`the variable ${this.names[index]!} gets no value`);
      const isKept = value === now[index];
      row[index] = coder ? coder.codeOf(value, index) : isKept ? this.codeNow(index) : store.codeOf(value);
      if (!isKept && store.isUntyped) assertStorable(store, store.decode(row[index]!));
    }
    this.countStep();
    return row;
  }

  codeNow(variable: number): number {
    return this.isLoaded ? this.loaded[variable]! : this.store.codeOf(this.now[variable]!);
  }

  countStep(): void {
    this.steps = (this.steps + 1) | 0;
  }

  unset(index: number, site: number): never {
    return fail(`the variable ${this.names[index]!} is read before it has a value`, site);
  }

  /** What a pick may take. A search goes on without an endless pick, but a question has no answer without it. */
  candidates(set: Compound, site: number): Iterable<Value> {
    const count = countOf(set);
    if (count <= LARGEST_PICKED_FROM) {
      const members = this.inOrderOfPicks(set);
      if (count > this.allowance) return this.whileAllowed(members, site);
      this.spend(count, site);
      return members;
    }
    const message = `an action picks from a set ${extentOf(set)}`;
    if (this.isAsking) fail(message, site, 'too-large');
    this.skipped ??= new Failure('too-large', message, site);
    return [];
  }

  /** Takes the action for every member, in one step. */
  forEvery(set: Compound, action: (member: Value, onStep: Continuation) => boolean, onStep: Continuation): boolean {
    const items = ordered(this.store, set);
    const from = (index: number): boolean =>
      index === items.length ? onStep() : action(items[index]!, () => from(index + 1));
    return from(0);
  }

  suspect(site: number, why: string): void {
    if (!this.isAsking) this.slips.set(site, why);
  }

  /** Whether the action can be taken. It leaves no assignment behind. */
  allows(action: Action): boolean {
    const { isAsking, deadEnds } = this;
    const [next, marks] = [this.next.slice(), this.trail.length];
    let isPossible = false;
    this.isAsking = true;
    this.next.fill(undefined);
    // With types, every way is tried, so that one which fails is an error in whichever order they come.
    action(() => {
      isPossible = true;
      return this.store.isUntyped;
    });
    overwrite(this.next, next);
    // An action that is stopped leaves its marks behind.
    if (this.trail.length > marks) this.trail.length = marks;
    this.isAsking = isAsking;
    this.deadEnds = deadEnds;
    return isPossible;
  }

  allowsNext(action: Action): boolean {
    return this.within(this.next.slice(), () => this.allows(action));
  }

  differsAfter(before: Value, after: () => Value): boolean {
    const next = this.next.slice();
    overwrite(this.next, this.stateAfter());
    const differs = !this.store.equal(before, after());
    overwrite(this.next, next);
    return differs;
  }

  /** Neither action sees what the rest of the step has assigned, which must then agree with where the second ends. */
  compose(first: Action, second: Action, onStep: Continuation): boolean {
    const ends = (action: Action, start: Assignment): Assignment[] => {
      const found: Assignment[] = [];
      this.within(start, () => action(() => found.push(this.next.slice()) < 0));
      const open = this.now.findIndex((_, at) => found.some((end) => end[at] === undefined));
      return open < 0
        ? found
        : fail(`a part of a composition lets ${this.names[open]!} take any value`, undefined, 'too-large');
    };
    const assigned = this.next.slice();
    for (const end of ends(first, this.now.slice()).flatMap((middle) => ends(second, middle))) {
      if (
        end.some(
          (value, at) => value !== undefined && assigned[at] !== undefined && !this.store.equal(value, assigned[at]),
        )
      )
        continue;
      overwrite(
        this.next,
        end.map((value, at) => value ?? assigned[at]),
      );
      const stops = onStep();
      overwrite(this.next, assigned);
      if (stops) return true;
    }
    return false;
  }

  chain(first: Action, second: Action, site: number, secondSite: number, onStep: Continuation): boolean {
    return this.statesAfter([this.now.slice()], first, site).some((state) =>
      this.within(state, () => {
        let isDeadEnd = true;
        const stopped = second(() => ((isDeadEnd = false), onStep()));
        this.deadEnds += Number(isDeadEnd);
        if (this.journal && this.deadEnds > 0 && !this.isAsking) fail(DISABLED, secondSite);
        return stopped;
      }),
    );
  }

  /** Takes the action, and demands that the condition holds after it. */
  observe(action: Action, condition: Action, site: number, conditionSite: number, onStep: Continuation): boolean {
    return this.demand(action, site, () => {
      const failsAt = this.journal ? conditionSite : site;
      this.within(this.stateReached(), () => condition(() => true) || fail('an expect failed', failsAt, 'assertion'));
      return onStep();
    });
  }

  repeat(
    count: number,
    action: (round: number, onStep: Continuation) => boolean,
    site: number,
    onStep: Continuation,
  ): boolean {
    if (count <= 0) return onStep();
    let states = [this.now.slice()];
    for (let round = 0; round < count - 1; round++)
      states = this.statesAfter(states, (each) => action(round, each), site);
    return states.some((state) =>
      this.within(state, () => this.demand((each) => action(count - 1, each), site, onStep)),
    );
  }

  private inOrderOfPicks(set: Compound): Iterable<Value> {
    const { store } = this;
    if (!isWorthBuilding(set)) return membersOf(set);
    return store.isUntyped ? ordered(store, set) : store.pickOrder.arranged(built(set).items);
  }

  /** Each distinct state once, or a long sequence with choices would take time exponential in its length. */
  private statesAfter(starts: Assignment[], action: Action, site: number): Assignment[] {
    const found = new Map<string, Assignment>();
    const collect = (): boolean => {
      const [state, known] = [this.stateReached(), found.size];
      found.set(state.map((value) => (value === undefined ? '' : this.store.codeOf(value))).join(), state);
      this.spend(found.size > known ? COST_OF_STATE : 1, site);
      return false;
    };
    for (const start of starts) this.within(start, () => this.demand(action, site, collect));
    return [...found.values()];
  }

  private demand(action: Action, site: number, onStep: Continuation): boolean {
    const { deadEnds, skipped } = this;
    let ways = 0;
    if (action(() => (ways++, onStep()))) return true;
    if ((ways === 0 && this.skipped === skipped) || this.deadEnds !== deadEnds) fail(DISABLED, site);
    return false;
  }

  private stateAfter(): Assignment {
    return this.next.map((value, index) => value ?? this.now[index]);
  }

  private stateReached(): Assignment {
    const state = this.stateAfter();
    this.journal?.note(state);
    return state;
  }

  /** Evaluates in another state, and then comes back. */
  private within(state: Assignment, evaluate: () => boolean): boolean {
    const [now, next] = [this.now.slice(), this.next.slice()];
    const move = (toNow: Assignment, toNext: Assignment): void => {
      overwrite(this.now, toNow);
      overwrite(this.next, toNext);
    };
    const { isLoaded } = this;
    this.isLoaded = false;
    move(state, []);
    try {
      return this.journal ? this.journal.within(state, evaluate) : evaluate();
    } finally {
      move(now, next);
      this.isLoaded = isLoaded;
    }
  }

  /** There are too many to try, but one of the first may fail, which settles the matter. */
  private *whileAllowed(members: Iterable<Value>, site: number): Generator<Value> {
    for (const member of members) {
      this.spend(1, site);
      yield member;
    }
  }

  private spend(amount: number, site: number): void {
    if ((this.allowance -= amount) < 0) fail('there are too many choices to try them all', site, 'too-large');
  }
}

/** Generated code holds on to the two arrays, so they are changed in place. */
function overwrite(target: Assignment, source: Assignment): void {
  for (let index = 0; index < target.length; index++) target[index] = source[index];
}
