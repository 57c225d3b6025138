import { rowHash } from '../hash.js';
import type { Memory } from '../memory.js';
import type { State } from '../system.js';
import { Parents } from './parents.js';

const FIRST_CAPACITY = 1024;
const BATCH = 128;
/** The rows lie in pages of about this many words, so that more of them never takes a copy of all. */
const PAGE_BITS = 19;
/** Up to this many, the slots are kept half empty, which is faster. A larger table is filled to three quarters. */
const SPARSE_SLOTS = 2 ** 22;

/**
 * The states of a breadth-first search. They are numbered as they are found, so their list is also the queue.
 * A hash only says where to look: states are compared whole.
 */
export class StateTable {
  count = 0;
  private readonly parents: Parents;
  /** The states' rows. */
  private readonly pages: Int32Array[];
  /** A page has 2 to this power of states, except that the first one starts smaller. */
  private readonly shift: number;
  /** The count at which the pages are full, and that at which the slots are. */
  private rowLimit: number;
  private slotLimit = FIRST_CAPACITY;
  /**
   * Open addressing. The low bits of a hash say where to look. A slot has a state's number plus one in those bits, and
   * in the others the rest of its hash.
   */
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
    this.shift = Math.max(0, PAGE_BITS - Math.ceil(Math.log2(words + 1)));
    this.rowLimit = Math.min(FIRST_CAPACITY, 1 << this.shift);
    this.pages = [memory.allocate(this.rowLimit * words)];
    this.parents = new Parents(memory);
    this.slots = memory.allocate(2 * FIRST_CAPACITY);
    const [parents, hashes] = [new Int32Array(BATCH), new Int32Array(BATCH)];
    this.waiting = { size: 0, rows: memory.allocate(BATCH * words), parents, hashes };
  }

  /** The state's number, which is the old `count` if it is new. `key` is the row that is compared. */
  add(state: State, parent: number, key = state): number {
    return this.insert(key, 0, this.hashOf(key, 0), parent);
  }

  /** As `add`, but the state may wait for `settle`. That is faster, as the table is far larger than a processor's cache. */
  offer(state: State, parent: number, key = state): void {
    const { waiting, words } = this;
    const place = waiting.size++;
    for (let word = 0; word < words; word++) waiting.rows[place * words + word] = key[word]!;
    waiting.parents[place] = parent;
    waiting.hashes[place] = this.hashOf(key, 0);
    if (waiting.size === BATCH) this.settle();
  }

  /** Adds the states that wait, in the order of their offers. */
  settle(): void {
    const { slots, words, peeked, waiting } = this;
    const { size, hashes, parents } = waiting;
    const mask = slots.length - 1;
    waiting.size = 0;
    // JavaScript's prefetch: reads that do not depend on each other run together.
    for (let place = 0; place < size; place++) peeked[place] = slots[hashes[place]! & mask]!;
    for (let place = 0; place < size; place++) {
      const entry = peeked[place]!;
      const number = entry !== 0 && ((entry ^ hashes[place]!) & ~mask) === 0 ? (entry & mask) - 1 : 0;
      peeked[place] = this.pageOf(number)[this.startOf(number)]!;
    }
    for (let place = 0; place < size; place++)
      this.insert(waiting.rows, place * words, hashes[place]!, parents[place]!);
  }

  /** The state's number, or -1. */
  find(state: State, key = state): number {
    return this.numberIn(this.slotOf(key, 0, this.hashOf(key, 0)));
  }

  /** A copy of the state with this number. A loop can give a row to reuse. */
  state(number: number, into: State = new Int32Array(this.words)): State {
    const page = this.pageOf(number);
    const start = this.startOf(number);
    for (let word = 0; word < this.words; word++) into[word] = page[start + word]!;
    return into;
  }

  /** The states from an initial one to this one. */
  pathTo(number: number): number[] {
    const path = [];
    for (let at = number; at >= 0; at = this.parents.of(at)) path.push(at);
    return path.reverse();
  }

  private insert(source: Int32Array, base: number, hash: number, parent: number): number {
    const slot = this.slotOf(source, base, hash);
    const { slots, words, count } = this;
    if (slots[slot] !== 0) return this.numberIn(slot);

    if (count === this.rowLimit) this.addRows();
    const page = this.pageOf(count);
    const start = this.startOf(count);
    for (let word = 0; word < words; word++) page[start + word] = source[base + word]!;
    this.parents.push(parent);
    slots[slot] = (hash & -slots.length) | ++this.count;
    if (this.count >= this.slotLimit) this.addSlots();
    return count;
  }

  private numberIn(slot: number): number {
    return (this.slots[slot]! & (this.slots.length - 1)) - 1;
  }

  private pageOf(number: number): Int32Array {
    return this.pages[number >> this.shift]!;
  }

  private startOf(number: number): number {
    return (number & ((1 << this.shift) - 1)) * this.words;
  }

  private hashOf(source: Int32Array, base: number): number {
    return rowHash(source, base, this.words);
  }

  private slotOf(source: Int32Array, base: number, hash: number): number {
    const { slots, words } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot]!;
      if (entry === 0) return slot;
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const page = this.pageOf((entry & mask) - 1);
      const start = this.startOf((entry & mask) - 1);
      let word = 0;
      while (word < words && page[start + word] === source[base + word]) word++;
      if (word === words) return slot;
    }
  }

  private addRows(): void {
    const { memory, pages, rowLimit } = this;
    const rowsOfPage = 1 << this.shift;
    if (rowLimit < rowsOfPage) pages[0] = memory.enlarged(pages[0]!, 2 * pages[0]!.length);
    else pages.push(memory.allocate(rowsOfPage * this.words));
    this.rowLimit += Math.min(rowLimit, rowsOfPage);
  }

  private addSlots(): void {
    const { count } = this;
    const length = 2 * this.slots.length;
    const slots = (this.slots = this.memory.allocate(length));
    const [hashes, mask] = [new Int32Array(BATCH), length - 1];
    for (let first = 0; first < count; first += BATCH) {
      // The hashes come first, so that the reads of their slots run together.
      const size = Math.min(BATCH, count - first);
      for (let at = 0; at < size; at++) hashes[at] = this.hashOf(this.pageOf(first + at), this.startOf(first + at));
      for (let at = 0; at < size; at++) {
        let slot = hashes[at]! & mask;
        while (slots[slot] !== 0) slot = (slot + 1) & mask;
        slots[slot] = (hashes[at]! & ~mask) | (first + at + 1);
      }
    }
    this.slotLimit = length * (length > SPARSE_SLOTS ? 0.75 : 0.5);
  }
}
