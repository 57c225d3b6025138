/** Random expressions, on the emitter, on the reference interpreter and on Quint's own evaluator. */
import { expect, test } from 'vitest';
import { plainOf } from '../../../engines/core/audit/decode.js';
import { CompiledSystem } from '../../../engines/core/emit/compiled-system.js';
import { ReferenceAuditor } from '../../../engines/core/audit/auditor.js';
import { asFailure } from '../../../engines/core/ir/failure.js';
import { normalise } from '../../../engines/core/ir/normalise.js';
import { textOf } from '../../../engines/core/reference/values.js';
import { fromLiteral } from '../../../engines/languages/quint/audit/conversion.js';
import { Instance } from '../../../engines/languages/quint/instances.js';
import { Lowering } from '../../../engines/languages/quint/lower/lowering.js';
import { BINDERS, FORMS, PRIMITIVES } from '../../../engines/languages/quint/lower/operators.js';
import { seededRandom } from '../../support/random.js';
import { parsed } from '../languages/quint/parsed.js';

/** For each type, its leaves and then its forms. `<type>` is a hole, and `@` makes a lambda's names its own. */
const GRAMMAR = {
  small: [['0', '1', '2', '3', '(-1)'], []],
  int: [
    ['0', '1', '2', '3', '(-7)', '1073741823', '(-1073741824)', '9007199254740993'],
    `(<int> + <int>); (<int> - <int>); (<int> * <int>); (<int> / <int>); (<int> % <int>); (<int> ^ <small>); (-<int>)
    <set>.size(); <sets>.size(); <maps>.size(); <pairs>.size(); <lists>.size(); <list>.length(); <list>.head(); <list>[<small>]
    <map>.get(<small>); <record>.a; <pair>._2; <set>.getOnlyElement(); (if (<bool>) <int> else <int>); twice(n@ => n@ * <int>, <int>)
    <set>.fold(<int>, (s@, n@) => s@ + n@); <list>.foldl(<int>, (s@, n@) => s@ * 2 - n@); <list>.foldr(<int>, (n@, s@) => s@ * 2 - n@)
    (match <option> { | Some(n@) => n@ + <int> | _ => <int> }); { pure val n@ = <int> if (<bool>) n@ + n@ else 0 }`,
  ],
  bool: [
    ['true', 'false'],
    `(<int> < <int>); (<int> <= <int>); (<int> > <int>); (<int> >= <int>); (<int> == <int>); (<set> == <set>); (<list> != <list>)
    (<map> == <map>); (<record> == <record>); (<option> == <option>); (<sets> == <sets>); not(<bool>); (<bool> and <bool>)
    (<bool> or <bool>); (<bool> implies <bool>); (<bool> iff <bool>); <set>.contains(<int>); <int>.in(Nat); <small>.in(<set>)
    <set>.subseteq(<set>); <sets>.contains(<set>); <sets>.subseteq(<sets>); <maps>.contains(<map>); <pairs>.contains(<pair>)
    <lists>.contains(<list>); <set>.subseteq(Nat); <set>.isFinite(); <record>.fieldNames().contains("a")
    <set>.exists(n@ => <int> / n@ > 0); <set>.forall(n@ => n@ < <int>); assert(<bool>)`,
  ],
  set: [
    ['Set(1, 2)', 'Set(0)', '1.to(3)', '1.to(0)'],
    `Set(<int>, <int>, <small>); <small>.to(<small>); <set>.union(<set>); <set>.intersect(<set>); <set>.exclude(<set>)
    <set>.filter(n@ => n@ > <int>); <set>.map(n@ => n@ % <int>); <sets>.flatten(); <map>.keys(); <list>.indices()
    <pairs>.map(((a@, b@)) => a@ - b@)`,
  ],
  sets: [
    ['Set(Set(1), 1.to(2))'],
    `Set(<set>, <set>); <small>.to(3).powerset(); <set>.map(n@ => Set(n@, <int>)); <sets>.union(<sets>)`,
  ],
  list: [
    ['[1, 2]', '[0].tail()', '[3, 1, 3]'],
    `[<int>, <int>]; range(<small>, <small>); <list>.append(<int>); <list>.concat(<list>); <list>.tail(); <list>.select(n@ => n@ > <int>)
    <list>.slice(<small>, <small>); <list>.replaceAt(<small>, <int>)`,
  ],
  lists: [['Set([1])'], `<small>.to(2).allListsUpTo(<small>); Set(<list>, <list>)`],
  map: [
    ['Map(1 -> 2, 2 -> 0)', 'Map(0 -> 1)'],
    `Map(<small> -> <int>, <small> -> <int>); <set>.mapBy(n@ => n@ + <int>); <map>.set(<small>, <int>); <map>.put(<int>, <int>)
    <map>.setBy(<small>, n@ => n@ * <int>); <set>.map(n@ => (n@, <int>)).setToMap()`,
  ],
  maps: [['1.to(2).setOfMaps(0.to(2))'], `<small>.to(2).setOfMaps(<small>.to(2)); Set(<map>, <map>)`],
  pair: [['(1, 2)'], `(<int>, <small>)`],
  pairs: [['Set((1, 2))'], `tuples(<set>, <set>); Set(<pair>, <pair>)`],
  record: [['{ b: "x", a: 1 }'], `{ a: <int>, b: "y" }; <record>.with("a", <int>); { ...<record>, b: "x" }`],
  option: [['None', 'Some(1)'], `Some(<int>)`],
};

function draw(type, depth, random, names) {
  const [leaves, rules] = GRAMMAR[type];
  const forms = depth > 0 && rules.length > 0 && random(6) > 0 ? rules.split(/;|\n/) : leaves;
  const form = forms[random(forms.length)].trim().replaceAll('@', String(names.next++));
  return form.replace(/<([a-z]+)>/g, (_, inner) => draw(inner, depth - 1, random, names));
}

function compared(texts) {
  const spec = parsed(`type Option = Some(int) | None
    pure def twice(f, n) = f(f(n))
    ${texts.map((each, index) => `pure val e${index} = ${each}`).join('\n')}`);
  const { Evaluator } = spec.quint('./runtime/impl/evaluator');
  const evaluator = new Evaluator(
    spec.table,
    spec.quint('./runtime/trace').noExecutionListener,
    spec.quint('./rng').newRng(0n),
  );
  return texts.map((source, index) => {
    const { expr } = spec.main.declarations.find(({ name }) => name === `e${index}`);
    const theirs = evaluator.evaluate(expr);
    return { source, ...onTheCore(spec, expr), theirs: theirs.isLeft() ? 'fails' : textOf(fromLiteral(theirs.value)) };
  });
}

/** As the initial value of a model's only variable. */
function onTheCore(spec, expr) {
  const lowering = new Lowering(spec);
  const value = lowering.lower(expr, new Instance(spec.modules, 'main').root);
  const target = { kind: 'prime', body: { kind: 'variable', index: 0, site: 0 }, site: 0 };
  const init = { name: 'init', body: { kind: 'assign', target, value, site: 0 } };
  const roots = { init, step: init, invariants: [], temporal: [], witnesses: [] };
  const program = normalise({ ...lowering.specification(roots), variables: ['result'] });
  const outcome = (evaluate) => {
    try {
      return textOf(evaluate());
    } catch (error) {
      return asFailure(error).kind === 'too-large' ? 'too large' : 'fails';
    }
  };
  const compiled = outcome(() => {
    const system = new CompiledSystem(program);
    let found;
    system.initial((state) => ([found] = system.valuesIn(state)));
    return plainOf(found);
  });
  return { compiled, interpreted: outcome(() => [...new ReferenceAuditor(program).successors(undefined)][0][0]) };
}

test.for(Array.from({ length: Number(process.env.RSM_ROUNDS ?? 2) }, (_, seed) => seed))(
  "expressions mean what Quint's evaluator says (seed %i)",
  (seed) => {
    const random = seededRandom(seed);
    const types = ['int', 'int', 'bool', 'bool', 'set', ...Object.keys(GRAMMAR).slice(1)];
    const results = compared(
      Array.from({ length: 200 }, (_, index) => draw(types[index % types.length], 3, random, { next: 0 })),
    );
    for (const { source, compiled, interpreted, theirs } of results)
      expect([compiled, interpreted], source).toEqual([theirs, theirs]);
    const failing = results.filter(({ compiled }) => compiled === 'fails').length;
    expect([failing > 10, failing < 120]).toEqual([true, true]);
  },
);

test('large sets are not built to test membership', () => {
  const texts = [
    '1.to(10^30).contains(10^29)',
    '1.to(500).powerset().contains(Set(7, 500))',
    '1.to(99).setOfMaps(Nat).contains(1.to(99).mapBy(n => n))',
    'not(1.to(3).setOfMaps(Nat).contains(Map(1 -> 1)))',
    'tuples(Int, 1.to(10^20)).contains((-1, 5))',
    '2.to(10^20).subseteq(1.to(10^21))',
    '1.to(200).powerset().size() == 2^200',
  ];
  for (const { source, compiled, theirs } of compared(texts))
    expect([compiled, theirs], source).toEqual(['true', 'true']);
});

test('every operator that Quint has is lowered', async () => {
  const { builtinNames } = await import('@informalsystems/quint/dist/src/names/base.js');
  const binding = ['matchVariant', 'reps', 'oneOf', 'apalache::generate'];
  // Quint reserves these, but they have no type, or belong to its REPL.
  const reserved = 'applyTo fields of cross difference q::lastTrace q::test q::testOnce'.split(' ');
  const known = [...binding, ...reserved, ...[PRIMITIVES, BINDERS, FORMS].flatMap((table) => [...table.keys()])];
  expect(builtinNames.filter((name) => !known.includes(name))).toEqual([]);
});

test.for([
  ['Nat.isFinite()', false],
  ['Int.powerset().isFinite()', false],
  ['tuples(Nat, Set(1)).isFinite()', false],
  ['Set(1).setOfMaps(Int).isFinite()', false],
  ['Set(1).allLists().isFinite()', false],
  ['tuples(Nat, 1.to(0)).isFinite()', true],
  ['1.to(2000).powerset().isFinite()', true],
])('%s is %s, whatever Quint says', ([text, expected]) => {
  expect(compared([text])[0]).toMatchObject({ compiled: String(expected), interpreted: String(expected) });
});
