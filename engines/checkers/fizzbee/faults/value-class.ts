/** The values that may meet in one place of a spec. Whatever is assigned, passed or returned joins the class of its target. */

/** A `numeral` is a string that may spell another value, such as "7". `blank` is None or the empty string. */
export type ValueKind =
  | 'list'
  | 'tuple'
  | 'set'
  | 'bag'
  | 'dict'
  | 'record'
  | 'string'
  | 'numeral'
  | 'number'
  | 'boolean'
  | 'blank'
  | 'function';

/** What a loop yields, a dict's keys, and what any subscript gives. Other parts go by a literal subscript. */
const [MEMBERS, KEYS, ITEMS] = ['members', 'keys', 'items'];

export class ValueClass {
  private joined: ValueClass | undefined;
  private readonly ownKinds: Set<ValueKind>;
  private readonly parts = new Map<string, ValueClass>();

  constructor(...kinds: ValueKind[]) {
    this.ownKinds = new Set(kinds);
  }

  /** The same object for all the classes that were joined. */
  get representative(): ValueClass {
    return this.joined ? (this.joined = this.joined.representative) : this;
  }

  get kinds(): ValueKind[] {
    return [...this.representative.ownKinds];
  }

  get members(): ValueClass {
    return this.part(MEMBERS);
  }

  get keys(): ValueClass {
    return this.part(KEYS);
  }

  get items(): ValueClass {
    return this.part(ITEMS);
  }

  /** For a literal subscript. A dict that is used as a record keeps its entries apart this way. */
  itemAt(literal: string): ValueClass {
    return this.part(`[${literal.replaceAll("'", '"')}]`);
  }

  mayBe(...kinds: ValueKind[]): boolean {
    return kinds.some((kind) => this.representative.ownKinds.has(kind));
  }

  /** This class, and those of all that its values may hold. */
  withContents(): ValueClass[] {
    const found = new Set([this.representative]);
    for (const { parts } of found) for (const part of parts.values()) found.add(part.representative);
    return [...found];
  }

  join(...others: ValueClass[]): this {
    for (const other of others) {
      const [into, from] = [this.representative, other.representative];
      if (into === from) continue;
      from.joined = into;
      for (const kind of from.ownKinds) into.ownKinds.add(kind);
      for (const [name, part] of from.parts) into.adopt(name, part);
      into.joinAliasedParts();
    }
    return this;
  }

  private part(name: string): ValueClass {
    const whole = this.representative;
    const known = whole.parts.get(name);
    if (known) return known;
    const part = new ValueClass();
    whole.parts.set(name, part);
    whole.joinAliasedParts();
    return part;
  }

  /** Makes no new class, so that joining ends even where a value holds itself. */
  private adopt(name: string, part: ValueClass): void {
    const { parts } = this.representative;
    const known = parts.get(name);
    if (known) known.join(part);
    else parts.set(name, part);
  }

  private joinAliasedParts(): void {
    const { parts } = this.representative;
    const members = parts.get(MEMBERS);
    if (members && this.mayBe('dict')) this.adopt(KEYS, members);
    if (members && this.mayBe('list', 'tuple')) this.adopt(ITEMS, members);
    for (const [name, part] of parts) if (name.startsWith('[')) parts.get(ITEMS)?.join(part);
  }
}

export function tupleOf(items: ValueClass[]): ValueClass {
  const tuple = new ValueClass('tuple');
  items.forEach((item, index) => tuple.itemAt(String(index)).join(item));
  return tuple;
}
