import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, type TestContext } from 'vitest';
import { instrumented } from '../../../../engines/checkers/tlc/graph/instrument.js';
import { GraphReader } from '../../../../engines/checkers/tlc/graph/read.js';
import { withPicks } from '../../../../engines/checkers/tlc/trace.js';
import type { StateGraph } from '../../../../engines/evidence.js';
import { canonical } from '../../../../engines/kit/itf.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { configText } from '../../../../engines/languages/tla/config.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { outlineOf } from '../../../../engines/languages/tla/outline.js';
import { graphOf } from '../../../../src/check/graph.js';
import { folderWith } from '../../../support/cli.js';
import { skipIfMissing } from '../../../support/engines.js';

beforeAll(loadGrammar);

const fixture = (name: string) => join(import.meta.dirname, 'graph', name);
const SHOP = [
  '0 Join item="ann" 1',
  '1 Hold user="ann" 2',
  '2 Pay user="ann" amount={"#bigint":"1"} 3',
  '3 Look seen="ann" 3',
];

function shop() {
  const sources = new Sources();
  return loadModel(sources.read(fixture('Shop.tla')), { sources, libraries: [] });
}

const stepsOf = ({ edges }: StateGraph) =>
  edges.map(({ from, action, picks, to }) =>
    [from, action, ...Object.entries(picks).map(([name, value]) => `${name}=${canonical(value)}`), to].join(' '),
  );

function read(printed: string, maxStates: number, pieceLength = printed.length) {
  const reader = new GraphReader(instrumented(shop(), maxStates).legend, maxStates);
  for (let at = 0; at < printed.length; at += pieceLength) reader.add(printed.slice(at, at + pieceLength));
  return reader.graph;
}

async function onTlc(context: TestContext, path: string, maxStates = 100) {
  const exploration = await graphOf(path, maxStates, { cache: false, engine: 'tlc' });
  skipIfMissing(context, { ...exploration.evidence.fault, engine: { name: 'tlc' } });
  return exploration;
}

test('the instrumented model checks nothing, parses, and keeps its lines', () => {
  const { model, texts } = instrumented(shop(), 9);
  expect(configText(model.config)).not.toMatch(/Never|Cheap/);
  const text = texts.get('Shop')!;
  expect(outlineOf(text).tree).toBeDefined();
  expect(text.split('\n').length).toBe(model.root.file.text.split('\n').length);
});

test('an action that only wraps another names no step', () => {
  expect(instrumented(shop(), 9).actions).toEqual(['Hold', 'Pay', 'Look']);
});

test.for(['1.7.4', '2026.03'])('reads what TLC %s printed, in pieces of any length', (version) => {
  const printed = readFileSync(fixture(`Shop.${version}.txt`), 'utf8');
  const graph = read(printed, 100);
  expect(stepsOf(graph)).toEqual(SHOP);
  expect(graph).toMatchObject({ initial: [0], frontier: [2] });
  expect(graph.states[2]).toEqual({ holder: 'ann', paid: { '#bigint': '0' }, queue: { '#set': ['ann'] } });
  for (const length of [1, 2, 7, 100]) expect(read(printed, 100, length)).toEqual(graph);
  expect(read(printed, 1)).toMatchObject({ states: { length: 2 }, edges: { length: 1 }, frontier: [1] });
});

test('a value that TLC left unexpanded spoils no other', () => {
  const { states } = read('<<"RsmInitial", <<"a, b", SUBSET Nat, {}>>, "RsmEnd">>\n', 9);
  expect(states).toEqual([{ holder: 'a, b', paid: { '#unserializable': 'SUBSET Nat' }, queue: { '#set': [] } }]);
});

test("a counterexample's step gets its arguments under their names", () => {
  const states = ['Pay("ann")', 'Pay', 'Pay(1,2)'].map((action) => ({ action, values: {} }));
  expect(withPicks({ states, loop: null }, shop()).states).toEqual([
    { action: 'Pay("ann")', picks: { user: 'ann' }, values: {} },
    ...states.slice(1),
  ]);
});

test('TLC explores past a broken invariant, up to a constraint or the limit', async (context) => {
  const { graph, evidence } = await onTlc(context, fixture('Shop.tla'));
  expect(evidence.bounds).toEqual([{ name: 'CONSTRAINT', value: 'Cheap', declared: true, reached: true }]);
  expect(stepsOf(graph!)).toEqual(SHOP);
  expect(await onTlc(context, fixture('Shop.tla'), 1)).toMatchObject({ graph: { frontier: [0] } });
});

test('a PlusCal step has its process and its with, past a failed assert', async (context) => {
  const { graph } = await onTlc(context, fixture('Dice.tla'));
  expect(stepsOf(graph!)).toEqual([1, 2].map((eyes) => `0 Roll self="ann" eyes={"#bigint":"${eyes}"} ${eyes}`));
});

test('an argument that has no value is left out, and a real fault has its line', async (context) => {
  const path = (next: string) =>
    join(
      folderWith({
        'M.tla': `---- MODULE M ----\nEXTENDS Sequences\nVARIABLE q\nInit == q = <<>>\n${next}\n====\n`,
        'M.cfg': 'INIT Init NEXT Next',
      }),
      'M.tla',
    );
  const lazy = await onTlc(context, path("Take(head) == q' = IF q = <<>> THEN q ELSE head\nNext == Take(Head(q))"));
  expect(stepsOf(lazy.graph!)).toEqual(['0 Take 0']);
  const broken = await onTlc(context, path("Next == q' = Head(q)"));
  expect(broken.evidence.failure).toMatchObject({ reason: 'evaluation-error', location: { line: 5 } });
});

test('the same model in Quint has the same graph', async (context) => {
  const shapeOf = ({ states, edges }: StateGraph) =>
    edges
      .map(({ from, to, action, picks }) => canonical([states[from]!, action.toLowerCase(), picks, states[to]!]))
      .sort();
  const [tla, quint] = [await onTlc(context, fixture('Till.tla')), await graphOf(fixture('till.qnt'), 100)];
  expect(tla.graph!.edges.length).toBeGreaterThan(8);
  expect(shapeOf(tla.graph!)).toEqual(shapeOf(quint.graph!));
});
