import { expect, test } from 'vitest';
import { language as fizz } from '../../engines/languages/fizz/index.js';
import { language as quint } from '../../engines/languages/quint/index.js';
import { mutator } from '../../engines/languages/quint/mutator.js';
import { language as tla } from '../../engines/languages/tla/index.js';
import { creditAlone } from '../../src/mutate/credit.js';
import { markEquivalent, shapeOf } from '../../src/mutate/equivalence.js';
import { excusesIn } from '../../src/mutate/exempt.js';
import { evenSample } from '../../src/mutate/sample.js';
import { trialOf } from '../../src/mutate/trial.js';
import { judge } from '../../src/verdict/judge.js';

test.each([
  [quint, 'a // NO-MUTATE: why not\nb', 'a // NO-MUTATE: why not'],
  [quint, 'a\n// NO-MUTATE: why not\n\n// More words.\nb\nc', 'b'],
  [quint, '/* NO-MUTATE: why not */ a\nb', '/* NO-MUTATE: why not */ a'],
  [tla, '(* NO-MUTATE: why not *)\nb', 'b'],
  [tla, '  \\* NO-MUTATE: why not\n  /\\ b', '  /\\ b'],
  [fizz, 'a\nb  #NO-MUTATE:why not', 'b  #NO-MUTATE:why not'],
])('a comment exempts one line: %#', (language, text, line) => {
  const found = excusesIn({ path: 'spec', text }, language, mutator);
  expect(found.map(({ start, end, reason }) => [text.slice(start, end), reason])).toEqual([[line, 'why not']]);
});

test.each(['a // NO-MUTATE', 'a // NO-MUTATE:  ', '/* NO-MUTATE: */ a'])('"%s" lacks a reason', (text) => {
  expect(() => excusesIn({ path: 'spec', text }, quint, mutator)).toThrow('needs a reason');
});

test('a sample is even over rules and places, and its seed decides it', () => {
  const all = Array.from({ length: 100 }, (_, at) => ({ at, rule: at % 5 ? 'shift-constant' : 'drop-guard' }) as const);
  const sample = evenSample(all, 10, 1);
  const guards = sample.filter(({ rule }) => rule === 'drop-guard');
  expect([sample.length, ...guards.map(({ at }) => at < 50)]).toEqual([10, true, false]);
  expect(evenSample(all, 10, 1)).toEqual(sample);
  expect(evenSample(all, 10, 2)).not.toEqual(sample);
  expect(evenSample(all, 99, 1)).toHaveLength(99);
});

test('the shape of a graph ignores the order of states and sets, but not of lists, nor a label', () => {
  const graph = (held: object, action = 'a', [from, to] = [0, 1]) => ({
    states: [{ x: true }, { x: held as never }].map((_, at, both) => both[at === from ? 0 : 1]),
    initial: [from],
    edges: [{ from, to, action, picks: {} }],
    frontier: [],
  });
  expect(shapeOf(graph({ '#set': ['p', 'q'] }))).toBe(shapeOf(graph({ '#set': ['q', 'p'] }, 'a', [1, 0])));
  expect(shapeOf(graph(['p', 'q']))).not.toBe(shapeOf(graph(['q', 'p'])));
  expect(shapeOf(graph([]))).not.toBe(shapeOf(graph([], 'b')));
});

const outcome = (evidence: object) => judge({ properties: [{ name: 'P' }], ...evidence }, { spec: 's', engine: null });
const broken = (reason: string, ...violated: string[]) =>
  outcome({ counterexample: { reason, message: '', violated, trace: null } });
const failed = (reason: string) => outcome({ fault: { reason, message: '' } });
const trial = (result) => trialOf({} as never, result);

test('only a counterexample kills, a deadlock credits none, and a crash decides nothing', () => {
  const results = [
    broken('invariant-violated', 'P'),
    broken('deadlock'),
    broken('test-failed', 'aTest'),
    failed('parse-error'),
    failed('engine-failed'),
  ];
  expect(results.map(trial).map(({ status, killedBy }) => [status, ...killedBy])).toEqual([
    ['killed', 'P'],
    ['killed'],
    ['undecided'],
    ['invalid'],
    ['undecided'],
  ]);
});

test('a property is run alone until it kills, and the runs that did not decide are counted', async () => {
  const alone = async (answers: object[]) => {
    const trials = answers.map(() => trial(broken('deadlock')));
    const each = async (items, work) => {
      for (const [index, item] of items.entries()) await work(item, index);
    };
    const undecided = await creditAlone(
      'P',
      trials,
      { each, check: async () => answers.shift() } as never,
      () => undefined,
    );
    return { undecided, kills: trials.map(({ killedBy }) => killedBy.length), unasked: answers.length };
  };
  const [holds, kills] = [outcome({ finished: true, hasInitialState: true }), broken('invariant-violated', 'P')];
  expect(await alone([holds, kills, kills])).toEqual({ undecided: 0, kills: [0, 1, 0], unasked: 1 });
  expect(await alone([holds, failed('engine-failed')])).toEqual({ undecided: 1, kills: [0, 0], unasked: 0 });
});

test.for([
  [[], broken('invariant-violated', 'P'), ['killed', 'P']],
  [['P'], broken('invariant-violated', 'P'), ['invalid']],
  [['P'], broken('invariant-violated', 'P', 'Q'), ['killed', 'Q']],
  [['P'], broken('deadlock'), ['killed']],
  [[], broken('assertion-failed'), ['killed']],
  [['assert'], broken('assertion-failed'), ['invalid']],
  [[], { ...broken('assertion-failed'), properties: [{ name: 'assert' }] }, ['killed', 'assert']],
  [['assert'], { ...broken('assertion-failed'), properties: [{ name: 'Assert' }] }, ['invalid']],
])('a property gets no credit for a change to itself: %#', ([alters, result, expected]) => {
  const { status, killedBy } = trialOf({ alters } as never, result);
  expect([status, ...killedBy]).toEqual(expected);
});

test.each([
  ['internal-error', ['1 survivor may be equivalent, but could not be compared: it broke']],
  ['unsupported', []],
])('a comparison that fails with %s', async (reason, warnings) => {
  const result = { stats: { distinctStates: 1 } };
  const graph = { states: [{}], initial: [0], edges: [], frontier: [] };
  const lab = {
    graph: async (_, mutation) =>
      mutation ? { evidence: { fault: { reason, message: 'it broke' } } } : { graph, evidence: {} },
    each: (items, work) => Promise.all(items.map(work)),
  };
  const trials = [{ status: 'survived', mutation: { rule: 'drop-guard' }, result }];
  expect(await markEquivalent(trials, result, lab, () => undefined)).toEqual(warnings);
});
