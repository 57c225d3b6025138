import { expect, test } from 'vitest';
import { definednessModel } from '../../../../engines/checkers/apalache/faults/definedness.js';
import { exposuresOf, mended, CheckedModule } from '../../../../engines/checkers/apalache/faults/rules.js';
import { seededEvaluator } from '../../../../engines/languages/quint/evaluation.js';
import { renumbered } from '../../../../engines/languages/quint/expressions.js';
import { parsed } from '../../languages/quint/parsed.js';

const spec = parsed('');
const parser = spec.quint('./parsing/quintParserFrontend');
const ids = spec.quint('./idGenerator').newIdGenerator();
const modelOf = (body, onTlc = false) =>
  new CheckedModule(parsed(body, 'module truck { var load: int }').flatten().declarations, onTlc);

/** The value of q::inv on Quint's evaluator, or its error. */
function invariantIn(declarations) {
  const modules = [renumbered({ id: 0n, name: 'main', declarations }, () => ids.nextId())];
  const { table, errors } = parser.parsePhase3importAndNameResolution({ modules, sourceMap: new Map(), errors: [] });
  expect(errors).toEqual([]);
  const { expr } = modules[0].declarations.findLast(({ name }) => name === 'q::inv');
  const { value } = seededEvaluator({ quint: spec.quint, table }).evaluate(expr);
  return value.code ?? value.value;
}

test.for([
  ['temporal q::temporalProps = always(n < 3)', ['safety-without-loop']],
  [
    'temporal bad(k) = eventually(n == k)  temporal q::temporalProps = Set(1).forall(k => not(bad(k)))',
    ['safety-without-loop'],
  ],
  ['temporal q::temporalProps = always(n == 1 implies always(n > 0))', ['history-without-loop']],
  ['temporal q::temporalProps = always(n == 1 implies eventually(n > 1))', []],
  ['def over(s) = s.mapBy(_ => 0)  val q::inv = over(Nat).keys().contains(n)', ['infinite-set']],
  ["action q::step = { nondet k = Nat.oneOf()  n' = Set(k).map(i => i).size() }", []],
  ['val q::inv = n % 2 == 0', ['negative-division']],
  ['val q::inv = Set(n).size() / 2 == 0  val unused = [n].tail()', []],
  ['val q::inv = [1][n] == 0', ['undefined-operation']],
])('%s is exposed to %j', ([body, rules]) => {
  expect(exposuresOf(modelOf(`var n: int\n${body}`), () => undefined).map(({ rule }) => rule)).toEqual(rules);
});

test('variables that TLC would merge get names of their own', () => {
  const body = 'import truck as van  var van_load: int  val q::inv = van::load == van_load';
  expect(mended(modelOf(body))).toBeUndefined();
  expect(new CheckedModule(mended(modelOf(body, true)), true).variables.sort()).toEqual(['van::load_', 'van_load']);
});

test.for([
  [-7, 2],
  [7, -2],
  [-7, -2],
  [7, 2],
])('the mended %i / %i is that of Quint', ([a, b]) => {
  const model = modelOf(
    `pure val a = -(${-a})  val q::inv = a / ${b} == ${Math.trunc(a / b)} and a % ${b} == ${a % b}`,
  );
  expect(invariantIn(mended(model, (text) => parser.parseDefOrThrow(text, ids, new Map())))).toBe(true);
});

test.for([
  ['M.get(2) == 0', false],
  ['M.keys().contains(2) implies M.get(2) == 0', true],
  ['M.get(1) == 0 and M.get(2) == 0', true],
  ['M.get(1) == 0 or M.get(2) == 0', false],
  ['val unused = M.get(2)  true', true],
  ['val used = M.get(2)  def f(x) = x + used  f(1) == 0', false],
  ['twice(k => M.get(k), 1) == 0', false],
  ['twice(look, 1) == 0', false],
  ['twice(k => M.get(k) - 4, 1) == 0', true],
  ['[1, 1].foldl(1, (k, _) => look(k)) == 0', false],
  ['[1].foldr(1, (_, k) => look(k)) == 0', true],
  ['[1, 2].select(k => look(k) > 0) == []', false],
  ['M.setBy(1, v => look(v)) == M', false],
  ['match Some(2) { | Some(k) => look(k) == 0 | None => true }', false],
  ['match None { | Some(k) => look(k) == 0 | None => true }', true],
  ['[1].slice(1, 1) == []', true],
  ['[1].slice(1, 2) == []', false],
])('%s has a value: %s', ([expression, isDefined]) => {
  const model = modelOf(`type Maybe = Some(int) | None  pure val M = Map(1 -> 5)  pure def look(k) = M.get(k)
    pure def twice(f, x) = f(f(x))  val q::inductiveInv = true  val q::inv = { ${expression} }`);
  expect(typeof invariantIn(model.declarations) === 'boolean').toBe(isDefined);
  const condition = definednessModel(model, new Set(model.partialOperations()));
  const others = model.declarations.filter(({ name }) => name !== 'q::inv');
  expect(invariantIn([...others, ...condition])).toBe(isDefined);
});
