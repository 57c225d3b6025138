import { Memory } from '../../core/memory.js';

const LOW_BITS = 31;
const GOLDEN = 0x9e3779b1;

/**
 * An exact set of packed states, by open addressing. States that differ only in their lowest five bits share an entry,
 * which holds a 32-bit map of them and then their other bits. Real state spaces are dense there, so the table is
 * small enough to stay in the processor's cache.
 */
export class StateSet {
  private table: Int32Array;
  private readonly stride: number;
  private slotBits = 6;
  private entries = 0;
  /** For each entry, how many states the entries before it hold. */
  private ranks: Int32Array | undefined;

  /** By place in a batch: the slot to start from, and what that slot held. */
  private readonly homes: Int32Array;
  private readonly peeked: Int32Array;
  private readonly added: Int32Array;

  constructor(
    private readonly words: number,
    largestBatch: number,
    private readonly memory = new Memory(),
  ) {
    this.stride = words + 1;
    this.table = memory.allocate(this.stride << this.slotBits);
    this.homes = memory.allocate(largestBatch);
    this.peeked = memory.allocate(largestBatch);
    this.added = memory.allocate(largestBatch);
  }

  /** Adds the first `size` states, and returns the places of the new ones. The next call overwrites that list. */
  addAll(batch: Int32Array, size: number): Int32Array {
    while (this.entries + size > this.capacity()) this.grow();
    const { table, words, stride, homes, peeked, added } = this;
    for (let member = 0; member < size; member++) homes[member] = this.homeOf(batch, member * words);
    // JavaScript's prefetch: reads that do not depend on each other run together.
    for (let member = 0; member < size; member++) peeked[member] = table[homes[member]! * stride]!;

    let count = 0;
    for (let member = 0; member < size; member++) {
      const base = member * words;
      const entry = this.slotFrom(homes[member]!, batch, base) * stride;
      const members = table[entry]!;
      const low = batch[base]!;
      if (members === 0) {
        this.entries++;
        for (let word = 1; word < words; word++) table[entry + 1 + word] = batch[base + word]!;
        table[entry + 1] = low & ~LOW_BITS;
      }
      table[entry] = members | (1 << low);
      // No branch: whether a state is new cannot be predicted.
      added[count] = member;
      count += (~members >>> low) & 1;
    }
    return added.subarray(0, count);
  }

  /** A number below the set's size, different for each of its states. Nothing may be added afterwards. */
  rank(states: Int32Array, base: number): number {
    this.ranks ??= this.countEntries();
    const slot = this.slotOf(states, base);
    return this.ranks[slot]! + bitCount(this.table[slot * this.stride]! & ~(-1 << states[base]!));
  }

  private slotOf(states: Int32Array, base: number): number {
    return this.slotFrom(this.homeOf(states, base), states, base);
  }

  private homeOf(states: Int32Array, base: number): number {
    const { words } = this;
    let hash = Math.imul(states[base]! >>> 5, GOLDEN);
    for (let word = 1; word < words; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ states[base + word]!, GOLDEN);
    return Math.imul(hash ^ (hash >>> 15), GOLDEN) >>> (32 - this.slotBits);
  }

  /** The slot that holds the state's entry, or the empty one where it belongs. */
  private slotFrom(home: number, states: Int32Array, base: number): number {
    const { table, words, stride, slotBits } = this;
    const first = states[base]! & ~LOW_BITS;
    for (let slot = home; ; slot = (slot + 1) & ((1 << slotBits) - 1)) {
      const entry = slot * stride;
      if (table[entry + 1] === first) {
        let word = 1;
        while (word < words && table[entry + 1 + word] === states[base + word]) word++;
        if (word === words) return slot;
      }
      if (table[entry] === 0) return slot;
    }
  }

  /** A collision costs a mispredicted branch, so the table is kept sparse for as long as that takes little memory. */
  private capacity(): number {
    return (this.table.length < 2 ** 23 ? 0.25 : 0.625) * 2 ** this.slotBits;
  }

  private grow(): void {
    const { table: old, stride } = this;
    const table = this.memory.allocate(2 * old.length);
    this.table = table;
    this.slotBits++;
    for (let entry = 0; entry < old.length; entry += stride) {
      if (old[entry] === 0) continue;
      const target = this.slotOf(old, entry + 1) * stride;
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
