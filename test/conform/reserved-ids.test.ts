/** Ids that are also values of the model's own, and ids that JSON writes as something else. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { conform } from '../../src/index.js';
import { folderWith } from '../support/cli.js';
import { onRealEngine } from '../support/engines.js';

const tla = (body, constants = 'Nodes = {1, 2}') => ({
  'M.tla': `---- MODULE M ----\nEXTENDS Naturals\nCONSTANTS Nodes, None\n${body}\n====\n`,
  'M.cfg': `INIT Init NEXT Next CONSTANTS None = None ${constants}`,
});
const NEXT = 'Next == \\E n \\in Nodes : Take(n) \\/ Drop(n)';
const lock = (nobody, constants) =>
  tla(
    `VARIABLES holder, count
Init == holder = ${nobody} /\\ count = 0
Same(a, b) == a = b
Take(node) == Same(holder, ${nobody}) /\\ holder' = node /\\ count' = IF Same(count, 5) THEN 0 ELSE count + 1
Drop(node) == holder = node /\\ holder' = ${nobody} /\\ UNCHANGED count
${NEXT}`,
    constants,
  );
const TABLE = tla(`VARIABLE locks
Init == locks = [k \\in {"a"} |-> [by |-> 0, uses |-> 0]]
Take(node) == \\E k \\in DOMAIN locks : locks[k].by = 0 /\\ locks[k].uses # 7 /\\ locks' = [locks EXCEPT ![k].by = node]
Drop(node) == \\E k \\in DOMAIN locks : locks[k].by = node /\\ locks' = [locks EXCEPT ![k].by = 0]
${NEXT}`);
const REGISTER = tla(`VARIABLE last
Init == last = 0
Take(node) == last' = node
Drop(node) == last = node /\\ UNCHANGED last
${NEXT}`);
const SCORES = tla(`VARIABLE score
Init == score = [n \\in Nodes |-> 0]
Take(node) == score[node] = 0 /\\ score' = [score EXCEPT ![node] = 1]
Drop(node) == score' = [score EXCEPT ![node] = 0]
${NEXT}`);
const QUINT = {
  'm.qnt': `module m {
    pure val Nodes = Set("n1", "n2")
    pure val NOBODY = "none"
    var holder: int -> str
    action init = holder' = Set(1).mapBy(_ => NOBODY)
    action Take(node) = all { holder.get(1) == NOBODY, holder' = holder.set(1, node) }
    action step = { nondet n = Nodes.oneOf()  Take(n) }
  }`,
};
const FIZZ = {
  'm.fizz': `Nodes = ["n1", "n2"]
action Init:
    holder = "none"  # or "n3"
atomic action Take:
    require holder == "none"
    node = oneof Nodes
    holder = node
`,
};

const [take, drop] = ['Take', 'Drop'].map((action) => (node, state) => ({ action, picks: { node }, state }));
const textOf = (lines) => lines.map((line) => JSON.stringify(line).replace(/"(\d+)n"/g, '$1')).join('\n');

function checked(files, lines, fields = ['node']) {
  const folder = folderWith({ ...files, log: textOf(lines) });
  return conform(join(folder, Object.keys(files)[0]), join(folder, 'log'), { ids: { Nodes: fields } });
}

describe('a value that stands for nobody', () => {
  test.for([
    ['a number', lock(0), 0, 9],
    ['a model value', lock('None'), 'None', 'x'],
    ['a field in a function', TABLE, 0, 9],
    ['a string in a map', QUINT, 'none', 'x'],
  ])('is no id, as %s', async ([, files, nobody, somebody]) => {
    const { verdict, location, warnings } = await checked(files, [take(nobody), take(somebody)]);
    expect([verdict, location.line]).toEqual(['VIOLATION', 1]);
    expect(warnings.join()).toContain(`${JSON.stringify(nobody)} is left out of Nodes`);
  });

  test.for([0, 'None'])('may be in a variable that ids are taken from, as %s', async (holder) => {
    const lines = [take(7), drop(7, { holder })];
    const fields = ['node', 'holder'];
    expect(await checked(lock(holder), lines, fields)).toMatchObject({ verdict: 'PASS', warnings: [] });
    expect((await checked(lock(holder), [...lines, { action: 'Drop' }], fields)).verdict).toBe('VIOLATION');
  });

  test.for([
    [['n3'], 'PASS'],
    [['none', 'n3'], 'VIOLATION'],
  ])('is no id in FizzBee: %j is a %s', async ([nodes, verdict], context) => {
    const options = { cwd: folderWith(FIZZ), input: textOf(nodes.map((node) => take(node))) };
    const result = await onRealEngine(context, ['conform', 'm.fizz', '-', '--ids', 'Nodes=node'], options);
    expect(result.verdict).toBe(verdict);
  });
});

test.for([
  ['that a counter has too, through the same helper', lock(0), [take(5), drop(5), take(1)]],
  ['that another field has too', TABLE, [take(7)]],
  ['that the values of its function have too', SCORES, [take(0), take(1)]],
  ['that a register only starts with', REGISTER, [take(3), take(0), drop(0)]],
  ["that the author's set has", lock(0, 'Nodes = {0, 1}'), [take(0), take(4)]],
  ['beyond 2^53', lock(0), [take('9007199254740993n'), drop('9007199254740993n'), take('9007199254740992n')]],
  ['beyond 2^53, beside a small one', lock(0), [take('9007199254740993n'), drop('9007199254740993n'), take(3)]],
  ['that is a string of many digits', QUINT, [take('9007199254740993')]],
])('an id %s is one', async ([, files, lines]) => {
  expect(await checked(files, lines)).toMatchObject({ verdict: 'PASS', warnings: [] });
});

test('a key of an object is the number that a pick has', async () => {
  const lines = [take(10, { score: { 10: 1, 20: 0 } })];
  expect((await checked(SCORES, lines, ['node', 'score'])).verdict).toBe('PASS');
});

test('a log under two names is given twice', async () => {
  const folder = folderWith({ ...REGISTER, log: textOf([take(1)]) });
  const { message } = await conform(join(folder, 'M.tla'), [join(folder, 'log'), `${folder}/./log`]);
  expect(message).toContain('is given twice');
});
