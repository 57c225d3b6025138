/**
 * The look-ups of a StateSet. They are closures, and no methods, since V8 compiles what a closure has captured as
 * constants. It then need not ask each array for its length and its place.
 */

/** The slot at which the search for a state starts. States that differ only in their lowest five bits share it. */
export type Home = (slotBits: number, states: Int32Array, base: number) => number;

export interface Probing {
  /** How many entries it has made. */
  entries: number;
  /** The slot that holds the state's entry, or the empty one where it belongs. */
  slotOf(table: Int32Array, slotBits: number, states: Int32Array, base: number): number;
  /** Enters so many states of the batch, lists the places of the new ones in `added`, and gives their count. */
  addBatch(table: Int32Array, slotBits: number, size: number): number;
}

export function hashedHome(words: number): Home {
  const golden = 0x9e3779b1;
  return (slotBits, states, base) => {
    let hash = Math.imul(states[base]! >>> 5, golden);
    for (let word = 1; word < words; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ states[base + word]!, golden);
    return Math.imul(hash ^ (hash >>> 15), golden) >>> (32 - slotBits);
  };
}

export function probing(words: number, batch: Int32Array, added: Int32Array, homeOf: Home): Probing {
  const highBits = ~31;
  const stride = words + 1;
  // By place in the batch: the slot to start from, and what that slot held.
  const homes = added.slice();
  const peeked = added.slice();

  const slotFrom = (home: number, table: Int32Array, slotBits: number, states: Int32Array, base: number): number => {
    const first = states[base]! & highBits;
    for (let slot = home; ; slot = (slot + 1) & ((1 << slotBits) - 1)) {
      const entry = slot * stride;
      let difference = table[entry + 1]! ^ first;
      for (let word = 1; word < words; word++) difference |= table[entry + 1 + word]! ^ states[base + word]!;
      if (difference === 0 || table[entry] === 0) return slot;
    }
  };

  return {
    entries: 0,
    slotOf: (table, slotBits, states, base) => slotFrom(homeOf(slotBits, states, base), table, slotBits, states, base),
    addBatch(table, slotBits, size) {
      // JavaScript's prefetch: reads that do not depend on each other run together.
      for (let place = 0; place < size; place++) {
        homes[place] = homeOf(slotBits, batch, place * words);
        peeked[place] = table[homes[place]! * stride]!;
      }
      let count = 0;
      for (let place = 0, base = 0; place < size; place++, base += words) {
        const entry = slotFrom(homes[place]!, table, slotBits, batch, base) * stride;
        const members = table[entry]!;
        const low = batch[base]!;
        if (members === 0) {
          this.entries++;
          table[entry + 1] = low & highBits;
          for (let word = 1; word < words; word++) table[entry + 1 + word] = batch[base + word]!;
        }
        table[entry] = members | (1 << low);
        // No branch: whether a state is new cannot be predicted.
        added[count] = place;
        count += (~members >>> low) & 1;
      }
      return count;
    },
  };
}
