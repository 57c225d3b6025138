/** The order of values in a language with types. It depends on the values alone, and not on which of them a search met first. */
import { Deferred, MAP, RECORD, SET, Text, type Compound, type Value } from './value.js';

/** Compounds compare part by part, and a beginning comes before the whole. */
export function compare(a: Value, b: Value): number {
  if (typeof a !== 'object' || typeof b !== 'object') return a < b ? -1 : a > b ? 1 : 0;
  if (a === b) return 0;
  if (a instanceof Text && b instanceof Text) return a.text < b.text ? -1 : a.text > b.text ? 1 : 0;
  const [left, right] = [partsOf(a), partsOf(b)];
  for (let index = 0; index < left.length && index < right.length; index++) {
    const order = compare(left[index]!, right[index]!);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function partsOf(value: Compound): Value[] {
  const whole = value instanceof Deferred ? value.built() : value;
  const { kind, head, items } = whole;
  if (kind === RECORD || kind === MAP) return entriesOf(whole).flat();
  return kind === SET ? items.toSorted(compare) : head ? [head, ...items] : items;
}

/** Of a record or a map, in the order of their keys. */
function entriesOf({ head, items }: Compound): [Value, Value][] {
  return head!.items.map((key, index): [Value, Value] => [key, items[index]!]).sort(([a], [b]) => compare(a, b));
}
