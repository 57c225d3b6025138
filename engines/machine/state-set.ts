import { allocate } from './memory.js';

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

  constructor(private readonly words: number) {
    this.stride = words + 1;
    this.table = allocate(this.stride << this.slotBits);
  }

  /** Adds the state at `base`, and tells whether it is new. There must be room: see `reserve`. */
  add(states: Int32Array, base: number): boolean {
    const { table } = this;
    const entry = this.slotOf(states, base) * this.stride;
    const members = table[entry]!;
    const bit = 1 << states[base]!;
    if ((members & bit) !== 0) return false;
    if (members === 0) {
      this.entries++;
      for (let word = 0; word < this.words; word++) table[entry + 1 + word] = states[base + word]!;
      table[entry + 1]! &= ~LOW_BITS;
    }
    table[entry] = members | bit;
    return true;
  }

  reserve(more: number): void {
    while (this.entries + more > 0.625 * (1 << this.slotBits)) this.grow();
  }

  /** A number below the set's size, different for each of its states. Nothing may be added afterwards. */
  rank(states: Int32Array, base: number): number {
    this.ranks ??= this.countEntries();
    const slot = this.slotOf(states, base);
    return this.ranks[slot]! + bitCount(this.table[slot * this.stride]! & ~(-1 << states[base]!));
  }

  /** The slot that holds the state's entry, or the empty one where it belongs. */
  private slotOf(states: Int32Array, base: number): number {
    const { table, words, stride, slotBits } = this;
    const first = states[base]! & ~LOW_BITS;
    let hash = Math.imul(first >>> 5, GOLDEN);
    for (let word = 1; word < words; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ states[base + word]!, GOLDEN);
    hash = Math.imul(hash ^ (hash >>> 15), GOLDEN);

    for (let slot = hash >>> (32 - slotBits); ; slot = (slot + 1) & ((1 << slotBits) - 1)) {
      const entry = slot * stride;
      if (table[entry + 1] === first) {
        let word = 1;
        while (word < words && table[entry + 1 + word] === states[base + word]) word++;
        if (word === words) return slot;
      }
      if (table[entry] === 0) return slot;
    }
  }

  private grow(): void {
    const { table: old, stride } = this;
    const table = allocate(2 * old.length);
    this.table = table;
    this.slotBits++;
    for (let entry = 0; entry < old.length; entry += stride) {
      if (old[entry] === 0) continue;
      const target = this.slotOf(old, entry + 1) * stride;
      for (let word = 0; word < stride; word++) table[target + word] = old[entry + word]!;
    }
  }

  private countEntries(): Int32Array {
    const ranks = allocate(1 << this.slotBits);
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
