/** The graphs are read from recordings. `RSM_RECORD=graphs` makes those anew. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { choiceOf } from '../../../../engines/checkers/fizzbee/picks.js';
import { graphOf } from '../../../../src/check/graph.js';
import { shapeOf } from '../../../../src/mutate/equivalence.js';
import { folderWith } from '../../../support/cli.js';
import { CASES } from '../../../support/corpus.js';
import { onRealEngine, skipIfMissing } from '../../../support/engines.js';
import { record, recordingsOf, replay, replayExactly, save } from '../../../support/recording.js';
import { action, init, step } from './specs.js';

const caseOf = (name, maxStates = 1000) => {
  const folder = join(import.meta.dirname, 'graphs', name);
  return { id: name, folder, command: 'graph', spec: 'spec.fizz', args: [], maxStates };
};
const replayed = (testCase) => replayExactly(testCase, recordingsOf(testCase)[0].runs);
const int = (n) => ({ '#bigint': String(n) });
const stepsFrom = ({ edges }, state) =>
  edges.filter(({ from }) => from === state).map(({ action, picks }) => [action, picks]);

if (process.env.RSM_RECORD === 'graphs') {
  test.for(['shop', 'values', 'workers'])('record %s', async (name) => {
    const { result, runs } = await record(caseOf(name));
    expect(result.graph).toBeDefined();
    save(caseOf(name), '0.5.2', runs);
  });
}

test('a model that fails and deadlocks has the graph of the same model in Quint', async () => {
  const { graph } = await replayed(caseOf('shop'));
  const quint = await graphOf(join(caseOf('shop').folder, 'shop.qnt'), 1000);
  expect([graph.frontier, graph.states.length, graph.edges.length]).toEqual([[], 14, quint.graph.edges.length]);
  expect(stepsFrom(graph, 0)).toContainEqual(['Pay', { user: 'ann', tip: int(1) }]);
  expect(shapeOf(graph)).toBe(shapeOf(quint.graph));
});

test('past the limit, the nearest states are kept, and those that lost a step are the frontier', async () => {
  const [whole, cut] = [await replayed(caseOf('shop')), await replayed(caseOf('shop', 7))];
  expect(cut.evidence.gaps).toMatchObject([{ reason: 'search-cut' }]);
  expect(cut.graph.states).toEqual(whole.graph.states.slice(0, 7));
  const leaving = whole.graph.edges.filter(({ from, to }) => from < 7 && to >= 7);
  expect(cut.graph.frontier).toEqual([...new Set(leaving.map(({ from }) => from))]);
  expect(cut.graph.edges).toEqual(whole.graph.edges.filter(({ from, to }) => from < 7 && to < 7));
});

test('values keep their types, picks their names, and symmetric roles their own states', async () => {
  const { graph } = await replayed(caseOf('values'));
  const node = (rank) => ({ rank: int(rank), mode: 'off', peers: { '#set': [] } });
  expect(graph.states).toHaveLength(8);
  expect(graph.states[0]).toEqual({
    a: 'Node#0',
    b: 'Node#1',
    slots: { '#map': [[int(1), { '#tup': [true, ['x']] }]] },
    disks: [{ on: true }],
    'Node#0': node(1),
    'Node#1': node(2),
  });
  expect(stepsFrom(graph, 0)).toEqual([
    ['Fail', { disk: { on: true }, owner: 'Node#0' }],
    ['Start', { self: 'Node#0', 'self.mode': 'on' }],
    ['Start', { self: 'Node#1', 'self.mode': 'on' }],
  ]);
});

test('an action that pauses has an edge for each piece and for a crash, and its instance keeps its name', async () => {
  const { graph } = await replayed(caseOf('workers'));
  // Each worker is idle, at work, done, or left busy by a crash.
  expect([graph.frontier, new Set(graph.states.map((state) => JSON.stringify(state))).size]).toEqual([[], 16]);
  expect(new Set(graph.edges.map(({ action }) => action))).toEqual(new Set(['Work', 'Work (continued)', 'crash']));
  for (const { from, to, picks } of graph.edges.filter((edge) => edge.action === 'Work (continued)')) {
    expect([graph.states[from][picks.self].stage, graph.states[to][picks.self].stage]).toEqual(['busy', 'done']);
    expect(graph.states[from]['(running)']).toContainEqual(
      expect.objectContaining({ action: 'Work', ...picks, line: int(12) }),
    );
  }
});

test('a damaged graph is an error', async () => {
  const [run] = recordingsOf(caseOf('shop'))[0].runs.slice(-1);
  const files = Object.entries(run.files).filter(([name]) => !name.includes('adjacency'));
  const runs = [{ ...run, files: Object.fromEntries(files) }];
  expect(await replay(caseOf('shop'), runs)).toMatchObject({
    evidence: { failure: { reason: 'output-unrecognised' } },
  });
});

test.for([
  ['KEYS = symmetric_values("k", 2)\n', 'symmetric values'],
  ['IDS = symmetry.nominal(name="id", limit=2)\n', 'symmetric values'],
  ['compose:\n    Part: view\n', 'composition'],
])('%j is refused', async ([text, words]) => {
  const { evidence } = await graphOf(join(folderWith({ 'a.fizz': text }), 'a.fizz'), 10);
  expect(evidence.fault).toMatchObject({
    reason: 'unsupported',
    message: expect.stringContaining(words),
    location: { line: 1 },
  });
});

test.for([
  ['a declared depth', 3, 100, 4, []],
  ['the default depth', 0, 1000, 101, ['undeclared-bound']],
  ['the limit on states, with no end in sight', 1e9, 6, 6, ['search-cut']],
])('an endless model is cut at %s', async ([, depth, maxStates, states, reasons], context) => {
  const text = `---\noptions:\n  max_actions: ${depth}\n---\naction Init:\n    n = 0\natomic action Up:\n    n += 1\n`;
  const { graph, evidence } = await graphOf(join(folderWith({ 'a.fizz': text }), 'a.fizz'), maxStates);
  skipIfMissing(context, { ...evidence.fault, engine: { name: 'fizzbee' } });
  expect([graph.states.length, graph.frontier]).toEqual([states, [states - 1]]);
  expect(evidence.gaps.map(({ reason }) => reason)).toEqual(reasons);
});

test.for([
  ['"é\\n\\"\\x01"', 'é\n"\x01'],
  ['-12345678901234567890', int('-12345678901234567890')],
  ['set([(1,), None])', { '#set': [{ '#tup': [int(1)] }, { '#unserializable': 'None' }] }],
  ['{{"a": 1.5}}', { '#set': [{ '#map': [['a', { '#unserializable': '1.5' }]] }] }],
  ['[role Node#0 (params(id = ")"),fields(s = set([1]))), Node0]', ['Node#0', 'Node0']],
  ['struct(a = False)', { a: false }],
  ['range(2)', { '#unserializable': 'range(2)' }],
  ['[1, ', { '#unserializable': '[1, ' }],
])('the pick %s', ([text, value]) => {
  expect(choiceOf(`Any:größe=${text}`)).toEqual({ größe: value });
});

test.for([
  ['choice-into-field-lost', 'Thermostat#0.Adjust', { self: 'Thermostat#0', 'self.target': int(35) }],
  ['chosen-element-change-lost', 'Unplug', { disk: { '#map': expect.arrayContaining([['name', 'b']]) } }],
])("the counterexample of %s has the author's names for its picks", async ([name, action, picks]) => {
  const { trace } = await replayed(CASES.find(({ id }) => id === `fizzbee/${name}`));
  expect(trace.states.at(-1)).toEqual({ action, picks, values: expect.anything() });
});

test.for([
  [['pear', 'apple', 'pear'], 'PASS'],
  [['pear', 'apple', 'apple'], 'VIOLATION'],
])('a log may give a bag in any order, but with each member as often: %j', async ([basket, verdict], context) => {
  const files = {
    'a.fizz': init('shop = {"basket": bag()}') + step('shop["basket"] = bag(["apple", "pear", "pear"])'),
  };
  const input = JSON.stringify({ action: 'Step', state: { shop: { basket } } });
  const result = await onRealEngine(context, ['conform', 'a.fizz', '-'], { cwd: folderWith(files), input });
  expect(result.verdict, result.message).toBe(verdict);
});

test('the graph has the steps of each order of a dict', async (context) => {
  const puts = ['a', 'b'].map((key) => action(`Put_${key}`, `d["${key}"] = 1`)).join('');
  const text = init('d = {}', 'out = ""') + puts + step('require len(d) == 2', 'out = d.keys()[0]');
  const { graph, evidence } = await graphOf(join(folderWith({ 'a.fizz': text }), 'a.fizz'), 100);
  skipIfMissing(context, { ...evidence.fault, engine: { name: 'fizzbee' } });
  expect(evidence.fault ?? evidence.failure).toBeUndefined();
  expect(new Set(graph.states.map(({ out }) => out))).toEqual(new Set(['', 'a', 'b']));
  expect(Object.keys(graph.states[0])).toEqual(['d', 'out']);
});
