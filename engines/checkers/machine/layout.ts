/** How a state is packed into 32-bit words. Every value becomes a small number here, so no text reaches the search. */
import { counterBound, isInteger, type Equality, type Machine, type Value } from '../../languages/machine/spec.js';

export interface Slot {
  /** The values with the codes 0, 1, and so on. */
  literals: Value[];
  codes: Map<Value, number>;
  /** For a field with incr or decr: the integers from `low` up take the codes after the literals'. */
  low: number;
  size: number;
  word: number;
  shift: number;
  /** Before the shift. */
  mask: number;
}

/** Bits to test or to set, in one word. */
export interface Bits {
  word: number;
  mask: number;
  value: number;
}

export class Layout {
  readonly slots: Slot[];
  readonly words: number;

  constructor(machine: Machine) {
    this.slots = domainsOf(machine);
    // The narrowest fields come first: the state set shares one entry among states that differ in their lowest bits.
    let [word, shift] = [0, 0];
    for (const slot of this.slots.toSorted((a, b) => bitsFor(a.size) - bitsFor(b.size))) {
      const bits = bitsFor(slot.size);
      if (shift + bits > 32) [word, shift] = [word + 1, 0];
      Object.assign(slot, { word, shift, mask: 2 ** bits - 1 });
      shift += bits;
    }
    this.words = word + 1;
  }

  slot(field: number): Slot {
    return this.slots[field] as Slot;
  }

  /** Undefined for a value that the field can never hold. */
  code({ field, value }: Equality): number | undefined {
    const { codes, literals, low, size } = this.slot(field);
    const counted = isInteger(value) && value >= low && value - low < size - literals.length;
    return counted ? literals.length + value - low : codes.get(value);
  }

  /** Undefined if the terms can never all hold. */
  bits(terms: Equality[]): Bits[] | undefined {
    const all: Bits[] = [];
    for (const term of terms) {
      const { word, shift, mask } = this.slot(term.field);
      const code = this.code(term);
      if (code === undefined) return undefined;
      all.push({ word, mask: mask << shift, value: code << shift });
    }
    return all;
  }

  codeIn(states: Int32Array, index: number, field: number): number {
    const { word, shift, mask } = this.slot(field);
    return ((states[index * this.words + word] ?? 0) >>> shift) & mask;
  }

  valueIn(states: Int32Array, index: number, field: number): Value {
    const { literals, low } = this.slot(field);
    const code = this.codeIn(states, index, field);
    return code < literals.length ? (literals[code] as Value) : low + code - literals.length;
  }

  decode(states: Int32Array, index: number): Value[] {
    return this.slots.map((_, field) => this.valueIn(states, index, field));
  }
}

function bitsFor(size: number): number {
  return 32 - Math.clz32(size - 1);
}

function domainsOf(machine: Machine): Slot[] {
  const values = machine.initial.map((value) => new Set([value]));
  const amounts = machine.fields.map(() => new Set<number>());
  for (const { assigns, adds } of machine.transitions) {
    for (const { field, value } of assigns) values[field]?.add(value);
    for (const { field, amount } of adds) amounts[field]?.add(Math.sign(amount));
  }
  const bound = counterBound(machine);
  return values.map((set, field) => {
    const signs = amounts[field] ?? new Set();
    const integers = signs.size > 0 ? [...set].filter(isInteger) : [];
    const literals = [...set].filter((value) => signs.size === 0 || !isInteger(value));
    const low = signs.has(-1) ? -bound : integers.reduce((a, b) => Math.min(a, b), bound);
    const high = signs.has(1) ? bound : integers.reduce((a, b) => Math.max(a, b), -bound);
    const size = literals.length + (signs.size > 0 ? high - low + 1 : 0);
    return {
      literals,
      codes: new Map(literals.map((value, code) => [value, code])),
      low,
      size,
      word: 0,
      shift: 0,
      mask: 0,
    };
  });
}
