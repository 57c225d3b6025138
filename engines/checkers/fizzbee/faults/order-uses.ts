/** Follows the order of a dict, a set or a bag into the lists made from it, and on to where it decides something. */
import type { ValueClass } from './value-class.js';

export class OrderUses {
  private readonly byOrder: ValueClass[] = [];
  private readonly byPosition: ValueClass[] = [];
  private readonly derivations: { result: ValueClass; source: ValueClass }[] = [];

  /** As `pop()` does, whatever the collection. */
  useOrder(...collections: ValueClass[]): void {
    this.byOrder.push(...collections);
  }

  /** As a subscript or `==` does, which depends on the order of a sequence, but not on that of a dict or a set. */
  usePosition(...values: ValueClass[]): void {
    this.byPosition.push(...values);
  }

  /** Notes that `result` takes its order from the sources, and returns it. */
  derive(result: ValueClass, ...sources: ValueClass[]): ValueClass {
    for (const source of sources) this.derivations.push({ result, source });
    return result;
  }

  /** The representatives of the classes whose order is used. Ask once the whole spec has been followed. */
  used(): Set<ValueClass> {
    const sequences = this.byPosition
      .flatMap((each) => (each.mayBe('list', 'tuple', 'string') ? each : []))
      .flatMap((each) => this.sourcesOf(each.representative));
    const used = new Set([...this.byOrder.map((each) => each.representative), ...sequences]);
    for (const each of used) for (const source of this.sourcesOf(each)) used.add(source);
    return used;
  }

  private sourcesOf(representative: ValueClass): ValueClass[] {
    return this.derivations
      .filter(({ result }) => result.representative === representative)
      .map(({ source }) => source.representative);
  }
}
