/** TLC's order of values, in which a language with no types goes through a set. */
import { entriesOf } from './untyped-primitives.js';
import { compare, membersOf, type Plain } from './values.js';

/** `appearances` has the strings and the model values' names, in the order of their first appearance. */
export function untypedOrder(appearances: string[]): (a: Plain, b: Plain) => number {
  const ranks = new Map(appearances.map((text, rank) => [text, rank]));
  /** Values compare as these do: part by part, and the shorter first. */
  const partsOf = (value: Plain): (number | string | Plain)[] => {
    if (typeof value === 'string') return [ranks.get(value) ?? appearances.length, value];
    if (typeof value !== 'object' || value.kind === 'variant') return [];
    if (value.kind === 'atom') return partsOf(value.name);
    if (value.kind === 'set' || value.kind === 'rule') return membersOf(value).toSorted(order);
    const entries = entriesOf(value).toSorted(([a], [b]) => order(a, b));
    return [...entries.map(([key]) => key), ...entries.map(([, each]) => each)];
  };
  const isAtom = (value: Plain): boolean => typeof value === 'object' && value.kind === 'atom';
  const order = (a: Plain, b: Plain): number => {
    if (isAtom(a) !== isAtom(b)) return isAtom(a) ? -1 : 1;
    if (typeof a === 'bigint' || typeof a === 'boolean') return compare(a, b);
    const [left, right] = [partsOf(a), partsOf(b)];
    if (typeof a === 'string' || isAtom(a)) return Number(left[0]) - Number(right[0]) || compare(a, b);
    return left.reduce<number>(
      (found, part, at) => found || order(part as Plain, right[at] as Plain),
      left.length - right.length,
    );
  };
  return order;
}
