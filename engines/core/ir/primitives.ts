/** The operators that take their operands' values. Each evaluator has its own implementation of every one. */

type Total =
  | 'not'
  | 'equal'
  | 'less'
  | 'atMost'
  | 'greater'
  | 'atLeast'
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'negate'
  | 'tuple'
  /** Counts from 1. */
  | 'component'
  /** Takes a name and a value for each field. The names are literals. */
  | 'record'
  | 'field'
  | 'withField'
  | 'variant'
  | 'variantLabel'
  | 'variantValue'
  | 'set'
  | 'integers'
  | 'naturals'
  | 'interval'
  | 'powerset'
  | 'product'
  | 'mapsBetween'
  | 'listsOver'
  | 'listsUpTo'
  | 'contains'
  | 'subset'
  | 'union'
  | 'intersection'
  | 'difference'
  | 'unionOfAll'
  | 'isFinite'
  /** Takes the members in ascending order. */
  | 'foldSet'

  /** Takes pairs. Of two with one key, the later counts. */
  | 'map'
  | 'mapOfPairs'
  | 'keys'
  | 'put'
  | 'list'
  /** From the first integer up to the second, which it leaves out; or down to it. */
  | 'range'
  | 'length'
  | 'indices'
  | 'append'
  | 'concat'
  | 'select'
  | 'foldLeft'
  | 'foldRight';

/** These have no value for some operands. */
const PARTIAL = [
  /** These two round towards zero. */
  'quotient',
  'remainder',
  'power',
  'size',
  'onlyMember',
  'leastMember',
  'get',
  'replace',
  'replaceBy',
  /** These count from 0. */
  'nth',
  'replaceNth',
  'slice',
  'head',
  'tail',
  'assert',
  /** Never has a value. Its operand is the message. */
  'undefined',
] as const;

export type Primitive = Total | (typeof PARTIAL)[number];

export const PARTIAL_PRIMITIVES: ReadonlySet<Primitive> = new Set(PARTIAL);
