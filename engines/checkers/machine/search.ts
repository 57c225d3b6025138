import type { Memory } from '../../core/memory.js';
import { commutingWith } from './commuting.js';
import type { Evidence } from '../../evidence.js';
import { Layout } from './layout.js';
import { GROUP, lowestBit, Matcher } from './matcher.js';
import { Rules } from './rules.js';
import type { Machine } from '../../languages/machine/spec.js';
import { StateSet } from './state-set.js';

const FIRST_CAPACITY = 256;
/** Successors are made, and then looked up, this many at a time, so that their cache misses overlap. */
const BATCH = 512;

/** Breadth-first search, in slices. States are numbered as they are found, so their list is also the queue. */
export class PackedSearch {
  readonly layout: Layout;
  readonly rules: Rules;
  readonly seen: StateSet;
  states: Int32Array;
  count = 1;
  /** A state was found that `max_states` had no room for. */
  full = false;
  /** For each broken invariant, by index, the first state that breaks it. */
  readonly violations = new Map<number, number>();

  private parents: Int32Array;
  /** For each state of the batch, the index of the one that it came from. */
  private readonly origins: Int32Array;
  /** The transition that led to each state first, and to each of the batch. */
  private arrivals: Int32Array;
  private readonly taken: Int32Array;
  private readonly commuting: Int32Array | undefined;
  private expanded = 0;
  private inspected = 0;
  private readonly fired: Int32Array;
  private readonly invariants: Matcher;
  /** As bits by group: the invariants that must match rather than not, and those not yet broken. */
  private readonly required: Int32Array;
  private readonly unbroken: Int32Array;

  constructor(
    private readonly machine: Machine,
    readonly memory: Memory,
  ) {
    const layout = new Layout(machine);
    this.layout = layout;
    this.rules = new Rules(machine, layout);
    this.fired = new Int32Array(this.rules.guards.groups);
    this.invariants = new Matcher(machine.invariants.map(({ terms }) => layout.bits(terms)));
    this.required = new Int32Array(this.invariants.groups);
    this.unbroken = new Int32Array(this.invariants.groups).fill(-1);
    for (const [index, { kind }] of machine.invariants.entries()) {
      if (kind === 'require') this.required[Math.floor(index / GROUP)]! |= 1 << index;
    }

    this.states = memory.allocate(FIRST_CAPACITY * layout.words);
    this.parents = memory.allocate(FIRST_CAPACITY);
    const initial = layout.bits(machine.initial.map((value, field) => ({ field, value })));
    for (const { word, value } of initial ?? []) this.states[word]! |= value;
    this.origins = memory.allocate(BATCH + machine.transitions.length);
    // Nothing comes before the first transition, so the initial state may as well have been reached by it.
    this.arrivals = memory.allocate(FIRST_CAPACITY);
    this.taken = memory.allocate(this.origins.length);
    this.commuting = commutingWith(machine, this.fired.length);
    this.seen = new StateSet(layout.words, this.origins.length, memory);
    this.seen.batch.set(this.states.subarray(0, layout.words));
    this.seen.addBatch(1);
  }

  /** Expands about `limit` states, checks the invariants on what it found, and tells whether there is more to do. */
  advance(limit: number): boolean {
    try {
      const end = this.expanded + limit;
      while (this.expanded < Math.min(end, this.count) && !this.full) this.admit(this.fillBatch());
    } finally {
      this.inspect();
    }
    return this.expanded < this.count && !this.full;
  }

  /** The queue counts as growing if it is no shorter than it was half the search ago. */
  extent(): Evidence['extent'] {
    const queued = this.count - this.expanded;
    const half = Math.floor(this.count / 2);
    const depth = this.pathTo(this.count - 1).length - 1;
    return { depth, queued, queueGrowing: queued >= half - this.parents[half]! };
  }

  hasFired(transition: number): boolean {
    return (this.fired[Math.floor(transition / GROUP)]! & (1 << transition)) !== 0;
  }

  /** For each transition: the expanded states in which it is enabled, and the states that it was the first to reach. */
  countsByTransition(): { steps: Float64Array; newStates: Float64Array } {
    const { length } = this.machine.transitions;
    const [steps, newStates] = [new Float64Array(length), new Float64Array(length)];
    for (let index = 1; index < this.count; index++) newStates[this.arrivals[index]!]!++;
    for (let index = 0; index < this.expanded; index++) {
      for (let group = 0; group < this.fired.length; group++) {
        let enabled = this.rules.guards.match(group, this.states, index * this.layout.words);
        for (; enabled !== 0; enabled &= enabled - 1) steps[group * GROUP + lowestBit(enabled)]!++;
      }
    }
    return { steps, newStates };
  }

  /** The states from the initial one to this one. */
  pathTo(index: number): number[] {
    const path = [index];
    for (let at = index; at > 0; at = this.parents[at]!) path.push(this.parents[at]!);
    return path.reverse();
  }

  /** Expands states into the batch, and returns its size. */
  private fillBatch(): number {
    const { rules, fired, states, origins, arrivals, taken, commuting, count } = this;
    const { batch } = this.seen;
    const { guards } = rules;
    const { words } = this.layout;
    let size = 0;
    let index = this.expanded;
    for (; index < count && size < BATCH; index++) {
      const from = index * words;
      for (let group = 0; group < fired.length; group++) {
        let enabled = guards.match(group, states, from);
        fired[group]! |= enabled;
        if (commuting) enabled &= ~commuting[arrivals[index]! * fired.length + group]!;
        for (; enabled !== 0; enabled &= enabled - 1) {
          const rule = group * GROUP + lowestBit(enabled);
          if (!rules.apply(rule, states, from, batch, size * words)) continue;
          taken[size] = rule;
          origins[size++] = index;
        }
      }
    }
    this.expanded = index;
    return size;
  }

  /** Queues the batch's new states, in order. */
  private admit(size: number): void {
    if (this.count + size >= this.parents.length) this.grow(size + 1);
    const newStates = this.seen.addBatch(size);
    const { states, parents, arrivals, origins, taken } = this;
    const { batch, added } = this.seen;
    const { words } = this.layout;
    let { count } = this;
    for (let at = 0; at < newStates; at++, count++) {
      const member = added[at]!;
      for (let word = 0; word < words; word++) states[count * words + word] = batch[member * words + word]!;
      parents[count] = origins[member]!;
      arrivals[count] = taken[member]!;
    }
    this.full = count > this.machine.maxStates;
    this.count = this.full ? this.machine.maxStates : count;
  }

  private inspect(): void {
    const { states, count, invariants, required, unbroken } = this;
    const { words } = this.layout;
    for (let index = this.inspected; index < count; index++) {
      for (let group = 0; group < unbroken.length; group++) {
        let broken = (invariants.match(group, states, index * words) ^ required[group]!) & unbroken[group]!;
        for (; broken !== 0; broken &= broken - 1) {
          this.violations.set(group * GROUP + lowestBit(broken), index);
          unbroken[group]! &= ~(broken & -broken);
        }
      }
    }
    this.inspected = count;
  }

  private grow(room: number): void {
    // Pages that are never written cost nothing, so a small search can afford long strides.
    const factor = this.states.length < 2 ** 22 ? 16 : 2;
    const capacity = Math.min(factor * this.parents.length, this.machine.maxStates) + room;
    const { memory } = this;
    this.states = memory.enlarged(this.states, capacity * this.layout.words);
    this.parents = memory.enlarged(this.parents, capacity);
    this.arrivals = memory.enlarged(this.arrivals, capacity);
  }
}
