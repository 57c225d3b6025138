/**
 * ITF has no bag, so users get an array. A checker writes `{ "#bag": [...] }`, which survives the cache, and that is
 * turned into an array that is known to have no order.
 */
import type { ItfValue } from '../evidence.js';

const bags = new WeakSet<ItfValue[]>();

export function itfBag(members: ItfValue[]): ItfValue {
  return { '#bag': members };
}

export function withBagsAsArrays<Value extends ItfValue>(value: Value): Value;
export function withBagsAsArrays(value: ItfValue): ItfValue {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(withBagsAsArrays);
  const members = value['#bag'];
  if (!Array.isArray(members)) {
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withBagsAsArrays(field)]));
  }
  const bag = members.map(withBagsAsArrays);
  bags.add(bag);
  return bag;
}

export function isBag(array: ItfValue[]): boolean {
  return bags.has(array);
}
