/** Follows a recorded run through a model. A line may fit several steps, so it keeps all the states that it may be in. */
import { Failure } from '../../engines/core/ir/failure.js';
import { hasValues, type Followed, type Wanted } from './followed.js';
import type { Entry } from './entry.js';
import { nearestFirst } from './nearest.js';
import type { Pace, Work } from './pace.js';

export interface Position {
  /** Before any hidden step. There are none after a line that fits no step. */
  states: number[];
  /** Why the run may also be elsewhere. */
  doubt: Failure | undefined;
  /** Any number of steps of any action may come before the next line. */
  isMidRun: boolean;
  /** Where the entries that have been met here lead, once one has taken a search. */
  onward: Map<string, Position> | undefined;
}

export interface Limits {
  /** How many states it keeps, and how many it looks at for a line once one fits. */
  breadth: number;
  /** How many it looks at until one fits. */
  maxStates: number;
}

/** A greater breadth might find what this one missed. */
export const NARROWED = new Failure('too-large', 'the log leaves open more states than --max-states allows');
export const UNREACHED = new Failure(
  'too-large',
  'the unlogged steps before it reach more states than --max-states allows',
);

/** What is remembered is dropped when it passes this many numbers and characters. */
const MOST_REMEMBERED = 1_000_000;
/** The first states of a model mostly come again, so their positions are kept. */
const FEW_STATES = 2 ** 12;
const SEVERAL = -2;
const ANY_STEP: Wanted[] = [{}];

export class Tracker {
  private readonly known = new Map<number | string, Position>();
  private withOnward: Position[] = [];
  private remembered = 0;

  constructor(
    private readonly model: Followed,
    private readonly hidden: Wanted[],
    private readonly limits: Limits,
    private readonly pace: Pace,
  ) {}

  /** The initial states, or those of them that have these values. */
  start(isMidRun: boolean, wanted: Wanted = {}): Position {
    const states = new Set<number>();
    const { maxStates } = this.limits;
    const failure = this.model.steps(undefined, wanted, (to) => states.add(to).size <= maxStates);
    const doubt = states.size > maxStates ? NARROWED : failure;
    return { states: [...states].slice(0, maxStates), doubt, isMidRun, onward: undefined };
  }

  /** The position after a line that has been met here before, or that one step fits. Any other takes a `search`. */
  after(from: Position, entry: Entry): Position | undefined {
    const { model, hidden } = this;
    const { states, onward } = from;
    if (onward) return onward.get(keyOf(entry));
    if (states.length !== 1 || from.doubt || from.isMidRun || hidden.length > 0 || entry.isStart) return undefined;
    if (entry.action === undefined && !this.isWhole(entry)) return undefined;
    let target = -1;
    const failure = model.steps(states[0], entry, (to) => {
      target = target === -1 || target === to ? to : SEVERAL;
      return target !== SEVERAL;
    });
    if (failure || target < 0) return undefined;
    return target < FEW_STATES ? this.positionAt([target], undefined) : positionWith([target], undefined);
  }

  *search(from: Position, entry: Entry): Work<Position> {
    const { model } = this;
    const { breadth, maxStates } = this.limits;
    const unlogged = (from.isMidRun ? ANY_STEP : this.hidden).map((wanted) => ({ ...wanted, before: entry }));
    const [reached, targets] = [new Set(from.states), new Set<number>()];
    const isWhole = this.isWhole(entry);
    let [doubt, seen] = [from.doubt, 0];
    for (const state of entry.state && unlogged.length > 0 ? nearestFirst(model, reached, entry) : reached) {
      if (targets.size > 0 && seen >= breadth) {
        doubt = NARROWED;
        break;
      }
      seen++;
      if (!entry.isStart) {
        const failure = model.steps(state, entry, (to) => targets.add(to).size <= breadth && !isWhole);
        doubt ??= failure;
      } else if (hasValues(model.valuesIn(state), entry)) targets.add(state);
      if (targets.size > breadth) {
        doubt = NARROWED;
        break;
      }
      if (targets.size > 0 && isWhole) break;
      for (const wanted of unlogged) {
        const failure = this.spread(state, wanted, reached, maxStates);
        doubt ??= failure;
      }
      if (this.pace.isOver) yield;
    }
    // Wherever else the run may have been, it is now in the state that the line gives.
    const next = this.positionAt([...targets], targets.size > 0 && isWhole ? undefined : doubt);
    if (!from.onward) this.withOnward.push(from);
    const key = keyOf(entry);
    (from.onward ??= new Map()).set(key, next);
    this.remember(key.length + next.states.length + 50);
    return next;
  }

  private isWhole({ state }: Entry): boolean {
    return state !== undefined && this.model.isWhole(state);
  }

  /** The first few states from which the next line might have been taken. */
  sourcesOf(from: Position, most: number): number[] {
    const reached = new Set(from.states.slice(0, most));
    for (const state of reached)
      for (const wanted of from.isMidRun ? ANY_STEP : this.hidden) this.spread(state, wanted, reached, most);
    return [...reached];
  }

  /** Lets the model forget every state that is in none of these positions. */
  keepOnly(positions: Iterable<Position>): void {
    this.forget();
    this.model.renew?.((moved) => {
      for (const position of new Set(positions)) position.states = position.states.map(moved);
    });
  }

  private spread(state: number, wanted: Wanted, reached: Set<number>, most: number): Failure | undefined {
    let isCut = false;
    const failure = this.model.steps(state, wanted, (to) => {
      isCut = reached.size >= most && !reached.has(to);
      if (!isCut) reached.add(to);
      return !isCut;
    });
    return (isCut as boolean) ? UNREACHED : failure;
  }

  /** Runs that are in the same position share it. */
  private positionAt(states: number[], doubt: Failure | undefined): Position {
    if (doubt) return positionWith(states, doubt);
    const key = states.length === 1 ? (states[0] as number) : states.toSorted((a, b) => a - b).join();
    let position = this.known.get(key);
    if (!position) {
      this.remember(states.length + 20);
      this.known.set(key, (position = positionWith(states, undefined)));
    }
    return position;
  }

  private remember(size: number): void {
    if ((this.remembered += size) > MOST_REMEMBERED) this.forget();
  }

  private forget(): void {
    for (const position of this.withOnward) position.onward = undefined;
    this.withOnward = [];
    this.known.clear();
    this.remembered = 0;
  }
}

function positionWith(states: number[], doubt: Failure | undefined): Position {
  return { states, doubt, isMidRun: false, onward: undefined };
}

function keyOf(entry: Entry): string {
  return entry.picks || entry.state ? JSON.stringify(entry) : `!${String(entry.action)}`;
}
