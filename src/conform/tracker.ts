/** Follows a recorded run through a model. A line may fit several steps, so it keeps all the states that it may be in. */
import type { Entry } from './log.js';
import { agrees } from './plain.js';
import type { Edge, StateSpace } from './state-space.js';

export interface Position {
  /** With those that hidden steps lead to. */
  states: number[];
  /** The run may have gone beyond the frontier, so it may also be elsewhere. */
  isOpen: boolean;
  /** All the steps from them. */
  edges: Edge[];
  /** Where the entries that have been met here lead. */
  onward?: Map<string, Position | undefined>;
}

/** What is remembered is dropped when it passes this many numbers and characters. */
const MOST_REMEMBERED = 4_000_000;
/** From a position with more edges, it is quicker to look a line up than to compare it. */
const FEW_EDGES = 24;

export class Tracker {
  readonly start: Position;
  private readonly known = new Map<number | string, Position>();
  private remembered = 0;

  constructor(
    private readonly model: StateSpace,
    private readonly hidden: ReadonlySet<string>,
  ) {
    this.start = this.positionAt(model.initial, false);
  }

  /** Undefined if no step from there fits the entry. */
  after(from: Position, entry: Entry): Position | undefined {
    if (from.edges.length <= FEW_EDGES) return this.compared(from, entry);
    const key = JSON.stringify(entry);
    if (from.onward?.has(key)) return from.onward.get(key);
    const next = this.compared(from, entry);
    this.remember(key.length + 20);
    (from.onward ??= new Map()).set(key, next);
    return next;
  }

  private compared({ edges, isOpen }: Position, { action, picks, state }: Entry): Position | undefined {
    const targets: number[] = [];
    for (const edge of edges) {
      if (action !== undefined && action !== edge.action) continue;
      if ((!picks || agrees(edge.picks, picks)) && (!state || agrees(this.model.valuesIn(edge.to), state))) {
        targets.push(edge.to);
      }
    }
    return targets.length > 0 ? this.positionAt(targets, isOpen) : undefined;
  }

  /** Runs that are in the same position share it. */
  private positionAt(targets: number[], wasOpen: boolean): Position {
    const { model, hidden, known } = this;
    const [only] = targets as [number];
    const key = targets.length === 1 && !wasOpen ? only : `${[...new Set(targets)].sort().join()} ${wasOpen}`;
    let position = known.get(key);
    if (position) return position;

    const reached = new Set(targets);
    for (const state of reached)
      for (const { action, to } of model.edgesFrom(state)) if (hidden.has(action)) reached.add(to);
    const states = [...reached];
    const isOpen = wasOpen || states.some((state) => model.isFrontier(state));
    position = { states, isOpen, edges: states.flatMap((state) => model.edgesFrom(state)) };
    this.remember(states.length + position.edges.length + 20);
    known.set(key, position);
    return position;
  }

  private remember(size: number): void {
    if ((this.remembered += size) <= MOST_REMEMBERED) return;
    for (const position of this.known.values()) position.onward = undefined;
    this.known.clear();
    this.remembered = 0;
  }
}
