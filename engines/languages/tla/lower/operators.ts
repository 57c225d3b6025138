/** The operators that TLA+ itself has, and those of the standard modules that the core has primitives for. */
import type { Builder } from '../../../core/ir/builder.js';
import type { Primitive } from '../../../core/ir/primitives.js';
import type { Expression } from '../../../core/ir/specification.js';
import { REFUSED, refusedIn } from './library/refused.js';
import type { Operator } from './meanings.js';

type Form = (write: Builder, ...args: Expression[]) => Expression;

/** `arities` is needed only where a parameter is an operator. */
function native(form: Form, arities = Array<number>(form.length - 1).fill(0)): Operator {
  return { kind: 'operator', arities, apply: (write, args) => form(write, ...args) };
}

/** A check that the operand's own form already settles is left out. */
function checking(check: Primitive, sure: RegExp): (write: Builder, operand: Expression) => Expression {
  return (write, operand) => {
    const isInteger = operand.kind === 'literal' && typeof operand.value === 'object' && 'integer' in operand.value;
    const form = operand.kind === 'primitive' ? operand.name : isInteger ? 'literal integer' : '';
    return sure.test(form) ? operand : write.primitive(check, operand);
  };
}

const integer = checking('asInteger', /^(literal integer|within32Bits|modulo|cardinality|sequenceLength)$/);
const sequence = checking('asSequence', /^(list|append|select)$/);
export const asSet = checking(
  'asSet',
  /^(set|interval|powerset|domain|lazy\w+|setWhere|unionOf\w+|functions\w+|naturals|integers)$/,
);

const onIntegers = (name: Primitive): Operator =>
  native((write, a, b) => write.primitive(name, integer(write, a), integer(write, b)));
const arithmetic = (name: Primitive): Operator =>
  native((write, a, b) => write.primitive('within32Bits', write.primitive(name, integer(write, a), integer(write, b))));
const onSets = (name: Primitive): Operator =>
  native((write, a, b) => write.primitive(name, asSet(write, a), asSet(write, b)));

export function unsupported({ site }: Builder, construct: string): Expression {
  return { kind: 'unsupported', construct, site };
}

const refused = (construct: string, arity: number): Operator =>
  native((write) => unsupported(write, construct), Array<number>(arity).fill(0));

/** Only a name, primed or not, can turn out to be a variable. */
function mayBeAssigned({ kind }: Expression): boolean {
  return kind === 'prime' || kind === 'variable' || kind === 'name' || kind === 'let';
}

function member(write: Builder, target: Expression, set: Expression): Expression {
  const value = asSet(write, set);
  return mayBeAssigned(target)
    ? { kind: 'assign', target, value, isMember: true, site: write.site }
    : write.primitive('contains', value, target);
}

function equivalence(write: Builder, a: Expression, b: Expression): Expression {
  // Negating both shows that they are Booleans.
  return write.primitive('equal', write.not(a), write.not(b));
}

export const LANGUAGE = new Map<string, Operator>(
  Object.entries({
    '(eq)': native((write, target, value) =>
      mayBeAssigned(target)
        ? { kind: 'assign', target, value, site: write.site }
        : write.primitive('equal', target, value),
    ),
    '(neq)': native((write, a, b) => write.not(write.primitive('equal', a, b))),
    '(lnot)': native((write, a) => write.not(a)),
    '(land)': native((write, a, b) => write.and(a, b)),
    '(lor)': native((write, a, b) => write.or(a, b)),
    '(implies)': native((write, a, b) => write.implies(a, b)),
    '(equiv)': native(equivalence),
    '(iff)': native(equivalence),

    '(in)': native(member),
    '(notin)': native((write, value, set) => write.not(write.primitive('contains', asSet(write, set), value))),
    '(subseteq)': native((write, a, b) =>
      a.kind === 'prime' || a.kind === 'variable'
        ? member(write, a, write.primitive('powerset', asSet(write, b)))
        : write.primitive('subset', asSet(write, a), asSet(write, b)),
    ),
    '(cup)': onSets('lazyUnion'),
    '(cap)': onSets('lazyIntersection'),
    '(setminus)': onSets('lazyDifference'),
    '(powerset)': native((write, set) => write.primitive('powerset', asSet(write, set))),
    '(union)': native((write, sets) => {
      // A member may be too large to build, and so to be put in a set.
      if (sets.kind === 'binder' && sets.binder === 'image')
        return write.primitive('unionOfEach', sets.set, {
          kind: 'lambda',
          params: [sets.symbol],
          body: asSet(write, sets.body),
          site: write.site,
        });
      if (sets.kind !== 'primitive' || sets.name !== 'set') return write.primitive('unionOfAll', asSet(write, sets));
      return sets.args.reduce(
        (all, set) => write.primitive('lazyUnion', all, asSet(write, set)),
        write.primitive('set'),
      );
    }),
    '(domain)': native((write, f) => write.primitive('domain', f)),
    '(boolean_set)': native((write) => write.primitive('set', write.literal(false), write.literal(true))),
    '(string_set)': native((write) => write.primitive('strings')),

    '(prime)': native((write, body) => write.around('prime', body)),
    '(unchanged)': native(({ site }, body) => ({ kind: 'unchanged', body, site, isWritten: true })),
    '(enabled)': native((write, action) => write.enabled(action)),
    '(cdot)': native(({ site }, first, second) => ({ kind: 'composition', first, second, site })),
    '(always)': native((write, body) => write.around('always', body)),
    '(eventually)': native((write, body) => write.around('eventually', body)),
    '(leads_to)': native((write, premise, goal) => write.leadsTo(premise, goal)),
    '(plus_arrow)': refused('the operator -+->', 2),
  }),
);

/** TLC needs this setting for `\cdot`. */
const ALLOWS_COMPOSITION = '-Dtlc2.tool.impl.Tool.cdot';

const fromOne = (write: Builder, depth: Expression): Expression => write.primitive('add', depth, write.integer(1));
const total = (write: Builder, what: string): Expression => write.primitive('searchTotal', write.literal(what));

const OF_FINISHED_SEARCH: [string, Form][] = [
  ['diameter', (write) => fromOne(write, total(write, 'depth'))],
  ['distinct', (write) => total(write, 'states')],
  ['queue', (write) => write.primitive('multiply', total(write, 'states'), write.integer(0))],
];

/** What a spec can ask about the search, as it is written. TLC counts an initial state as level 1. */
const SEARCH_FACTS = new Map<string, Form>([
  ['TLCGet("level")', (write) => fromOne(write, write.primitive('depth'))],
  ['TLCGet("config").mode', (write) => write.literal('bfs')],
  [`TLCGet("${ALLOWS_COMPOSITION}")`, (write) => write.literal('true')],
  ['TLCGet("config").worker', (write) => write.integer(1)],
  ...OF_FINISHED_SEARCH.flatMap(([name, form]) =>
    [`TLCGet("${name}")`, `TLCGet("stats").${name}`].map((text) => [text, form] as const),
  ),
]);

function searchFact(write: Builder, question: string): Expression {
  return SEARCH_FACTS.get(question)?.(write) ?? unsupported(write, question);
}

export function fieldOfRecord(write: Builder, record: Expression, name: string): Expression {
  const isFact = record.kind === 'unsupported' && record.construct.startsWith('TLCGet');
  return isFact
    ? searchFact(write, `${record.construct}.${name}`)
    : write.primitive('valueAt', record, write.literal(name));
}

const COMPUTED: Record<string, Record<string, Operator>> = {
  Naturals: {
    Nat: native((write) => write.primitive('naturals')),
    '(plus)': arithmetic('add'),
    '(minus)': arithmetic('subtract'),
    '(mul)': arithmetic('multiply'),
    '(pow)': arithmetic('power'),
    '(div)': arithmetic('floorQuotient'),
    '(mod)': onIntegers('modulo'),
    '(lt)': onIntegers('less'),
    '(gt)': onIntegers('greater'),
    '(leq)': onIntegers('atMost'),
    '(geq)': onIntegers('atLeast'),
    '(dots_2)': onIntegers('interval'),
  },
  Integers: {
    Int: native((write) => write.primitive('integers')),
    '(negative)': native((write, a) =>
      a.kind === 'literal' && typeof a.value === 'object' && 'integer' in a.value
        ? write.integer(-BigInt(a.value.integer))
        : write.primitive('within32Bits', write.primitive('negate', integer(write, a))),
    ),
  },
  Reals: {
    Real: refused('the real numbers', 0),
    Infinity: refused('the real numbers', 0),
    '(slash)': refused('the division of real numbers', 2),
  },
  Sequences: {
    Seq: native((write, set) => write.primitive('listsOver', asSet(write, set))),
    Len: native((write, s) => write.primitive('sequenceLength', s)),
    '(circ)': native((write, a, b) => write.primitive('sequenceConcat', a, b)),
    Append: native((write, s, last) => write.primitive('append', sequence(write, s), last)),
    Head: native((write, s) => write.primitive('head', sequence(write, s))),
    Tail: native((write, s) => write.primitive('sequenceTail', s)),
    SubSeq: native((write, s, first, last) =>
      write.primitive('subsequence', s, integer(write, first), integer(write, last)),
    ),
    SelectSeq: native((write, s, test) => write.primitive('select', sequence(write, s), test), [0, 1]),
  },
  FiniteSets: {
    IsFiniteSet: native((write, set) => write.primitive('isFinite', asSet(write, set))),
    Cardinality: native((write, set) =>
      write.primitive('within32Bits', write.primitive('cardinality', asSet(write, set))),
    ),
  },
  TLC: {
    '(map_to)': native((write, key, value) =>
      write.primitive('asFunction', write.primitive('map', write.primitive('list', key, value))),
    ),
    '(compose)': native((write, f, g) => write.primitive('merge', f, g)),
    Assert: native((write, condition, message) => write.or(condition, write.primitive('failedAssertion', message))),
    ToString: native((write, value) => write.primitive('written', value)),
    TLCGet: native((write, key) =>
      searchFact(
        write,
        `TLCGet(${key.kind === 'literal' && typeof key.value === 'string' ? JSON.stringify(key.value) : '...'})`,
      ),
    ),
    TLCSet: native(
      (write, key) =>
        key.kind === 'literal' && key.value === ALLOWS_COMPOSITION ? write.literal(true) : unsupported(write, 'TLCSet'),
      [0, 0],
    ),
    JavaTime: refused('JavaTime', 0),
    RandomElement: refused('RandomElement, which picks at random', 1),
    Any: refused('the set Any', 0),
  },
  TLCExt: {
    TLCModelValue: native((write, name) =>
      name.kind === 'literal' && typeof name.value === 'string'
        ? write.literal({ atom: name.value })
        : write.primitive('atomNamed', name),
    ),
  },
  /** What rsm's own modules are written with. A spec cannot import it. */
  Primitives: {
    /** `step(sofar, member)`, for each member in TLC's order. */
    FoldMembers: native(
      (write, set, first, step) => write.primitive('foldSet', asSet(write, set), first, step),
      [0, 0, 2],
    ),
    FoldItems: native(
      (write, s, first, step) => write.primitive('foldLeft', sequence(write, s), first, step),
      [0, 0, 2],
    ),
    Undefined: native((write, message) => write.primitive('undefined', message)),
    SortOf: native((write, value) => write.primitive('sortOf', value)),
    /** Its operand, which must be a sequence. */
    Items: native((write, s) => sequence(write, s)),
  },
};

function refusedOperators(module: string): Record<string, Operator> {
  return Object.fromEntries(
    Object.entries(refusedIn(module)).map(([name, { what, arities }]) => [
      name,
      native((write) => unsupported(write, `${name}, which ${what}`), arities),
    ]),
  );
}

/** By module. The rest of each module is TLA+ text, in library/. */
export const NATIVE: Record<string, Record<string, Operator>> = Object.fromEntries(
  Object.keys({ ...COMPUTED, ...REFUSED }).map((module) => [
    module,
    { ...COMPUTED[module], ...refusedOperators(module) },
  ]),
);
