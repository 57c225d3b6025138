/**
 * Remembers what a union or a difference has made of a set that a state holds. A search sends the same message into
 * the same network again and again, so most results are looked up and not made.
 */
import { mixed } from '../hash.js';
import type { Primitive } from '../ir/primitives.js';
import type { ValueStore } from './store.js';
import { SET, type Compound } from './value.js';

const ENTRIES = 2 ** 15;
/** A small search is over before the table would have paid for itself. */
const CHANGES_WITHOUT_TABLE = 2000;

const SET_CHANGES = ['union', 'difference', 'lazyUnion', 'lazyDifference'] as const satisfies Primitive[];

export type SetOperation = (a: Compound, b: Compound) => Compound;

export function isSetChange(name: Primitive): name is (typeof SET_CHANGES)[number] {
  return SET_CHANGES.some((each) => each === name);
}

export class SetChanges {
  /** Recent changes: the codes of a set, of one member, and of the result. */
  private table: Int32Array | undefined;
  private changes = 0;

  constructor(
    private readonly store: ValueStore,
    private readonly operation: SetOperation,
  ) {}

  of(set: Compound, other: Compound): Compound {
    const { store } = this;
    if (set.code === 0 || set.kind !== SET || other.kind !== SET || other.items.length !== 1)
      return this.operation(set, other);
    if (!this.table && ++this.changes < CHANGES_WITHOUT_TABLE) return this.operation(set, other);
    const table = (this.table ??= new Int32Array(3 * ENTRIES));
    const member = store.codeOf(other.items[0]!);
    const slot = 3 * (mixed(mixed(0, set.code), member) & (ENTRIES - 1));
    if (table[slot] !== set.code || table[slot + 1] !== member) {
      table[slot + 2] = store.codeOf(this.operation(set, other));
      table[slot] = set.code;
      table[slot + 1] = member;
    }
    return store.decode(table[slot + 2]!) as Compound;
  }
}
