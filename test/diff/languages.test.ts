import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as graphs from '../../src/check/graph.js';
import { Version } from '../../src/diff/version.js';
import { ROOT } from '../support/cli.js';
import { skipIfMissing } from '../support/engines.js';
import { recordingsOf, replayExactly } from '../support/recording.js';
import { diffOf, edited, gist, machine, QUINT, TLA } from './specs.js';

const changing =
  (files) =>
  async ([, edits, expected, options]) =>
    expect(gist(await diffOf(files, edited(files, ...edits), options))).toEqual(expected);

describe('Quint', () => {
  test.for([
    [
      'a rewording',
      [
        ['within', 'atMost'],
        ['n <= most', 'most >= n // the same'],
        [/\bk\b/g, 'other'],
        ['move', 'shift'],
        ['ROOM', 'SIZE'],
        ['inside > 0, shift(-1)', '\n shift(-1),\n inside > NOBODY'],
        ['var inside', 'pure val NOBODY = 0\n  var inside'],
        ['enter, leave, evacuate', 'evacuate, any { leave, enter }'],
      ],
      { exit: 0 },
    ],
    [
      'an action that is dropped with no state lost',
      [['enter, leave, evacuate', 'enter, leave']],
      { exit: 1, lost: 'start,enter,enter,evacuate', 'actions removed': 'evacuate' },
    ],
    [
      'a helper of a property, fairness and a constant',
      [
        ['n <= most', 'n <= most + 1'],
        ['weakFair', 'strongFair'],
        ['ROOM = 2', 'ROOM = 3'],
      ],
      {
        exit: 1,
        gained: 'start,enter,enter,enter',
        'actions changed': 'enter',
        'properties changed': 'fits,empties',
        'fairness changed': 'evacuate',
        'constants changed': 'ROOM',
      },
    ],
  ])('%s', changing(QUINT));

  const tested = edited(QUINT, ['  val fits', '  run enterTest = init.then(enter).expect(inside == 1)\n  val fits']);
  const onlyTests = {
    'sum.qnt': 'module sum {\n  pure def twice(n) = 2 * n\n  run twiceTest = assert(twice(1) == 2)\n}\n',
  };

  test('a test is a property, which a reworded action does not change', async () => {
    expect(gist(await diffOf(tested, QUINT))).toEqual({ exit: 1, 'properties removed': 'enterTest' });
    await changing(tested)(['', [['inside < ROOM', 'inside != ROOM']], { exit: 0 }]);
  });

  test('a spec may have only tests', async () => {
    await changing(onlyTests)(['', [['2 * n', 'n * 2']], { exit: 0 }]);
    await changing(onlyTests)(['', [['== 2', '> 0']], { exit: 1, 'properties changed': 'twiceTest' }]);
  });

  test('the way to an assertion that now fails is a behaviour gained', async () => {
    const asserting = edited(QUINT, ['inside > 0,', 'inside > 0, assert(inside < 3),']);
    const result = await diffOf(asserting, edited(asserting, ['inside < ROOM', 'inside <= ROOM']));
    expect(gist(result)).toEqual({ exit: 1, gained: 'start,enter,enter,enter' });
    expect(result).toMatchObject({ message: expect.stringMatching(/an assert failed/), new: { states: null } });
  });
});

describe('TLA+', () => {
  const history = [
    ['VARIABLE inside', 'VARIABLE inside, seen'],
    ['<<inside>>', '<<inside, seen>>'],
    ['Init == ', 'Init == seen = FALSE /\\ '],
    [/(Enter|Leave|Evacuate) == /g, "$1 == seen' = TRUE /\\ "],
  ];
  test.for([
    [
      'a rewording',
      [
        [
          'Within(inside, 2) /\\ \\A k \\in {7, 8} : Sum(inside) # k',
          '(\\A j \\in {8, 7} : j # Sum(inside)) /\\ inside <= 2',
        ],
        ['Sum', 'Total'],
        ['Out', 'Away'],
        ['Next', 'Step'],
        ['Leave \\/ Evacuate', '\n  \\* Either way.\n  \\/ Evacuate\n  \\/ Leave'],
        ["inside < Room /\\ inside' = inside + 1", "inside' = 1 + inside /\\ Room > inside"],
      ],
      { exit: 0 },
    ],
    ['a guard that means the same', [['inside > 0', 'inside # 0']], { exit: 0 }],
    ['a variable that only watches', history, { exit: 0 }],
    [
      'an action that is dropped with no state lost',
      [['Leave \\/ Evacuate', 'Leave']],
      { exit: 1, lost: 'start,Enter,Enter,Evacuate', 'actions removed': 'Evacuate' },
    ],
    [
      'an action that can never fire',
      [['Next == ', "Never == inside = 7 /\\ inside' = 0\nNext == Never \\/ "]],
      { exit: 1, 'actions added': 'Never' },
    ],
    [
      'an action that takes a step that another has too',
      [['inside = 2 /\\', 'inside > 0 /\\']],
      { exit: 1, 'actions changed': 'Evacuate' },
    ],
    [
      'a branch with no name',
      [['Next == ', "Next == (inside = 0 /\\ inside' = 2) \\/ "]],
      { exit: 1, gained: 'start,Next', 'actions changed': 'Next' },
    ],
    ['another initial state', [['Init == inside = 0', 'Init == inside \\in {0, 1}']], { exit: 1, gained: 'start' }],
    ['a helper of a property', [['n <= most', 'TRUE']], { exit: 1, 'properties changed': 'Fits' }],
    ['a recursive helper', [['n + Sum', 'inside + Sum']], { exit: 1, 'properties changed': 'Fits' }],
    ['an assertion', [['inside < 9', 'TRUE']], { exit: 1, 'properties changed': 'assert' }],
    [
      'checks that are switched off',
      [['INVARIANT Fits', 'CHECK_DEADLOCK FALSE']],
      { exit: 1, 'properties removed': 'Fits,deadlock-free' },
    ],
    [
      'fairness',
      [['WF_vars(Leave)', 'SF_vars(Leave) /\\ WF_vars(Enter)']],
      { exit: 1, 'fairness added': 'Enter', 'fairness changed': 'Leave' },
    ],
    [
      'a constant',
      [['Room = 2', 'Room = 1']],
      { exit: 1, lost: 'start,Enter,Enter', 'actions changed': 'Enter', 'constants changed': 'Room' },
    ],
    ['a constant that the caller sets in both', [['Room = 2', 'Room = 1']], { exit: 0 }, { constants: { Room: '3' } }],
    [
      'a declared bound',
      [
        ['INVARIANT', 'CONSTRAINT Few\nINVARIANT'],
        ['Fits ==', 'Few == inside < 2\nFits =='],
      ],
      { exit: 1, lost: 'start,Enter,Enter' },
    ],
    [
      'no variable in common',
      [
        ['inside', 'count'],
        ['INVARIANT Fits', ''],
      ],
      { exit: 1, 'properties removed': 'Fits', 'properties changed': 'assert' },
    ],
  ])('%s', changing(TLA));

  const endless = edited(TLA, ['inside < Room /\\ ', ''], ['inside < 9', 'TRUE']);

  test('a search that is cut is undecided, unless a difference is sure', async () => {
    const late = edited(endless, ['inside > 0', 'inside > 0 /\\ inside # 70']);
    expect(await diffOf(endless, late, { maxStates: 50 })).toMatchObject({
      exitCode: 3,
      reason: 'search-cut',
      lost: null,
    });
    expect(await diffOf(endless, late, { maxStates: 90 })).toMatchObject({ exitCode: 1, gained: null });
    expect(gist(await diffOf(endless, edited(endless, ...history), { maxStates: 50 }))).toEqual({ exit: 3 });
  });

  test('a declared bound is part of the model, except under strict', async () => {
    const args = ['--max-steps', '4'];
    expect(await diffOf(endless, endless, { args })).toMatchObject({
      exitCode: 0,
      message: 'nothing differs, within --max-steps 4',
    });
    expect(await diffOf(endless, endless, { args, strict: true })).toMatchObject({
      exitCode: 3,
      reason: 'strict-bound',
    });
  });

  test('with no front end, properties and fairness go by their syntax, and actions by the graph', async () => {
    const spy = vi.spyOn(Version.prototype, 'lowered').mockResolvedValue(undefined);
    onTestFinished(() => spy.mockRestore());
    await changing(TLA)(['', [['n <= most', '\n  n <= (* at *) most']], { exit: 0 }]);
    await changing(TLA)([
      '',
      [
        ['n <= most', 'TRUE'],
        ['WF_', 'SF_'],
        ['Leave \\/ Evacuate', 'Leave'],
      ],
      {
        exit: 1,
        lost: 'start,Enter,Enter,Evacuate',
        'actions removed': 'Evacuate',
        'properties changed': 'Fits',
        'fairness changed': 'Leave',
      },
    ]);
  });
});

describe('a property', () => {
  const withFits = (formula) => edited(TLA, [/Fits == .*/g, `Fits == ${formula}`]);
  test.for([
    ['inside <= 2', '~(inside > 2)', 0],
    ['inside <= 2', '~(inside >= 2)', 1],
    ['inside = 1 => inside < 2', '~(inside = 1 /\\ inside >= 2)', 0],
    ['inside = 1 => inside < 2', 'inside < 2 => inside = 1', 1],
    ['\\A k \\in {7, 8} : inside # k', '~\\E k \\in {7, 8} : inside = k', 0],
    ['\\A k \\in {7, 8} : inside # k', '~\\A k \\in {7, 8} : inside = k', 1],
  ])('%s against %s exits %i', async ([old, next, exit]) => {
    expect((await diffOf(withFits(old), withFits(next))).exitCode).toBe(exit);
  });

  test.for(['<<inside>>', '<<inside, seen>>'])(
    'is the same with a new variable, and the subscript %s',
    async (vars) => {
      const next = edited(
        TLA,
        ['VARIABLE inside', 'VARIABLES inside, seen'],
        ['<<inside>>', `${vars} `],
        ['[][Next]_vars', '[][Next]_<<inside, seen>>'],
        ['Init == ', 'Init == seen = FALSE /\\ '],
        [/(inside' = .*)/g, "$1 /\\ seen' = TRUE"],
      );
      expect(gist(await diffOf(TLA, next))).toEqual({ exit: 0 });
    },
  );
});

describe('PlusCal', () => {
  const files = {
    'Up.tla': `---- MODULE Up ----
EXTENDS Naturals, TLC
(* --algorithm Up { variable n = 0;
  fair process (p \\in {1, 2}) { Add: n := n + 1; Look: assert n > 0; } } *)
====
`,
    'Up.cfg': 'SPECIFICATION Spec\n',
  };
  test.for([
    ['a rewording', [['Look:', '\n\n  Look:']], { exit: 0 }],
    [
      'an assertion and fairness',
      [
        ['assert n > 0', 'skip'],
        ['fair ', ''],
      ],
      { exit: 1, 'properties removed': 'assert', 'fairness removed': 'p' },
    ],
  ])('%s', changing(files));
});

describe('a JSON machine', () => {
  test('may need --int-bound', async () => {
    const files = { 'm.sm.json': machine({ invariants: { fits: { forbid: { inside: 100 } } } }) };
    const result = await diffOf(files, edited(files, ['wait', 'rest']), { args: ['--int-bound', '100'] });
    expect(gist(result)).toEqual({ exit: 1, 'actions added': 'rest', 'actions removed': 'wait' });
  });

  const { transitions } = JSON.parse(machine());
  const unlabelled = transitions.map(({ when, set }) => ({ when, set }));
  test.for([
    ['another order', { transitions: unlabelled }, { transitions: unlabelled.toReversed() }, { exit: 0 }],
    [
      'a step that changed nothing',
      {},
      { transitions: transitions.slice(0, 2) },
      { exit: 1, 'actions removed': 'wait' },
    ],
    ['a property', {}, { invariants: { fits: { forbid: { inside: 3 } } } }, { exit: 1, 'properties changed': 'fits' }],
    [
      'no variable in common',
      { invariants: {} },
      JSON.parse(machine({ invariants: {} }).replaceAll('inside', 'count')),
      { exit: 3 },
    ],
  ])('%s', async ([, old, next, expected]) => {
    expect(gist(await diffOf({ 'a.sm.json': machine(old) }, { 'a.sm.json': machine(next) }))).toEqual(expected);
  });

  test('with a byte order mark and CRLF is the same', async () => {
    const saved = `\uFEFF${machine().replaceAll('\n', '\r\n')}`;
    expect(await diffOf({ 'a.sm.json': machine() }, { 'a.sm.json': saved })).toMatchObject({
      exitCode: 0,
      new: { states: 2, edges: 3 },
    });
  });
});

describe('FizzBee', () => {
  const folder = join(ROOT, 'test/engines/checkers/fizzbee/graphs/shop');
  const shop = readFileSync(join(folder, 'spec.fizz'), 'utf8');
  const files = {
    'spec.fizz': `${shop}\ndef few(them):\n    return all([user in USERS for user in them])\nalways assertion Known:\n    return few(paid)\n`,
  };
  test.for([
    [
      'a rewording',
      [
        ['few', 'listed'],
        ['them', 'buyers'],
        ['user in USERS for user in', 'u in USERS  for u in'],
        ['USERS', 'PEOPLE'],
        ['"ann"', "'ann'"],
        ['Known:', 'Known: # all'],
        ['return listed(paid)', 'return (listed(paid))'],
      ],
      { exit: 0 },
    ],
    [
      'an action that is dropped with no state lost',
      [[/atomic action Look:[^]*?pass/g, '']],
      { exit: 1, 'actions removed': 'Look' },
    ],
    ['a helper of a property', [['all(', 'any(']], { exit: 1, 'properties changed': 'Known' }],
    [
      'fairness and deadlock',
      [
        ['atomic action Pay', 'atomic fair<strong> action Pay'],
        ['detection: true', 'detection: false'],
      ],
      { exit: 1, 'fairness added': 'Pay', 'properties removed': 'deadlock-free' },
    ],
  ])('%s', async (row) => {
    // None of these changes a step, so each version has the recorded graph, less the actions that it lacks.
    const recorded = { id: 'shop', folder, command: 'graph', spec: 'spec.fizz', args: [], maxStates: 1000 };
    const { graph, evidence } = await replayExactly(recorded, recordingsOf(recorded)[0].runs);
    const spy = vi.spyOn(graphs, 'graphOf').mockImplementation(async (path) => {
      const edges = graph.edges.filter(({ action }) => readFileSync(path, 'utf8').includes(`action ${action}`));
      return { evidence, graph: { ...graph, edges } };
    });
    onTestFinished(() => spy.mockRestore());
    await changing(files)(row);
  });

  test('on the real engine, a dropped action shows, and a rewording does not', async (context) => {
    const door = {
      'door.fizz': [
        'action Init:\n    inside = 0',
        'atomic action Enter:\n    require inside < 2\n    inside += 1',
        'atomic action Leave:\n    require inside > 0\n    inside -= 1',
        'atomic action Evacuate:\n    require inside == 2\n    inside = 0',
        'always assertion Fits:\n    return inside <= 2\n',
      ].join('\n'),
    };
    const dropped = await diffOf(door, edited(door, [/atomic action Evacuate:[^]*?= 0/g, '']));
    skipIfMissing(context, { ...dropped, engine: { name: 'fizzbee' } });
    expect(gist(dropped)).toEqual({ exit: 1, lost: 'start,Enter,Enter,Evacuate', 'actions removed': 'Evacuate' });
    await changing(door)([
      '',
      [
        ['inside += 1', 'inside = 1 + inside'],
        ['inside <= 2', '(2 >= inside)'],
      ],
      { exit: 0 },
    ]);
  });
});
