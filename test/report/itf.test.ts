import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { itfDocument } from '../../engines/kit/itf-file.js';
import { restoredState } from '../../engines/kit/itf-restore.js';
import { notationOf, parseType } from '../../engines/kit/value-types.js';
import { conform, explore, formatItf, verify } from '../../src/index.js';
import { folderWith } from '../support/cli.js';

const int = (n) => ({ '#bigint': String(n) });
const traceOf = (...states) => ({ states: states.map((values) => ({ action: null, values })), loop: null });
const written = (...args) => JSON.parse(JSON.stringify(itfDocument(...args)));

/** A model whose variable `v` has these definitions, and which fails after one step. */
async function checked(init, next = "v' = v", more = '') {
  const text = `---- MODULE A ----
EXTENDS Naturals, Sequences, TLC
CONSTANT Nobody
VARIABLES n,
${more.includes('@type') ? more : ''}
  v
Names == {"a", "b"}
Zeros(keys) == [k \\in keys |-> 0]
Init == n = 0 /\\ ${init}
Step(k) == n' = n + k /\\ ${next}
Next == \\E k \\in {1} : Step(k)
Low == n = 0
====
`;
  const folder = folderWith({ 'A.tla': text, 'A.cfg': 'INIT Init NEXT Next INVARIANT Low CONSTANT Nobody = Nobody' });
  const spec = join(folder, 'A.tla');
  const result = await verify(spec, { engine: 'builtin', constants: { Nobody: 'Nobody' } });
  expect(result.verdict, result.message).toBe('VIOLATION');
  return { spec, result, itf: JSON.parse(formatItf(result)) };
}

test('every note is a string, but for the index and the types', async () => {
  const { itf } = await checked('v = 0');
  const { varTypes, ...notes } = itf['#meta'];
  expect(notes).toMatchObject({ cached: 'false', constants: '{"Nobody":"Nobody"}' });
  expect(varTypes).toEqual({ n: 'Int', v: 'Int' });
  expect(itf.states[1]['#meta']).toEqual({ index: 1, action: 'Step', picks: JSON.stringify({ k: int(1) }) });
  expect(Object.values(notes).filter((note) => typeof note !== 'string')).toEqual([]);
});

const zeros = {
  '#map': [
    ['a', int(0)],
    ['b', int(0)],
  ],
};

test.for([
  ['v = Zeros(Names)', "v' = v", '(Str -> Int)', zeros],
  ['v \\in [Names -> {0}]', "v' = v", '(Str -> Int)', zeros],
  ['v = [a |-> 0, b |-> 0]', "v' = v", '{ a: Int, b: Int }', { a: int(0), b: int(0) }],
  ['v = [at \\in 1..1 |-> "x"]', "v' = v", '(Int -> Str)', { '#map': [[int(1), 'x']] }],
  ['v = <<>>', `v' = v @@ ("a" :> TRUE)`, '(Str -> Bool)', { '#map': [['a', true]] }],
  ['v = <<>>', "v' = Append(v, [f |-> Zeros(Names)])", 'Seq({ f: (Str -> Int) })', [{ f: zeros }]],
  ['v = <<1, 2>>', "v' = v", 'Seq(Int)', [int(1), int(2)]],
  ['v = {}', `v' = v \\cup {<<n, "a">>}`, 'Set(<<Int, Str>>)', { '#set': [{ '#tup': [int(0), 'a'] }] }],
  ['v = {}', "v' = IF n > 5 THEN Names ELSE v", 'Set(Str)', { '#set': [] }],
  [
    'v = [k \\in {"a"} |-> <<>>]',
    `v' = [v EXCEPT !["a"] = Zeros(Names)]`,
    '(Str -> (Str -> Int))',
    { '#map': [['a', zeros]] },
  ],
  [
    'v = [x \\in {1}, y \\in {"a"} |-> TRUE]',
    "v' = v",
    '(<<Int, Str>> -> Bool)',
    { '#map': [[{ '#tup': [int(1), 'a'] }, true]] },
  ],
  ['v = Nobody', "v' = Zeros(Names)", undefined, zeros],
  ['v = {}', "v' = v", undefined, { '#set': [] }],
  ['v = <<1, 2>>', "v' = v", '<<Int, Int>>', { '#tup': [int(1), int(2)] }, '\\* @type: <<Int, Int>>;'],
])('%s, and then %s', async ([init, next, type, last, annotation]) => {
  const { spec, result, itf } = await checked(init, next, annotation);
  expect([itf['#meta'].varTypes.v, itf.states[1].v]).toEqual([type, last]);

  const log = spec.replace('.tla', '.itf.json');
  writeFileSync(log, formatItf(result));
  expect(await conform(spec, log, { engine: 'builtin' })).toMatchObject({ verdict: 'PASS' });
});

test('a walk is saved in the same form', async () => {
  const { spec } = await checked('v = Zeros(Names)');
  const file = spec.replace('.tla', '.itf.json');
  await explore(spec, [`save ${file}`]);
  expect((await import(file, { with: { type: 'json' } })).default.states[0].v).toEqual(zeros);
});

test('every state has every variable, and a reader takes out those that it lacked', () => {
  const {
    vars,
    states,
    '#meta': meta,
  } = written(traceOf({ a: true }, { a: true, 'W#0': { n: int(1) } }), { source: 'a.fizz' });
  for (const state of states) expect(Object.keys(state)).toEqual(['#meta', ...vars]);
  expect(meta.varTypes).toEqual({ a: 'Bool' });
  expect(restoredState(states[0], meta)).toEqual({ '#meta': { index: 0 }, a: true });
});

test('values give a type only where they leave no doubt', () => {
  const trace = traceOf(
    { list: [], mixed: [int(1), 'a'], option: { tag: 'Some', value: true }, record: { a: true }, same: { a: true } },
    { list: [int(1)], mixed: [], option: { tag: 'Some', value: true }, record: { b: true }, same: { a: false } },
  );
  expect(written(trace, { source: 'a.qnt' })['#meta'].varTypes).toEqual({ list: 'Seq(Int)', same: '{ a: Bool }' });
  expect(written(trace, { source: 'A.tla' })['#meta'].varTypes).toBeUndefined();
});

test.for([
  ['Str -> Int -> Set(Bool)', '(Str -> (Int -> Set(Bool)))'],
  ['(Str -> Int) -> [a: Int, b: Seq(<<Int, $alias>>)]', '((Str -> Int) -> { a: Int, b: Seq(<<Int, a>>) })'],
  ['Some(Int) | None(UNIT)', 'a'],
  ['{ a: ', '{ a: a }'],
])('the annotation %s is %s', ([notation, read]) => expect(notationOf(parseType(notation))).toBe(read));
