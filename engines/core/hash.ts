/** Adds a word to a hash. A hash only says where in a table to look: every table compares what it finds there. */
export function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The hash of the row of so many words that starts there. */
export function rowHash(rows: Int32Array, start: number, words: number): number {
  let hash = 0;
  for (let word = 0; word < words; word++) hash = mixed(hash + word, rows[start + word]!);
  return hash;
}

/** The same entries in a table of twice the size. An entry is a hash and then a number, which is zero in a free slot. */
export function rehashed(old: Int32Array, table: Int32Array): Int32Array {
  const mask = table.length - 2;
  for (let from = 0; from < old.length; from += 2) {
    if (old[from + 1] === 0) continue;
    let slot = (old[from]! << 1) & mask;
    while (table[slot + 1] !== 0) slot = (slot + 2) & mask;
    table[slot] = old[from]!;
    table[slot + 1] = old[from + 1]!;
  }
  return table;
}
