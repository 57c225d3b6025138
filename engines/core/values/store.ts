/**
 * The values of one search. Each has a code, a 32-bit integer that equal values share and no others do, so a state is
 * a row of codes. A value gets its code only when something needs it, and most that an expression makes never do.
 */
import { mixed, rehashed } from '../hash.js';
import { Memory, OutOfMemory } from '../memory.js';
import { PickOrder } from './pick-order.js';
import { Compound, LAZY, SET, SMALL, STRING, Text, type ATOM, type Deferred, type Value } from './value.js';

const FIRST_SLOTS = 2 ** 10;
/** The cache of replacements has a part in which those of one value lie together, and a part for the overflow. */
const NEAR = 2 ** 19;
const SPREAD = 2 ** 18;

/** A small search is over before the cache would have paid for itself, and a sweep makes many. */
const REPLACEMENTS_WITHOUT_CACHE = 20_000;
const NO_REPLACEMENTS = new Int32Array(0);

export const COMPARISONS = 2 ** 15;

/** What a value takes besides its items, in words. */
const WORDS_OF_VALUE = 20;
/** V8 ends the process if an array grows much longer. */
const MOST_VALUES = 100_000_000;
const LARGE_PRIME = 2_147_483_629n;

export class ValueStore {
  /** Roughly how many words its values take. It never lets one go. */
  weight = 0;
  readonly pickOrder: PickOrder;
  /** Some code has stood for one value, and may stand for another. */
  hasLent = false;
  /** Recent comparisons in the language's order: two codes, and the result. */
  readonly comparisons = new Int32Array(3 * COMPARISONS);
  /** By code, less SMALL. */
  private readonly values: Value[] = [false, true];
  private readonly texts = { strings: new Map<string, Text>(), atoms: new Map<string, Text>() };
  /** Open addressing: a hash, and then a code. */
  private slots: Int32Array;
  private entries = 0;
  /** Recent replacements: the codes of a whole and of its new part, that part's place, and the code of the result. */
  private replacements = NO_REPLACEMENTS;
  private replacementsWithoutCache = 0;

  private readonly ranks: Map<string, number>;
  private readonly ranges = new Map<number, Compound[]>();

  /** `appearances` has the spec's strings, and the names of its atoms, in order. */
  constructor(
    private readonly memory = new Memory(),
    readonly isUntyped = false,
    appearances: string[] = [],
  ) {
    this.ranks = new Map(appearances.map((text, rank) => [text, rank]));
    this.slots = memory.allocate(FIRST_SLOTS);
    this.pickOrder = new PickOrder(this, memory);
  }

  /** The code that the next new value will get. */
  get nextCode(): number {
    return SMALL + this.values.length;
  }

  codeOf(value: Value): number {
    if (typeof value === 'number') return value;
    if (typeof value === 'object') return value.code || (value.code = this.intern(value));
    if (typeof value === 'boolean') return value ? SMALL + 1 : SMALL;
    return this.internInteger(value);
  }

  decode(code: number): Value {
    return code < SMALL ? code : this.values[code - SMALL]!;
  }

  /** The one copy of a value that has its code. A set that is known by its rule stays so. */
  canonical(value: Value): Value {
    return typeof value !== 'object' || value.kind === LAZY ? value : this.decode(this.codeOf(value));
  }

  text(content: string, kind: typeof STRING | typeof ATOM = STRING): Text {
    const known = this.texts[kind === STRING ? 'strings' : 'atoms'];
    if (!known.has(content))
      known.set(content, this.unique(new Text(kind, content, this.ranks.get(content) ?? this.ranks.size)));
    return known.get(content)!;
  }

  /** The set `low..high`, for one that is small enough to keep, or is the domain of a list. */
  range(low: number, length: number): Compound {
    const byLength = this.ranges.get(low) ?? [];
    if (!byLength[length]) {
      const items = Array.from({ length }, (_, at) => low + at);
      byLength[length] = this.canonical(new Compound(SET, undefined, items)) as Compound;
      this.ranges.set(low, byLength);
    }
    return byLength[length];
  }

  /** Gives a code to a value that is equal only to itself. */
  unique<T extends Compound>(value: T): T {
    value.code = this.kept(value, value.items.length);
    return value;
  }

  /** A code to lend. It says nothing of equality, so a row that has one can only be read. */
  loanCode(): number {
    return this.kept(false, 0);
  }

  /** Lets that code stand for this value, until it is lent again. */
  lend(code: number, value: Value): number {
    this.hasLent = true;
    this.values[code - SMALL] = value;
    return code;
  }

  equal(a: Value, b: Value): boolean {
    if (a === b) return true;
    if (typeof a !== 'object' || typeof b !== 'object') return false;
    if (a.code !== 0 && b.code !== 0) return a.code === b.code;
    const maySame = a.kind !== b.kind || a.kind === LAZY || a.items.length === b.items.length;
    return maySame && this.codeOf(a) === this.codeOf(b);
  }

  /**
   * The whole with another value at one place. A search makes the same change to the same part of a state again and
   * again, so most are looked up and not made.
   */
  replaced(whole: Compound, place: number, value: Value): Compound {
    if (whole.code === 0) return copyWith(whole, place, value);
    const { replacements } = this;
    if (replacements === NO_REPLACEMENTS) return this.replacedAnew(whole, place, value);
    const code = this.codeOf(value);
    // A whole's first change at each place lies beside its others, where the processor has it at hand.
    let slot = 4 * ((Math.imul(whole.code, whole.items.length) + place) & (NEAR - 1));
    if (replacements[slot] === whole.code && replacements[slot + 1] !== code)
      slot = 4 * (NEAR + (mixed(mixed(mixed(0, whole.code), place), code) & (SPREAD - 1)));
    if (replacements[slot] !== whole.code || replacements[slot + 1] !== code || replacements[slot + 2] !== place) {
      replacements[slot + 3] = this.codeOf(copyWith(whole, place, value));
      replacements[slot] = whole.code;
      replacements[slot + 1] = code;
      replacements[slot + 2] = place;
    }
    return this.decode(replacements[slot + 3]!) as Compound;
  }

  private replacedAnew(whole: Compound, place: number, value: Value): Compound {
    if (++this.replacementsWithoutCache > REPLACEMENTS_WITHOUT_CACHE)
      this.replacements = new Int32Array(4 * (NEAR + SPREAD));
    return this.decode(this.codeOf(copyWith(whole, place, value))) as Compound;
  }

  private kept(value: Value, items: number): number {
    if (this.values.length === MOST_VALUES) throw new OutOfMemory();
    // An item of an array takes two words.
    this.memory.charge(WORDS_OF_VALUE + 2 * items);
    this.weight += WORDS_OF_VALUE + items;
    return SMALL + this.values.push(value) - 1;
  }

  private internInteger(value: bigint): number {
    const hash = mixed(mixed(0, Number(value % LARGE_PRIME)), 0);
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && this.decode(slots[slot + 1]!) === value) return slots[slot + 1]!;
    return this.entered(slot, hash, this.kept(value, 0));
  }

  private entered(slot: number, hash: number, code: number): number {
    const { slots } = this;
    slots[slot] = hash;
    slots[slot + 1] = code;
    if (++this.entries > slots.length / 4) this.slots = rehashed(slots, this.memory.allocate(2 * slots.length));
    return code;
  }

  private intern(value: Compound): number {
    if (value.kind === LAZY) return this.codeOf((value as Deferred).built());
    const { kind, head, items } = value;
    let hash = mixed(kind << 16, head ? this.codeOf(head) : 0);
    for (let index = 0; index < items.length; index++) hash = mixed(hash, this.codeOf(items[index]!));
    hash = mixed(hash, 0);

    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const code = slots[slot + 1]!;
      if (slots[slot] === hash && this.hasSameParts(value, this.decode(code) as Compound)) return code;
    }
    // It will be kept, so it must not keep copies of its parts.
    value.head = head && (this.decode(head.code) as Compound);
    value.items = items.map((item) => this.decode(this.codeOf(item)));
    value.sorted = undefined;
    if (kind === SET && items.length > 0 && this.codeOf(items.at(-1)!) - this.codeOf(items[0]!) === items.length - 1)
      value.lowest = this.codeOf(items[0]!);
    return this.entered(slot, hash, this.unique(value).code);
  }

  private hasSameParts(a: Compound, b: Compound): boolean {
    if (a.kind !== b.kind || a.head?.code !== b.head?.code || a.items.length !== b.items.length) return false;
    for (let index = 0; index < a.items.length; index++) {
      const mine = a.items[index]!;
      const theirs = b.items[index]!;
      if (mine !== theirs && this.codeOf(mine) !== this.codeOf(theirs)) return false;
    }
    return true;
  }
}

/** Array's own `with` is several times slower. */
function copyWith({ kind, head, items }: Compound, place: number, value: Value): Compound {
  const copy = items.slice();
  copy[place] = value;
  return new Compound(kind, head, copy);
}
