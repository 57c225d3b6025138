import type { Bits } from './layout.js';

export const GROUP = 32;

/**
 * Tests 32 conjunctions at once. An equality on packed bits splits by byte, so for each byte of the state that a
 * group looks at, a table gives the members that accept that byte. The answer is the AND of a few look-ups.
 */
export class Matcher {
  readonly groups: number;
  /** The members of the group that match the state at `base`, as bits. */
  readonly match: (group: number, states: Int32Array, base: number) => number;

  constructor(conjunctions: (Bits[] | undefined)[]) {
    this.groups = Math.ceil(conjunctions.length / GROUP);
    // For each group: the members that can match at all, and where its probes start. A probe is a byte of the state.
    const possible = new Int32Array(this.groups);
    const starts = new Int32Array(this.groups + 1);
    const probes: [byte: number, table: Int32Array][] = [];

    for (let group = 0; group < this.groups; group++) {
      const byByte = new Map<number, Int32Array>();
      for (const [member, terms] of conjunctions.slice(group * GROUP, (group + 1) * GROUP).entries()) {
        if (terms) possible[group]! |= 1 << member;
        for (const term of terms ?? []) rejectMismatches(byByte, term, 1 << member);
      }
      probes.push(...byByte);
      starts[group + 1] = probes.length;
    }
    const bytes = Int32Array.from(probes, ([byte]) => byte);
    const tables = new Int32Array(256 * probes.length);
    probes.forEach(([, table], probe) => tables.set(table, 256 * probe));

    // A closure is faster than a method, as probing.ts explains.
    this.match = (group, states, base) => {
      let members = possible[group]!;
      for (let probe = starts[group]!, end = starts[group + 1]!; probe < end && members !== 0; probe++) {
        const byte = bytes[probe]!;
        members &= tables[(probe << 8) | ((states[base + (byte >> 2)]! >> (byte << 3)) & 255)]!;
      }
      return members;
    };
  }
}

function rejectMismatches(tables: Map<number, Int32Array>, { word, mask, value }: Bits, member: number): void {
  for (let part = 0; part < 4; part++) {
    const [tested, wanted] = [(mask >> (8 * part)) & 255, (value >> (8 * part)) & 255];
    if (tested === 0) continue;
    const table = tables.get(4 * word + part) ?? new Int32Array(256).fill(-1);
    tables.set(4 * word + part, table);
    for (let byte = 0; byte < 256; byte++) if ((byte & tested) !== wanted) table[byte]! &= ~member;
  }
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
