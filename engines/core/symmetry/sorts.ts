/**
 * A sort is finer than a type: two values have one sort only if the program lets one stand for, or be compared with,
 * the other. That tells a member from an integer or a string that merely equals it.
 */
import type { Layout } from './layout.js';

/** The names of the parts that are no field, label or index. */
export const KEYS = Symbol('keys');
export const ITEMS = Symbol('items');

export type PartName = string | typeof KEYS | typeof ITEMS;

export class Sort {
  private merged: Sort | undefined;
  /** The symmetric sets whose members have this sort. */
  private ownSets: number[] = [];
  private parts: Map<PartName, Sort> | undefined;

  static ofMembers(set: number): Sort {
    const sort = new Sort();
    sort.ownSets = [set];
    return sort;
  }

  /** Of a set or a list. */
  static holding(items: Sort): Sort {
    return new Sort().with(ITEMS, items);
  }

  get sets(): number[] {
    return this.root.ownSets;
  }

  get items(): Sort {
    return this.part(ITEMS);
  }

  get keys(): Sort {
    return this.part(KEYS);
  }

  /** The one object that stands for all that have been unified. */
  get root(): Sort {
    let root = this.merged;
    if (!root) return this;
    while (root.merged) root = root.merged;
    return (this.merged = root);
  }

  part(name: PartName): Sort {
    const parts = (this.root.parts ??= new Map<PartName, Sort>());
    if (!parts.has(name)) parts.set(name, new Sort());
    return parts.get(name)!;
  }

  with(name: PartName, part: Sort): this {
    this.part(name).unify(part);
    return this;
  }

  unify(...others: Sort[]): this {
    for (const other of others) {
      const [kept, dropped] = [this.root, other.root];
      if (kept === dropped) continue;
      dropped.merged = kept;
      if (dropped.ownSets.length > 0) kept.ownSets = [...new Set([...kept.ownSets, ...dropped.ownSets])].sort();
      for (const [name, part] of dropped.parts ?? []) kept.with(name, part);
    }
    return this;
  }

  layout(): Layout | undefined {
    const layout: Layout = { sets: this.sets, named: [] };
    for (const [name, sort] of this.root.parts ?? []) {
      const part = sort.layout();
      if (part && typeof name === 'string') layout.named.push([name, part]);
      else if (part) layout[name === KEYS ? 'keys' : 'items'] = part;
    }
    return (layout.keys ?? layout.items ?? layout.sets.length + layout.named.length > 0) ? layout : undefined;
  }
}
