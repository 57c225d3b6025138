/** What each primitive of a language with types does with the sorts of its operands. */
import type { CommonPrimitive } from '../ir/primitives.js';
import { ITEMS, KEYS, Sort } from './sorts.js';

/** A use that treats members alike only if the sort turns out to hold none. */
export type Misuse = 'order' | 'arithmetic' | 'index' | 'computed' | 'choice' | 'pairs';

export interface Use {
  /** The literal operand at this place, such as a field's name. */
  nameAt: (place: number) => string;
  /** The sort of what the operator at this place gives. */
  apply: (place: number, ...args: Sort[]) => Sort;
  /** Gives the sort back. */
  suspect: (misuse: Misuse, sort: Sort) => Sort;
}

type Signature = (use: Use, a: Sort, b: Sort, c: Sort, all: Sort[]) => Sort;

/** These depend on more than sorts, so inference.ts has them. */
export type Special = 'variant' | 'variantLabel' | 'variantValue' | 'foldSet' | 'mapOfPairs';

const plain = (): Sort => new Sort();
const computed = ({ suspect }: Use): Sort => suspect('computed', new Sort());
const computedItems = (use: Use): Sort => Sort.holding(computed(use));
const same: Signature = (_use, a, b) => a.unify(b);
const first: Signature = (_use, a) => a;
const compared: Signature = (_use, a, b) => (a.unify(b), plain());
const collection: Signature = (_use, _a, _b, _c, all) => Sort.holding(new Sort().unify(...all));
const lists: Signature = (_use, set) => Sort.holding(Sort.holding(set.items));
const entered: Signature = (_use, map, key, value) => map.with(KEYS, key).with(ITEMS, value);

function onIntegers(misuse: Misuse, result: (use: Use) => Sort): Signature {
  return (use, _a, _b, _c, all) => {
    for (const operand of all) use.suspect(misuse, operand);
    return result(use);
  };
}

const ordered = onIntegers('order', plain);
const arithmetic = onIntegers('arithmetic', computed);

export function tupleOf(parts: Sort[]): Sort {
  return parts.reduce((tuple, part, at) => tuple.with(String(at + 1), part), new Sort());
}

export function mapOf(pair: Sort): Sort {
  return new Sort().with(KEYS, pair.part('1')).with(ITEMS, pair.part('2'));
}

export const SIGNATURES: Record<Exclude<CommonPrimitive, Special>, Signature> = {
  not: plain,
  assert: plain,
  undefined: plain,
  equal: compared,
  less: ordered,
  atMost: ordered,
  greater: ordered,
  atLeast: ordered,
  add: arithmetic,
  subtract: arithmetic,
  multiply: arithmetic,
  negate: arithmetic,
  quotient: arithmetic,
  remainder: arithmetic,
  power: arithmetic,

  tuple: (_use, _a, _b, _c, all) => tupleOf(all),
  component: ({ nameAt }, tuple) => tuple.part(nameAt(1)),
  // The names of a record's fields are its keys.
  record: ({ nameAt }, _a, _b, _c, all) =>
    all.reduce((record, part, at) => record.with(at % 2 === 0 ? KEYS : nameAt(at - 1), part), new Sort()),
  field: ({ nameAt }, record) => record.part(nameAt(1)),
  withField: ({ nameAt }, record, _name, value) => record.with(nameAt(1), value),

  set: collection,
  integers: plain,
  naturals: computedItems,
  interval: onIntegers('arithmetic', computedItems),
  powerset: (_use, set) => Sort.holding(set),
  product: (_use, _a, _b, _c, all) => Sort.holding(tupleOf(all.map(({ items }) => items))),
  mapsBetween: (_use, keys, values) => Sort.holding(mapOf(tupleOf([keys.items, values.items]))),
  listsOver: lists,
  listsUpTo: (use, ...operands) => (use.suspect('arithmetic', operands[1]), lists(use, ...operands)),
  contains: (_use, set, member) => (set.with(ITEMS, member), plain()),
  subset: compared,
  union: same,
  intersection: same,
  difference: same,
  unionOfAll: (_use, sets) => sets.items,
  isFinite: plain,
  size: computed,
  onlyMember: (_use, set) => set.items,
  leastMember: ({ suspect }, set) => suspect('choice', set.items),

  map: (_use, _a, _b, _c, all) => mapOf(new Sort().unify(...all)),
  keys: (_use, map) => Sort.holding(map.keys),
  get: (_use, map, key) => map.with(KEYS, key).items,
  put: entered,
  replace: entered,
  replaceBy: ({ apply }, map, key) => map.with(KEYS, key).with(ITEMS, apply(2, map.items)),

  list: collection,
  range: onIntegers('arithmetic', computedItems),
  length: computed,
  indices: computedItems,
  append: (_use, list, item) => list.with(ITEMS, item),
  concat: same,
  select: ({ apply }, list) => (apply(1, list.items), list),
  foldLeft: ({ apply }, list, start) => start.unify(apply(2, start, list.items)),
  foldRight: ({ apply }, list, start) => start.unify(apply(2, list.items, start)),
  nth: ({ suspect }, list, index) => (suspect('index', index), list.items),
  replaceNth: ({ suspect }, list, index, item) => (suspect('index', index), list.with(ITEMS, item)),
  slice: ({ suspect }, list, start, end) => (suspect('index', start), suspect('index', end), list),
  head: (_use, list) => list.items,
  tail: first,
};
