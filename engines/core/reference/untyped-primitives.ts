/**
 * What the primitives of a language with no types mean. The search reports an operand of the wrong sort, and then there
 * is no PASS to audit, so these take their operands on trust, but for the three that exist to check one.
 */
import { fail } from '../ir/failure.js';
import type { UntypedPrimitive } from '../ir/primitives.js';
import { PRIMITIVES, product } from './primitives.js';
import {
  contains,
  eachMemberOf,
  equal,
  listOf,
  mappingOf,
  membersOf,
  setOf,
  sizeOf,
  STRINGS,
  textOf,
  type Mapping,
  type Plain,
  type PlainSet,
  type Rule,
  type Sequence,
} from './values.js';

type Fn = Sequence | Mapping;
type Operator = (operand: Plain) => Plain;

const SORTS: Record<string, string> = {
  bigint: 'an integer',
  boolean: 'a Boolean',
  string: 'a string',
  atom: 'a model value',
  set: 'a set',
  rule: 'a set',
};

const same = (value: Plain): Plain => value;
const sortOf = (value: Plain): string => SORTS[typeof value === 'object' ? value.kind : typeof value] ?? 'a function';
const misfit = (value: Plain, wanted: string): never => fail(`${sortOf(value)} stands where ${wanted} is needed`);
const modulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;
const declined = (): never => fail('the interpreter does not evaluate this', undefined, 'too-large');

export const UNTYPED_PRIMITIVES: Record<
  Exclude<UntypedPrimitive, 'depth' | 'memoized'>,
  (...operands: never[]) => Plain
> = {
  suspect: same,
  asInteger: (value: Plain) => (typeof value === 'bigint' ? value : misfit(value, 'an integer')),
  asSequence: (value: Plain) =>
    typeof value === 'object' && value.kind === 'list' ? value : misfit(value, 'a sequence'),
  asSet: (value: Plain) => (sortOf(value) === 'a set' ? value : misfit(value, 'a set')),
  within32Bits: (value: bigint) => (BigInt.asIntN(32, value) === value ? value : fail('an integer overflows')),
  floorQuotient: (a: bigint, b: bigint) => (b === 0n ? fail('division by zero') : (a - modulo(a, b)) / b),
  modulo: (a: bigint, b: bigint) => (b > 0n ? modulo(a, b) : fail('the divisor is not positive')),

  strings: () => STRINGS,
  cardinality: PRIMITIVES.size,
  setWhere: (set: PlainSet, test: Operator) => where(set, (member) => test(member) === true),
  lazyUnion: (a: PlainSet, b: PlainSet) => unionOf([a, b]),
  lazyIntersection: (a: PlainSet, b: PlainSet) =>
    a.kind === 'rule' ? where(b, (member) => contains(a, member)) : where(a, (member) => contains(b, member)),
  lazyDifference: (a: PlainSet, b: PlainSet) => where(a, (member) => !contains(b, member)),
  unionOfEach: (index: PlainSet, setAt: Operator) =>
    unionOf(membersOf(index).map((member) => setAt(member) as PlainSet)),

  mapping: (...parts: Plain[]) => functionOf(pairsIn(parts)),
  asFunction: ({ entries }: Mapping) => functionOf(entries),
  valueAt: (f: Fn, key: Plain) => itemAt(f, placeOf(f, key)) ?? fail('it is outside the domain'),
  domain: domainOf,
  position: (f: Fn, key: Plain) => BigInt(placeOf(f, key)),
  atPosition: (f: Fn, place: bigint) => itemAt(f, Number(place))!,
  withPosition: (f: Fn, place: bigint, value: Plain) =>
    'entries' in f
      ? { kind: 'map', entries: f.entries.with(Number(place), [f.entries[Number(place)]![0], value]) }
      : listOf(f.items.with(Number(place), value)),
  merge: (first: Fn, second: Fn) => functionOf([...entriesOf(second), ...entriesOf(first)]),
  functionsBetween: (domain: PlainSet, range: PlainSet) => functionsWith(membersOf(domain).map((key) => [key, range])),
  functionsWith: (...parts: Plain[]) => functionsWith(pairsIn(parts)),

  sequenceLength: (value: Sequence | string) => BigInt((typeof value === 'string' ? value : value.items).length),
  sequenceConcat: (a: Sequence | string, b: Sequence | string) =>
    typeof a === 'string' ? a + (b as string) : listOf([...a.items, ...(b as Sequence).items]),
  sequenceTail: (value: Sequence | string) =>
    typeof value === 'string' ? value.slice(1) : PRIMITIVES.tail(value as never),
  sortOf,
  atomNamed: (name: string) => ({ kind: 'atom', name }),
  subsequence(value: Sequence | string, first: bigint, last: bigint) {
    const [start, end] = first <= last ? [Number(first) - 1, Number(last)] : [0, 0];
    if (start < 0 || end > (typeof value === 'string' ? value : value.items).length) fail('it is outside the sequence');
    return typeof value === 'string' ? value.slice(start, end) : listOf(value.items.slice(start, end));
  },
  written: (value: Plain) => (typeof value === 'bigint' || typeof value === 'string' ? textOf(value) : declined()),
  failedAssertion: () => fail('an Assert failed', undefined, 'assertion'),

  searchTotal: declined,
};

function pairsIn(parts: Plain[]): [Plain, Plain][] {
  return parts.flatMap((key, at): [Plain, Plain][] => (at % 2 === 0 ? [[key, parts[at + 1]!]] : []));
}

export function entriesOf(f: Fn): [Plain, Plain][] {
  return 'entries' in f ? f.entries : f.items.map((item, at) => [BigInt(at + 1), item]);
}

/** Negative outside the domain. */
function placeOf(f: Fn, key: Plain): number {
  if ('entries' in f) return f.entries.findIndex((entry) => equal(entry[0], key));
  return typeof key === 'bigint' && key >= 1n && key <= f.items.length ? Number(key) - 1 : -1;
}

function itemAt(f: Fn, place: number): Plain | undefined {
  return 'entries' in f ? f.entries[place]?.[1] : f.items[place];
}

/** A function on `1..n` is a list. Of two entries with one key, the later counts. */
export function functionOf(pairs: [Plain, Plain][]): Fn {
  const map = mappingOf('map', pairs);
  return map.entries.every(([key], at) => key === BigInt(at + 1)) ? listOf(map.entries.map(([, value]) => value)) : map;
}

function domainOf(f: Fn): Sequence {
  return setOf(entriesOf(f).map(([key]) => key));
}

function functionsWith(ranges: [Plain, Plain][]): Rule {
  const { entries } = mappingOf('map', ranges);
  const keys = listOf(entries.map(([key]) => key));
  const hasDomain = (f: Plain): f is Fn =>
    typeof f === 'object' &&
    (f.kind === 'list' || f.kind === 'map') &&
    equal(listOf(entriesOf(f).map(([key]) => key)), keys);
  return product(
    entries.map(([, range]) => range as PlainSet),
    (values) => functionOf(entries.map(([key], at) => [key, values[at]!])),
    (f) => (hasDomain(f) ? entriesOf(f).map(([, value]) => value) : undefined),
  );
}

/** The size of these two is found by building them, and only where that is asked for. */
function ruleOf(has: Rule['has'], sources: PlainSet[]): Rule {
  let found: Plain[] | undefined;
  const members = (): Plain[] => (found ??= setOf(sources.flatMap(membersOf).filter(has)).items);
  return {
    kind: 'rule',
    has,
    *members() {
      if (found) return yield* found;
      for (const source of sources) for (const member of eachMemberOf(source)) if (has(member)) yield member;
    },
    get size() {
      return sources.some((set) => sizeOf(set) === undefined) ? undefined : BigInt(members().length);
    },
  };
}

export function where(set: PlainSet, test: Rule['has']): PlainSet {
  return set.kind === 'rule' ? ruleOf((value) => set.has(value) && test(value), [set]) : setOf(set.items.filter(test));
}

function unionOf(sets: PlainSet[]): PlainSet {
  if (sets.every(({ kind }) => kind !== 'rule')) return setOf(sets.flatMap(membersOf));
  return ruleOf((value) => sets.some((set) => contains(set, value)), sets);
}
