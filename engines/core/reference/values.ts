/** The reference interpreter's values. They are plain trees, compared part by part, with no table behind them. */
import { fail } from '../ir/failure.js';

/** The members of a set, and the entries of a record or a map, are in ascending order. */
export type Plain =
  | boolean
  | bigint
  | string
  | { kind: 'list' | 'tuple' | 'set'; items: Plain[] }
  | { kind: 'record' | 'map'; entries: [key: Plain, value: Plain][] }
  | { kind: 'variant'; label: string; value: Plain }
  | { kind: 'atom'; name: string }
  | Rule;

/** A set that is known by its rule. An endless one that a state may hold has a name. */
export interface Rule {
  kind: 'rule';
  has: (value: Plain) => boolean;
  /** Undefined if it has no end. */
  size: bigint | undefined;
  /** They are made as they are asked for. An endless set may give only some of them, or none. */
  members: () => Iterable<Plain>;
  name?: string;
  built?: Plain[];
}

export type Sequence = Extract<Plain, { items: Plain[] }>;
export type Mapping = Extract<Plain, { entries: unknown }>;
export type PlainSet = Sequence | Rule;

const LARGEST_BUILT = 2n ** 14n;

/** Compounds compare part by part, and a beginning comes before the whole. */
export function compare(a: Plain, b: Plain): number {
  if (a === b) return 0;
  const sort = sortOf(a);
  const other = sortOf(b);
  if (sort !== other) return sort < other ? -1 : 1;
  if (typeof a !== 'object' || typeof b !== 'object') return a < b ? -1 : 1;
  if (a.kind === 'atom') return compare(a.name, (b as typeof a).name);
  if (a.kind === 'map' || a.kind === 'record') return compareEntries(a.entries, (b as Mapping).entries);
  const left = partsOf(a);
  const right = partsOf(b);
  for (let index = 0; index < left.length && index < right.length; index++) {
    const order = compare(left[index]!, right[index]!);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function compareEntries(left: Mapping['entries'], right: Mapping['entries']): number {
  for (let index = 0; index < left.length && index < right.length; index++) {
    const order = compare(left[index]![0], right[index]![0]) || compare(left[index]![1], right[index]![1]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function sortOf(value: Plain): string {
  return typeof value !== 'object' ? typeof value : value.kind === 'rule' ? 'set' : value.kind;
}

function partsOf(value: Extract<Plain, object>): Plain[] {
  if (value.kind === 'atom') return [value.name];
  if (value.kind === 'variant') return [value.label, value.value];
  if (!('entries' in value)) return membersOf(value);
  const parts = [];
  for (const [key, each] of value.entries) parts.push(key, each);
  return parts;
}

/** The same text for equal values, and for no others. */
export function textOf(value: Plain): string {
  if (typeof value !== 'object') return typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (value.kind === 'rule' && value.name) return value.name;
  let text = '';
  for (const part of partsOf(value)) text += text === '' ? textOf(part) : `,${textOf(part)}`;
  return `${sortOf(value)}(${text})`;
}

export function equal(a: Plain, b: Plain): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  return (a.kind === 'rule' && a.name) || (b.kind === 'rule' && b.name) ? a === b : compare(a, b) === 0;
}

export function setOf(members: Iterable<Plain>): Sequence {
  const sorted = [...members].sort(compare);
  return { kind: 'set', items: sorted.filter((member, at) => at === 0 || compare(sorted[at - 1]!, member) !== 0) };
}

export function listOf(items: Plain[]): Sequence {
  return { kind: 'list', items };
}

/** Of two entries with one key, the later counts. */
export function mappingOf(kind: Mapping['kind'], entries: [Plain, Plain][]): Mapping {
  const sorted = entries.toSorted(([a], [b]) => compare(a, b));
  return {
    kind,
    entries: sorted.filter(([key], at) => at + 1 === sorted.length || compare(key, sorted[at + 1]![0]) !== 0),
  };
}

export function sizeOf(set: PlainSet): bigint | undefined {
  return set.kind === 'rule' ? set.size : BigInt(set.items.length);
}

export function membersOf(set: PlainSet): Plain[] {
  if (set.kind !== 'rule') return set.items;
  if (set.built) return set.built;
  const { size } = set;
  if (size === undefined || size > LARGEST_BUILT) fail('a set is too large to build', undefined, 'too-large');
  return (set.built = size === 0n ? [] : setOf(set.members()).items);
}

/** Without building the set, so in no promised order, and perhaps with repeats. */
export function eachMemberOf(set: PlainSet): Iterable<Plain> {
  return set.kind === 'rule' ? (set.built ?? set.members()) : set.items;
}

export function contains(set: PlainSet, value: Plain): boolean {
  return set.kind === 'rule' ? set.has(value) : set.items.some((member) => compare(member, value) === 0);
}

export const INTEGERS = endless(
  (value) => typeof value === 'bigint',
  'Int',
  function* () {
    for (let member = 0n; ; member = member > 0n ? -member : 1n - member) yield member;
  },
);
export const NATURALS = endless(
  (value) => typeof value === 'bigint' && value >= 0n,
  'Nat',
  function* () {
    for (let member = 0n; ; member++) yield member;
  },
);
export const STRINGS = endless((value) => typeof value === 'string', 'STRING');

export function endless(has: Rule['has'], name?: string, members: Rule['members'] = () => []): Rule {
  return { kind: 'rule', has, size: undefined, members, name };
}
