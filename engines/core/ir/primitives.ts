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

/** For a language with no types. Its functions on `1..n` are lists, and all others, records too, are maps. */
type TotalUntyped =
  | 'strings'
  /** As `record`, but it makes a map. */
  | 'mapping'
  /** Puts a map in the form that its domain calls for. */
  | 'asFunction'
  /** These two take a place that `position` gave. */
  | 'atPosition'
  | 'withPosition'
  /** Takes a key and a set for each value. */
  | 'functionsWith'
  /** The same operator of one parameter, which works out each result once. */
  | 'memoized'
  /** Gives its first operand. A step that comes to it is probably a slip, and the second operand says why. */
  | 'suspect'
  /** How many steps the search took to get to this state. */
  | 'depth'
  /** Of the finished search. Its operand is "states" or "depth". */
  | 'searchTotal';

const PARTIAL_UNTYPED = [
  /** These four give their operand, if it is what they say. */
  'asInteger',
  'asSequence',
  'asSet',
  'within32Bits',
  /** These two round down. */
  'floorQuotient',
  'modulo',
  'cardinality',
  /** These five build no set that is too large, and test membership by its rule. */
  'setWhere',
  'lazyUnion',
  'lazyIntersection',
  'lazyDifference',
  'unionOfEach',
  'valueAt',
  'domain',
  /** Where a function keeps its value for a key. It is negative outside the domain. */
  'position',
  'merge',
  'functionsBetween',
  /** What kind of value it is, in the words of `Sort`. */
  'sortOf',
  'atomNamed',
  /** These four take strings too, and count from 1. */
  'sequenceTail',
  'sequenceLength',
  'sequenceConcat',
  'subsequence',
  /** A value as a string. */
  'written',
  /** Never has a value. Its operand is the message. */
  'failedAssertion',
] as const;

export type CommonPrimitive = Total | (typeof PARTIAL)[number];
export type UntypedPrimitive = TotalUntyped | (typeof PARTIAL_UNTYPED)[number];
export type Primitive = CommonPrimitive | UntypedPrimitive;

export const PARTIAL_PRIMITIVES: ReadonlySet<Primitive> = new Set([...PARTIAL, ...PARTIAL_UNTYPED]);
