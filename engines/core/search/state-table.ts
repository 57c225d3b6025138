import { mixed, rehashed } from '../hash.js';
import type { Memory } from '../memory.js';
import type { State } from '../system.js';

const FIRST_CAPACITY = 1024;
const BATCH = 128;

/**
 * The states of a breadth-first search. They are numbered as they are found, so their list is also the queue.
 * A hash only says where to look: states are compared whole.
 */
export class StateTable {
  count = 0;
  private rows: Int32Array;
  /** By state: the one that it was first reached from, or -1. */
  private parents: Int32Array;
  /** Open addressing: a hash, and then a state's number plus one. */
  private slots: Int32Array;
  /** The states that `offer` has taken and `settle` has yet to add. */
  private readonly waiting: { size: number; rows: Int32Array; parents: Int32Array; hashes: Int32Array };
  private readonly peeked = new Int32Array(BATCH);

  /** The length of a state's row. */
  readonly width: number;

  constructor(
    /** The length of the rows that are compared. */
    private readonly words: number,
    private readonly memory: Memory,
  ) {
    this.width = words;
    this.rows = memory.allocate(FIRST_CAPACITY * words);
    this.parents = memory.allocate(FIRST_CAPACITY);
    this.slots = memory.allocate(4 * FIRST_CAPACITY);
    const [parents, hashes] = [new Int32Array(BATCH), new Int32Array(BATCH)];
    this.waiting = { size: 0, rows: memory.allocate(BATCH * words), parents, hashes };
  }

  /** The state's number, which is the old `count` if it is new. */
  add(state: State, parent: number): number {
    return this.insert(state, 0, this.hashOf(state), parent);
  }

  /** As `add`, but the state may wait for `settle`. That is faster, as the table is far larger than a processor's cache. */
  offer(state: State, parent: number): void {
    const { waiting, words } = this;
    const place = waiting.size++;
    for (let word = 0; word < words; word++) waiting.rows[place * words + word] = state[word]!;
    waiting.parents[place] = parent;
    waiting.hashes[place] = this.hashOf(state);
    if (waiting.size === BATCH) this.settle();
  }

  /** Adds the states that wait, in the order of their offers. */
  settle(): void {
    const { slots, rows, words, peeked, waiting } = this;
    const { size, hashes, parents } = waiting;
    const mask = slots.length - 2;
    waiting.size = 0;
    // JavaScript's prefetch: reads that do not depend on each other run together.
    for (let place = 0; place < size; place++) peeked[place] = slots[((hashes[place]! << 1) & mask) + 1]!;
    for (let place = 0; place < size; place++) peeked[place] = rows[Math.max(peeked[place]! - 1, 0) * words]!;
    for (let place = 0; place < size; place++)
      this.insert(waiting.rows, place * words, hashes[place]!, parents[place]!);
  }

  /** The state's number, or -1. */
  find(state: State): number {
    return this.slots[this.slotOf(state, 0, this.hashOf(state)) + 1]! - 1;
  }

  /** A copy of the state with this number. A loop can give a row to reuse. */
  state(number: number, into: State = new Int32Array(this.words)): State {
    const { rows, words } = this;
    for (let word = 0; word < words; word++) into[word] = rows[number * words + word]!;
    return into;
  }

  /** The states from an initial one to this one. */
  pathTo(number: number): number[] {
    const path = [];
    for (let at = number; at >= 0; at = this.parents[at]!) path.push(at);
    return path.reverse();
  }

  private insert(source: Int32Array, base: number, hash: number, parent: number): number {
    const slot = this.slotOf(source, base, hash);
    const { slots, words, count } = this;
    if (slots[slot + 1] !== 0) return slots[slot + 1]! - 1;

    for (let word = 0; word < words; word++) this.rows[count * words + word] = source[base + word]!;
    this.parents[count] = parent;
    slots[slot] = hash;
    slots[slot + 1] = ++this.count;
    if (this.count === this.parents.length) this.grow();
    return count;
  }

  private hashOf(state: State): number {
    let hash = 0;
    for (let word = 0; word < this.words; word++) hash = mixed(hash + word, state[word]!);
    return hash;
  }

  private slotOf(source: Int32Array, base: number, hash: number): number {
    const { slots, rows, words } = this;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const number = slots[slot + 1]!;
      if (number === 0) return slot;
      if (slots[slot] !== hash) continue;
      let word = 0;
      while (word < words && rows[(number - 1) * words + word] === source[base + word]) word++;
      if (word === words) return slot;
    }
  }

  private grow(): void {
    const { memory } = this;
    this.rows = memory.enlarged(this.rows, 2 * this.rows.length);
    this.parents = memory.enlarged(this.parents, 2 * this.parents.length);
    this.slots = rehashed(this.slots, memory.allocate(2 * this.slots.length));
  }
}
