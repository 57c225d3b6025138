/** TLC's order of values, in which a language with no types goes through a set. */
import { entriesOf } from './untyped-primitives.js';
import { compare, membersOf, type Plain } from './values.js';

/** `appearances` has the strings and the model values' names, in the order of their first appearance. */
export function untypedOrder(appearances: string[]): (a: Plain, b: Plain) => number {
  const ranks = new Map(appearances.map((text, rank) => [text, rank]));
  const rankOf = (text: Plain): number =>
    ranks.get(typeof text === 'object' && text.kind === 'atom' ? text.name : (text as string)) ?? appearances.length;
  /** Compounds compare as these do: part by part, and the shorter first. */
  const partsOf = (value: Plain): Plain[] => {
    if (typeof value !== 'object' || value.kind === 'variant' || value.kind === 'atom') return [];
    if (value.kind === 'set' || value.kind === 'rule') return membersOf(value).toSorted(order);
    const entries = entriesOf(value).toSorted(([a], [b]) => order(a, b));
    return [...entries.map(([key]) => key), ...entries.map(([, each]) => each)];
  };
  const known = new WeakMap<object, Plain[]>();
  const keptPartsOf = (value: Plain): Plain[] => {
    if (typeof value !== 'object') return [];
    if (!known.has(value)) known.set(value, partsOf(value));
    return known.get(value)!;
  };
  const isAtom = (value: Plain): boolean => typeof value === 'object' && value.kind === 'atom';
  const order = (a: Plain, b: Plain): number => {
    if (isAtom(a) !== isAtom(b)) return isAtom(a) ? -1 : 1;
    if (typeof a === 'bigint' || typeof a === 'boolean') return compare(a, b);
    if (typeof a === 'string' || isAtom(a)) return rankOf(a) - rankOf(b) || compare(a, b);
    const [left, right] = [keptPartsOf(a), keptPartsOf(b)];
    return left.reduce<number>((found, part, at) => found || order(part, right[at]!), left.length - right.length);
  };
  return order;
}
