import { GROUP, lowestBit, Matcher } from './matcher.js';
import type { PackedSearch } from './search.js';
import type { Condition } from '../../languages/machine/spec.js';

/** Any other mark is a state's place on the stack, from 1. */
const UNSEEN = 0;
const REACHES = -1;
const TRAPPED = -2;

/**
 * Finds the first state, in search order, from which the goal cannot be reached. It needs a finished search.
 *
 * This is the path-based algorithm for strongly connected components, cut short: every state on its stack can reach
 * the current one, so they all reach the goal as soon as that one does, and a component that closes first is a trap.
 * No edge is stored, and most are never followed.
 */
export class GoalCheck {
  trapped: number | undefined;
  goalStates = 0;

  private readonly goal: Matcher;
  /** By a state's rank in the set, its index in the search. */
  private readonly indexes: Int32Array;
  private readonly marks: Int32Array;
  private readonly stack: Int32Array;
  /** Where on the stack each component that may still close begins. */
  private readonly boundaries: Int32Array;
  /** The depth-first path: each state, and the next transition to try from it. */
  private readonly path: Int32Array;
  private readonly cursors: Int32Array;
  private readonly successor: Int32Array;
  private marked = 0;
  private root = 0;
  private height = 0;
  private components = 0;
  private depth = 0;

  constructor(
    private readonly search: PackedSearch,
    private readonly condition: Condition,
  ) {
    const { memory } = search;
    this.goal = new Matcher([search.layout.bits(condition.terms)]);
    this.indexes = memory.allocate(search.count);
    this.marks = memory.allocate(search.count);
    this.stack = memory.allocate(search.count);
    this.boundaries = memory.allocate(search.count);
    this.path = memory.allocate(search.count);
    this.cursors = memory.allocate(search.count);
    this.successor = memory.allocate(search.layout.words);
  }

  /** Takes up to `limit` steps, and tells whether there is more to do. */
  advance(limit: number): boolean {
    const { count } = this.search;
    for (let left = limit; left > 0; left--) {
      if (this.marked < count) this.mark(this.marked++);
      else if (this.depth > 0) this.step();
      else if (this.root === count) return false;
      else if (this.marks[this.root] === REACHES) this.root++;
      else if (this.marks[this.root] === UNSEEN) this.enter(this.root);
      else {
        this.trapped = this.root;
        return false;
      }
    }
    return true;
  }

  private mark(index: number): void {
    const { states, seen, layout } = this.search;
    const base = index * layout.words;
    this.indexes[seen.rank(states, base)] = index;
    if ((this.goal.match(0, states, base) !== 0) !== (this.condition.kind === 'require')) return;
    this.marks[index] = REACHES;
    this.goalStates++;
  }

  private enter(index: number): void {
    this.stack[this.height++] = index;
    this.marks[index] = this.height;
    this.boundaries[this.components++] = this.height;
    this.path[this.depth] = index;
    this.cursors[this.depth++] = 0;
  }

  private step(): void {
    const current = this.path[this.depth - 1]!;
    const next = this.nextSuccessor(current);
    const mark = next < 0 ? undefined : this.marks[next]!;
    if (mark === undefined) {
      this.depth--;
      if (this.boundaries[this.components - 1] === this.marks[current])
        this.settle(this.boundaries[--this.components]!, TRAPPED);
    } else if (mark === UNSEEN) {
      this.enter(next);
    } else if (mark === REACHES) {
      this.settle(1, REACHES);
      this.depth = this.components = 0;
    } else if (mark !== TRAPPED) {
      while (this.boundaries[this.components - 1]! > mark) this.components--;
    }
  }

  /** Pops the stack down to that place, inclusive. */
  private settle(place: number, mark: number): void {
    while (this.height >= place) this.marks[this.stack[--this.height]!] = mark;
  }

  /** The index of the next state that the one at the end of the path leads to; -1 when there is none left. */
  private nextSuccessor(index: number): number {
    const { states, seen, rules, layout } = this.search;
    const from = index * layout.words;

    const first = this.cursors[this.depth - 1]!;
    for (let group = first >> 5, untried = -1 << first; group < rules.guards.groups; group++, untried = -1) {
      const enabled = rules.guards.match(group, states, from) & untried;
      if (enabled === 0) continue;
      const rule = group * GROUP + lowestBit(enabled);
      this.cursors[this.depth - 1] = rule + 1;
      rules.apply(rule, states, from, this.successor, 0);
      return this.indexes[seen.rank(this.successor, 0)]!;
    }
    return -1;
  }
}
