import { expect, test } from 'vitest';
import { MendedDefinitions, seededEvaluator } from '../../../../engines/languages/quint/evaluation.js';
import { flatten } from '../../../../engines/languages/quint/flatten.js';
import { Linker } from '../../../../engines/languages/quint/link.js';
import { parsed } from './parsed.js';

const flat = (spec) => flatten(new Linker(spec.modules, 'main'), (name) => name === 'answer');

/** Quint resolves the flat module's names anew, so a name that is merged or captured gives another value. */
function flatAnswer(spec) {
  const modules = [{ id: 0n, name: 'main', declarations: flat(spec) }];
  const parser = spec.quint('./parsing/quintParserFrontend');
  const { table, errors } = parser.parsePhase3importAndNameResolution({ modules, sourceMap: new Map(), errors: [] });
  expect(errors).toEqual([]);
  return seededEvaluator({ quint: spec.quint, table }).evaluate(modules[0].declarations.at(-1).expr).value.value;
}

function mendedAnswer(spec) {
  const mended = new MendedDefinitions(spec);
  const { value } = mended.evaluator().evaluate(mended.use('answer'));
  return value.value ?? value.message;
}

const LIB = 'module lib { pure val k = 2  pure def plus(n) = n + k }';
const SIZED = 'module sized { const N: int  pure def times(n) = n * N  pure def around(f) = f(0) + N }';

test.for([
  ["a library's helper beside one of the same name", LIB, 'import lib.plus  pure val k = 50', 'plus(k)', 52],
  ["a library's helper under a local of the same name", LIB, 'import lib.plus', '{ pure val k = 50  plus(k) }', 52],
  [
    'the helpers of two libraries',
    `${LIB} module other { pure val k = 10  pure def scaled(n) = n * k }`,
    'import lib.plus  import other.scaled',
    'scaled(plus(1))',
    30,
  ],
  [
    'a chain of aliases',
    `${LIB} module a { import lib as L  pure val v = L::plus(1) } module b { import a as L  pure val v = L::v + 1 }`,
    'import b as L',
    'L::v',
    4,
  ],
  ['an alias that is exported', `${LIB} module a { import lib as L  export L }`, 'import a.*', 'L::k', 2],
  ['one name that is exported', `${LIB} module a { import lib.*  export lib.plus }`, 'import a', 'a::plus(1)', 3],
  ['two instances', SIZED, 'import sized(N = 2) as A  import sized(N = 5) as B', 'A::around(x => B::times(3))', 17],
  [
    'a constant set to a name that its module has too',
    SIZED,
    'pure val times = 7  import sized(N = times) as A',
    'A::times(2)',
    14,
  ],
  [
    'an instance in each of two instances',
    `${SIZED} module outer { const M: int  import sized(N = M + 1) as S  pure val v = S::times(1) }`,
    'import outer(M = 1) as A  import outer(M = 4) as B',
    '10 * A::v + B::v',
    25,
  ],
  [
    'an instance that is exported',
    `${SIZED} module a { import sized(N = 3).*  export sized.* }`,
    'import a.*',
    'times(2)',
    6,
  ],
  [
    'the constant of a module that the instance imports',
    `${SIZED} module a { import sized.*  pure val v = times(2) }`,
    'import a(N = 4) as A',
    'A::v',
    8,
  ],
])('%s keeps its meaning', ([, others, declarations, expression, value]) => {
  const spec = () => parsed(`${declarations}\npure val answer = ${expression}`, others);
  expect([flatAnswer(spec()), mendedAnswer(spec())]).toEqual([BigInt(value), BigInt(value)]);
});

test.for([
  ['import cell.*  import cell as C  val answer = n + C::n', ['n']],
  ['import cell as C  var n: int  val answer = n + C::n', ['C::n', 'n']],
  ['import box(K = 1) as A  import box(K = 2) as B  val answer = A::v + B::v', ['main::A::n', 'main::B::n']],
])('%s has the variables %j', ([body, names]) => {
  const others = 'module cell { var n: int } module box { const K: int  import cell.*  val v = n + K }';
  const variables = flat(parsed(body, others)).filter(({ kind }) => kind === 'var');
  expect(variables.map(({ name }) => name).sort()).toEqual(names);
});

const SUM = 'pure def sum(n, f) = 1.to(n).fold(0, (total, i) => f(i) + total + n - n)';

test.for([
  ['in its own argument', `${SUM}  pure val answer = sum(2, row => sum(3, column => row))`, 9],
  ['through a name', `${SUM}  pure def row(r) = sum(3, _ => r)  pure val answer = sum(2, row)`, 9],
  [
    'through two callers',
    `${SUM}  pure def rows(f) = sum(2, f)  pure def columns(f) = sum(3, f)  pure val answer = rows(r => columns(c => r))`,
    9,
  ],
  ['with its own parameter', `${SUM}  pure def grid(g) = sum(2, _ => sum(3, g))  pure val answer = grid(c => c)`, 12],
  ['when it is local', `pure val answer = { ${SUM}  sum(2, row => sum(3, column => row)) }`, 9],
])('an operator can be called again %s', ([, body, value]) => {
  expect(mendedAnswer(parsed(body))).toBe(BigInt(value));
});

test.for([
  ['an assigned parameter', "action put1(v, k) = v' = k  action go = put1(n, 4)"],
  ['a parameter that is handed on', "action put1(v, k) = v' = k  action put2(v) = put1(v, 4)  action go = put2(n)"],
  ['an action as an argument', "action first(a, b) = if (true) a else b  action go = first(n' = 4, n' = 9)"],
  [
    'a pick inside its own operator',
    `action some(s, f) = { nondet k = s.oneOf()  all { f(k), k > 0 } }
     action go = some(Set(1), a => some(Set(3), b => n' = a + b))`,
  ],
])('%s sets the variable', ([, body]) => {
  const spec = parsed(`var n: int  ${body}  run answer = (n' = 0).then(go).then(all { n == 4, n' = n })`);
  expect(mendedAnswer(spec)).toBe(true);
});
