/**
 * The order in which a pick goes through a set, in a language with types. That of codes costs nothing, and is the
 * author's own for the values that a search meets first. Later codes depend on which thread met a value when, so
 * those values are put in an order that depends on their content alone.
 */
import { mixed } from '../hash.js';
import { IntList, type Memory } from '../memory.js';
import { compare } from './order.js';
import { MAP, RECORD, SET, SMALL, Text, type Value } from './value.js';

/** What it needs of the store of values. */
interface Codes {
  readonly nextCode: number;
  codeOf(value: Value): number;
  decode(code: number): Value;
}

export class PickOrder {
  /** The first code that says nothing of a value's place. */
  firstLate = 2 ** 31 - 1;
  /** By code, less SMALL. */
  private readonly hashes: IntList;

  constructor(
    private readonly store: Codes,
    memory: Memory,
  ) {
    this.hashes = new IntList(memory);
  }

  /** The values that get their codes from now on are late. */
  settle(): void {
    this.firstLate = Math.min(this.firstLate, this.store.nextCode);
  }

  /** `members` are in the order of their codes. */
  arranged(members: Value[]): Value[] {
    const { length } = members;
    return length < 2 || !this.isLate(members[length - 2]!) ? members : members.toSorted(this.compare);
  }

  /** The same for equal values, in whichever store. */
  hashOf(code: number): number {
    if (code < SMALL) return code;
    const { hashes, store } = this;
    // A value's parts have lower codes than it has.
    while (hashes.length <= code - SMALL) hashes.push(this.hashOfContent(store.decode(SMALL + hashes.length)));
    return hashes.at(code - SMALL);
  }

  private readonly compare = (a: Value, b: Value): number => {
    const { store, firstLate } = this;
    const left = store.codeOf(a);
    const right = store.codeOf(b);
    if (left < firstLate || right < firstLate) return left - right;
    return this.hashOf(left) - this.hashOf(right) || compare(a, b);
  };

  private isLate(value: Value): boolean {
    return this.store.codeOf(value) >= this.firstLate;
  }

  private hashOfContent(value: Value): number {
    if (typeof value !== 'object') return mixed(1, Number(BigInt.asIntN(32, BigInt(value))));
    let hash = value.kind;
    if (value instanceof Text) {
      for (let at = 0; at < value.text.length; at++) hash = mixed(hash, value.text.charCodeAt(at));
      return hash;
    }
    const { kind, head, items } = value;
    const hashOf = (part: Value): number => this.hashOf(this.store.codeOf(part));
    if (head) hash = mixed(hash, hashOf(head));
    const isKeyed = kind === MAP || kind === RECORD;
    // The items of a set or a map lie in the order of codes, so they are summed.
    for (let at = 0; at < items.length; at++) {
      const place = isKeyed ? hashOf(head!.items[at]!) : kind === SET ? 0 : at;
      hash = (hash + mixed(mixed(mixed(kind, place), hashOf(items[at]!)), 0)) | 0;
    }
    return hash;
  }
}
