/** Each way to name a symmetric set, and what the other commands make of one. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, mutate, reach, sweep, verify } from '../../src/index.js';
import { connect } from '../support/agent.js';
import { folderWith, rsmJson } from '../support/cli.js';
import { tla } from '../support/tla.js';

const text = (header = '', guard = 'true') => `// CHECK-ARGS: --invariant=fits ${header}
module marks {
  pure val Nodes = 1.to(4)
  pure val Colours = Set("red", "blue")
  var marked: Set[int]
  var colour: str
  action init = { nondet c = Colours.oneOf() all { marked' = Set(), colour' = c } }
  action step = { nondet n = Nodes.oneOf() all { ${guard}, marked.size() < 3 or n.in(marked), marked' = marked.union(Set(n)), colour' = colour } }
  val fits = marked.size() < 4
}`;
const spec = (...parts) => join(folderWith({ 'marks.qnt': text(...parts) }), 'marks.qnt');
const passes = (distinctStates) => ({ verdict: 'PASS', engine: { name: 'builtin' }, stats: { distinctStates } });

test('the flag chooses the built-in checker, may be repeated, and follows --const', async () => {
  const args = ['check', spec(), '--symmetry', 'Nodes', '--symmetry=Colours', '--const', 'Nodes=Set(7, 8)'];
  expect(await rsmJson(args)).toMatchObject(passes(3));
});

test('a header, a project file and the library can each name a set', async () => {
  const folder = folderWith({
    'marks.qnt': text(),
    'rsm.json': JSON.stringify({ format: 1, models: [{ spec: 'marks.qnt', symmetry: ['Nodes', 'Colours'] }] }),
  });
  expect(await check(spec('--symmetry=Nodes'))).toMatchObject(passes(8));
  expect(await verify(spec(), { symmetry: ['Colours'] })).toMatchObject(passes(15));
  expect((await sweep(folder)).results).toMatchObject([passes(4)]);
});

test('so can an agent', async () => {
  const { call } = await connect('stdio');
  const reply = await call('check_spec', { source: text(), language: 'quint', symmetry: ['Nodes'] });
  expect(reply).toMatchObject(passes(8));
});

test('no other checker ignores it', async () => {
  const module = join(folderWith({ 'M.tla': tla('M', ''), 'M.cfg': '' }), 'M.tla');
  expect((await check(spec(), { symmetry: ['Nodes'], engine: 'quint' })).message).toContain(
    'only the built-in checker',
  );
  expect((await verify(spec('--symmetry Nodes'), { engine: 'apalache' })).reason).toBe('bad-header');
  expect((await check(module, { symmetry: ['Nodes'], engine: 'builtin' })).message).toContain('has SYMMETRY');
});

test.for([
  ['marked == Set(4, 2)', 'PASS', 3],
  ['marked.exists(n => n > 3) and colour == "red"', 'PASS', 2],
  ['marked == Set(1, 2, 3, 4)', 'VIOLATION', undefined],
])('reach may tell members apart: %s', async ([condition, verdict, length]) => {
  const result = await reach(spec(), condition, { symmetry: ['Nodes', 'Colours'] });
  expect([result.verdict, result.trace?.states.length]).toEqual([verdict, length]);
});

test('reach keeps the symmetry of the members that it does not name, and refuses a spec that has none', async () => {
  const options = { symmetry: ['Nodes'] };
  expect((await reach(spec(), 'marked.size() == 4 and marked.contains(2)', options)).stats.distinctStates).toBe(2 * 7);
  expect((await reach(spec('', 'n != 2'), 'marked.size() == 1', options)).reason).toBe('not-symmetric');
});

test('a required state may name a member', async () => {
  expect(await check(spec('--symmetry Nodes\n// REACH: marked == Set(4)'))).toMatchObject(passes(8));
});

test('a graph has every state, and a mutant is judged whether or not it is symmetric', async () => {
  const path = spec('--symmetry Nodes');
  expect((await rsmJson(['graph', path])).states).toHaveLength(30);
  const statuses = async (each) => (await mutate(each, { engine: 'builtin' })).mutants.map(({ status }) => status);
  expect(await statuses(path)).toEqual(await statuses(spec()));
});
