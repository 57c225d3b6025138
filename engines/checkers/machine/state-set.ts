import { Memory } from '../../core/memory.js';
import { hashedHome, probing, type Probing } from './probing.js';

/** A table of fewer words than this takes little memory. */
const SMALL_TABLE = 2 ** 23;

/**
 * An exact set of packed states, by open addressing. States that differ only in their lowest five bits share an entry,
 * which holds a 32-bit map of them and then their other bits. Real state spaces are dense there, so the table is
 * small enough to stay in the processor's cache.
 */
export class StateSet {
  /** The states to add are written here. */
  readonly batch: Int32Array;
  /** After `addBatch`, the places in the batch of those that were new. */
  readonly added: Int32Array;

  private table: Int32Array;
  private readonly stride: number;
  private slotBits = 6;
  private readonly probing: Probing;
  /** For each entry, how many states the entries before it hold. */
  private ranks: Int32Array | undefined;

  constructor(
    words: number,
    largestBatch: number,
    private readonly memory = new Memory(),
    homeOf = hashedHome(words),
  ) {
    this.stride = words + 1;
    this.table = memory.allocate(this.stride << this.slotBits);
    this.batch = memory.allocate(largestBatch * words);
    this.added = memory.allocate(largestBatch);
    this.probing = probing(words, this.batch, this.added, homeOf);
  }

  /** Adds the first `size` states of the batch, and tells how many were new. */
  addBatch(size: number): number {
    while (this.probing.entries + size > this.capacity()) this.grow();
    return this.probing.addBatch(this.table, this.slotBits, size);
  }

  /** A number below the set's size, different for each of its states. Nothing may be added afterwards. */
  rank(states: Int32Array, base: number): number {
    this.ranks ??= this.countEntries();
    const slot = this.probing.slotOf(this.table, this.slotBits, states, base);
    return this.ranks[slot]! + bitCount(this.table[slot * this.stride]! & ~(-1 << states[base]!));
  }

  /** A collision costs a mispredicted branch, so the table is kept sparse for as long as that takes little memory. */
  private capacity(): number {
    return (this.table.length < SMALL_TABLE ? 0.25 : 0.625) * 2 ** this.slotBits;
  }

  private grow(): void {
    const { table: old, stride } = this;
    // Moving the entries is much of a small search, so a very small table grows fourfold.
    const doublings = 16 * old.length < SMALL_TABLE ? 2 : 1;
    const table = (this.table = this.memory.allocate(old.length * 2 ** doublings));
    const slotBits = (this.slotBits += doublings);
    for (let entry = 0; entry < old.length; entry += stride) {
      if (old[entry] === 0) continue;
      const target = this.probing.slotOf(table, slotBits, old, entry + 1) * stride;
      for (let word = 0; word < stride; word++) table[target + word] = old[entry + word]!;
    }
  }

  private countEntries(): Int32Array {
    const ranks = this.memory.allocate(1 << this.slotBits);
    for (let slot = 1; slot < ranks.length; slot++) {
      ranks[slot] = ranks[slot - 1]! + bitCount(this.table[(slot - 1) * this.stride]!);
    }
    return ranks;
  }
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
