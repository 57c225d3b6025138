/** What Quint's built-in operators mean in the core's terms. Those that bind a name are in lowering.ts. */
import type { Builder } from '../../../core/ir/builder.js';
import type { Primitive } from '../../../core/ir/primitives.js';
import type { Binder, Expression } from '../../../core/ir/specification.js';

/** These take the same operands as their primitives. */
export const PRIMITIVES = new Map<string, Primitive>(
  Object.entries({
    not: 'not',
    eq: 'equal',
    iff: 'equal',
    ilt: 'less',
    ilte: 'atMost',
    igt: 'greater',
    igte: 'atLeast',
    iadd: 'add',
    isub: 'subtract',
    imul: 'multiply',
    iuminus: 'negate',
    idiv: 'quotient',
    imod: 'remainder',
    ipow: 'power',
    Tup: 'tuple',
    item: 'component',
    Rec: 'record',
    field: 'field',
    with: 'withField',
    fieldNames: 'keys',
    variant: 'variant',
    Set: 'set',
    Int: 'integers',
    Nat: 'naturals',
    to: 'interval',
    powerset: 'powerset',
    tuples: 'product',
    setOfMaps: 'mapsBetween',
    allLists: 'listsOver',
    allListsUpTo: 'listsUpTo',
    contains: 'contains',
    subseteq: 'subset',
    union: 'union',
    intersect: 'intersection',
    exclude: 'difference',
    flatten: 'unionOfAll',
    isFinite: 'isFinite',
    size: 'size',
    getOnlyElement: 'onlyMember',
    chooseSome: 'leastMember',
    fold: 'foldSet',
    Map: 'map',
    setToMap: 'mapOfPairs',
    keys: 'keys',
    get: 'get',
    put: 'put',
    set: 'replace',
    setBy: 'replaceBy',
    List: 'list',
    range: 'range',
    length: 'length',
    indices: 'indices',
    append: 'append',
    concat: 'concat',
    select: 'select',
    foldl: 'foldLeft',
    foldr: 'foldRight',
    nth: 'nth',
    replaceAt: 'replaceNth',
    slice: 'slice',
    head: 'head',
    tail: 'tail',
    assert: 'assert',
  } as const),
);

export const BINDERS = new Map<string, Binder>(
  Object.entries({ exists: 'exists', forall: 'forall', filter: 'filter', map: 'image', mapBy: 'tabulate' } as const),
);

type Form = (write: Builder, ...args: Expression[]) => Expression;

export const FORMS = new Map<string, Form>(
  Object.entries<Form>({
    Bool: (write) => write.primitive('set', write.literal(false), write.literal(true)),
    neq: (write, a, b) => write.not(write.primitive('equal', a, b)),
    in: (write, member, set) => write.primitive('contains', set, member),
    and: (write, ...parts) => write.and(...parts),
    or: (write, ...parts) => write.or(...parts),
    implies: (write, premise, conclusion) => write.implies(premise, conclusion),
    ite: (write, condition, whenTrue, whenFalse) => write.if(condition, whenTrue, whenFalse),
    'q::debug': (_write, _label, value) => value,

    actionAll: (write, ...parts) => write.and(...parts),
    // Quint's evaluator tries the branches in a random order, so it may come to any of them.
    actionAny: ({ site }, ...parts) => ({ kind: 'or', parts, thorough: true, site }),
    assign: (write, target, value) => ({
      kind: 'assign',
      target: write.around('prime', target),
      value,
      // Quint's evaluator makes up a variable that nothing can read, and so loses the value in silence.
      needsVariable: true,
      site: write.site,
    }),
    then: ({ site }, first, second) => ({ kind: 'sequence', first, second, observes: false, site }),
    expect: ({ site }, first, second) => ({ kind: 'sequence', first, second, observes: true, site }),
    fail: (write, action) => write.not(write.enabled(action)),
    enabled: (write, action) => write.enabled(action),

    next: (write, body) => write.around('prime', body),
    always: (write, body) => write.around('always', body),
    eventually: (write, body) => write.around('eventually', body),
    leadsTo: (write, premise, goal) => write.leadsTo(premise, goal),
    orKeep: (write, action, subscript) => write.orStutter(action, subscript),
    mustChange: (write, action, subscript) => write.mustChange(action, subscript),
    weakFair: (write, action, subscript) => write.fair(false, action, subscript),
    strongFair: (write, action, subscript) => write.fair(true, action, subscript),
  }),
);
