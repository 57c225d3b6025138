/** What each primitive means, said as plainly as it can be. */
import { fail } from '../ir/failure.js';
import type { CommonPrimitive } from '../ir/primitives.js';
import {
  contains,
  eachMemberOf,
  endless,
  equal,
  INTEGERS,
  listOf,
  mappingOf,
  membersOf,
  NATURALS,
  setOf,
  sizeOf,
  type Mapping,
  type Plain,
  type PlainSet,
  type Rule,
  type Sequence,
} from './values.js';

type Operator = (...operands: Plain[]) => Plain;
type Variant = Extract<Plain, { kind: 'variant' }>;

const LARGEST_EXPONENT = 2n ** 20n;

export const PRIMITIVES: Record<Exclude<CommonPrimitive, 'foldSet'>, (...operands: never[]) => Plain> = {
  not: (a: boolean) => !a,
  equal,
  less: (a: bigint, b: bigint) => a < b,
  atMost: (a: bigint, b: bigint) => a <= b,
  greater: (a: bigint, b: bigint) => a > b,
  atLeast: (a: bigint, b: bigint) => a >= b,
  add: (a: bigint, b: bigint) => a + b,
  subtract: (a: bigint, b: bigint) => a - b,
  multiply: (a: bigint, b: bigint) => a * b,
  negate: (a: bigint) => -a,
  quotient: (a: bigint, b: bigint) => (b === 0n ? fail('division by zero') : a / b),
  remainder: (a: bigint, b: bigint) => (b === 0n ? fail('division by zero') : a % b),
  power: (a: bigint, b: bigint) => (b < 0n || (a === 0n && b === 0n) ? fail('the power is undefined') : power(a, b)),

  tuple: (...items: Plain[]) => ({ kind: 'tuple', items }),
  component: ({ items }: Sequence, place: bigint) => items[Number(place) - 1]!,
  record: (...parts: Plain[]) =>
    mappingOf(
      'record',
      parts.flatMap((name, at): [Plain, Plain][] => (at % 2 === 0 ? [[name, parts[at + 1]!]] : [])),
    ),
  field: get,
  withField: replace,
  variant: (label: string, value: Plain) => ({ kind: 'variant', label, value }),
  variantLabel: ({ label }: Variant) => label,
  variantValue: ({ value }: Variant) => value,

  set: (...members: Plain[]) => setOf(members),
  integers: () => INTEGERS,
  naturals: () => NATURALS,
  interval,
  powerset(base: PlainSet) {
    const size = sizeOf(base);
    return {
      kind: 'rule',
      has: (set) => typeof set === 'object' && (set.kind === 'set' || set.kind === 'rule') && isSubset(set, base),
      get size() {
        return size === undefined ? undefined : power(2n, size);
      },
      *members() {
        const subsets: Plain[][] = [[]];
        yield setOf([]);
        for (const member of eachMemberOf(base)) {
          for (const smaller of subsets.slice()) {
            subsets.push([...smaller, member]);
            yield setOf([...smaller, member]);
          }
        }
      },
    };
  },
  product: (...factors: PlainSet[]) =>
    product(
      factors,
      (items) => ({ kind: 'tuple', items }),
      (tuple) => (tuple as Sequence).items,
    ),
  mapsBetween(domain: PlainSet, range: PlainSet) {
    const keys = membersOf(domain);
    return product(
      keys.map(() => range),
      (values) => ({ kind: 'map', entries: keys.map((key, at) => [key, values[at]!]) }),
      (map) => (equal(keysOf(map as Mapping), domain) ? (map as Mapping).entries.map(([, value]) => value) : undefined),
    );
  },
  listsOver: (base: PlainSet) =>
    sizeOf(base) === 0n
      ? setOf([listOf([])])
      : endless(
          (list) =>
            typeof list === 'object' && list.kind === 'list' && list.items.every((item) => contains(base, item)),
        ),
  listsUpTo(base: PlainSet, longest: bigint) {
    const ofLength = (length: Plain): Plain[] =>
      membersOf(product(Array<PlainSet>(Number(length)).fill(base), listOf, () => undefined));
    return setOf([listOf([]), ...membersOf(interval(1n, longest)).flatMap(ofLength)]);
  },
  contains,
  subset: isSubset,
  union: (a: PlainSet, b: PlainSet) => setOf([...membersOf(a), ...membersOf(b)]),
  intersection: (a: PlainSet, b: PlainSet) =>
    setOf(
      a.kind === 'rule' && sizeOf(b) !== undefined
        ? membersOf(b).filter(a.has)
        : membersOf(a).filter((each) => contains(b, each)),
    ),
  difference: (a: PlainSet, b: PlainSet) => setOf(membersOf(a).filter((member) => !contains(b, member))),
  unionOfAll: (sets: PlainSet) => setOf(membersOf(sets).flatMap((set) => membersOf(set as PlainSet))),
  isFinite: (set: PlainSet) => sizeOf(set) !== undefined,
  size: (set: PlainSet) => sizeOf(set) ?? fail('an endless set has no size'),
  onlyMember: (set: PlainSet) => (sizeOf(set) === 1n ? membersOf(set)[0]! : fail('the set has no only member')),
  leastMember: (set: PlainSet) => membersOf(set)[0] ?? fail('the set is empty'),

  map: (...pairs: Sequence[]) => ofPairs(pairs),
  mapOfPairs: (pairs: PlainSet) => ofPairs(membersOf(pairs) as Sequence[]),
  keys: keysOf,
  get,
  put,
  replace,
  replaceBy: (map: Mapping, key: Plain, change: Operator) => put(map, key, change(get(map, key))),

  list: (...items: Plain[]) => listOf(items),
  range: (start: bigint, end: bigint) =>
    listOf(start <= end ? membersOf(interval(start, end - 1n)) : membersOf(interval(end + 1n, start)).toReversed()),
  length: ({ items }: Sequence) => BigInt(items.length),
  indices: ({ items }: Sequence) => interval(0n, BigInt(items.length - 1)),
  append: ({ items }: Sequence, last: Plain) => listOf([...items, last]),
  concat: (a: Sequence, b: Sequence) => listOf([...a.items, ...b.items]),
  select: ({ items }: Sequence, test: Operator) => listOf(items.filter((item) => test(item))),
  foldLeft: ({ items }: Sequence, first: Plain, step: Operator) => items.reduce((sum, item) => step(sum, item), first),
  foldRight: ({ items }: Sequence, last: Plain, step: Operator) =>
    items.reduceRight((sum, each) => step(each, sum), last),
  nth,
  replaceNth: (list: Sequence, index: bigint, item: Plain) => (
    nth(list, index),
    listOf(list.items.with(Number(index), item))
  ),
  slice: ({ items }: Sequence, start: bigint, end: bigint) =>
    0n <= start && start <= end && end <= items.length
      ? listOf(items.slice(Number(start), Number(end)))
      : fail('the slice is outside the list'),
  head: (list: Sequence) => nth(list, 0n),
  tail: (list: Sequence) => (nth(list, 0n), listOf(list.items.slice(1))),

  assert: (holds: boolean) => holds || fail('an assert failed', undefined, 'assertion'),
  undefined: (message: string) => fail(message),
};

function power(base: bigint, exponent: bigint): bigint {
  return exponent > LARGEST_EXPONENT ? fail('a power is too large', undefined, 'too-large') : base ** exponent;
}

function interval(low: bigint, high: bigint): Rule {
  return {
    kind: 'rule',
    has: (value) => typeof value === 'bigint' && low <= value && value <= high,
    size: high < low ? 0n : high - low + 1n,
    *members() {
      for (let member = low; member <= high; member++) yield member;
    },
  };
}

/** The values that `join` makes of one member from each factor. `split` takes one apart, if it has the right shape. */
export function product(
  factors: PlainSet[],
  join: (parts: Plain[]) => Plain,
  split: (value: Plain) => Plain[] | undefined,
): Rule {
  function* completions(parts: Plain[]): Generator<Plain, void> {
    const factor = factors[parts.length];
    if (!factor) yield join(parts);
    else for (const member of eachMemberOf(factor)) yield* completions([...parts, member]);
  }
  return {
    kind: 'rule',
    has: (value) => split(value)?.every((part, at) => contains(factors[at]!, part)) ?? false,
    // The size of a factor may be found only by building it.
    get size() {
      const sizes = factors.map(sizeOf);
      if (sizes.includes(0n)) return 0n;
      return sizes.includes(undefined) ? undefined : (sizes as bigint[]).reduce((a, b) => a * b, 1n);
    },
    members: () => completions([]),
  };
}

function isSubset(a: PlainSet, b: PlainSet): boolean {
  return a === b || membersOf(a).every((member) => contains(b, member));
}

function ofPairs(pairs: Sequence[]): Mapping {
  return mappingOf(
    'map',
    pairs.map(({ items }) => items as [Plain, Plain]),
  );
}

function keysOf({ entries }: Mapping): Sequence {
  return setOf(entries.map(([key]) => key));
}

function get({ entries }: Mapping, key: Plain): Plain {
  return entries.find(([each]) => equal(each, key))?.[1] ?? fail('the map has no such key');
}

function put({ kind, entries }: Mapping, key: Plain, value: Plain): Mapping {
  return mappingOf(kind, [...entries, [key, value]]);
}

function replace(map: Mapping, key: Plain, value: Plain): Mapping {
  get(map, key);
  return put(map, key, value);
}

function nth({ items }: Sequence, index: bigint): Plain {
  return items[Number(index)] ?? fail('the index is outside the list');
}
