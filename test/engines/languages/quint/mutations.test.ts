import { describe, expect, test } from 'vitest';
import { answer } from '../../../../engines/checkers/builtin/answer.js';
import { withEdits } from '../../../../engines/kit/edits.js';
import { quintLibrary } from '../../../../engines/languages/quint/library.js';
import { mutationsOf } from '../../../../engines/languages/quint/mutations.js';
import { QUINT_ROOT } from '../../../support/quint.js';

const quint = quintLibrary(QUINT_ROOT);
const SAFE = [{ name: '--invariant', values: ['safe'] }];
const moduleOf = (body) => [{ path: 'm.qnt', text: `module m {\n${body}\n}` }];

/** Each change of a rule, as `before => after`. */
function changes(files, rule, flags = SAFE) {
  return mutationsOf(quint, files, flags)
    .filter((each) => each.rule === rule)
    .map(
      ({ path, start, end, text }) => `${files.find((file) => file.path === path).text.slice(start, end)} => ${text}`,
    );
}

const COUNTER = moduleOf(`
  // 🙂 counts for two in a string, and for one in Quint's source map
  var n: int
  var seen: Set[int]
  pure val SHARED = 4
  pure val ONLY_FOR_SAFE = 77
  action init = all { n' = 0, seen' = Set() }
  action up = all { n < SHARED and n >= 0, n' = n + 1, seen' = seen.union(Set(n)) }
  action rest = all { n' = n, seen' = seen }
  action step = any { up, rest }
  val safe = n <= SHARED and n < ONLY_FOR_SAFE
  temporal live = up.weakFair(n) implies eventually(n == 4)`);

describe('the mutations of a Quint model', () => {
  test.each([
    ['drop-guard', ['n < SHARED => true', 'n >= 0 => true']],
    ['negate-guard', ['n < SHARED => not(n < SHARED)', 'n >= 0 => not(n >= 0)']],
    ['shift-comparison', ['< => <=', '>= => >']],
    ['shift-constant', ['0 => 1', '0 => (-1)', '0 => 1', '0 => (-1)', '1 => 2', '1 => 0']],
    ['swap-and-or', ['and => or']],
    ['swap-plus-minus', ['+ => -']],
    ['swap-union-difference', ['union => exclude']],
    ['leave-unchanged', ["n' = n + 1 => n' = n", "seen' = seen.union(Set(n)) => seen' = seen"]],
    ['remove-action', ['up,  => ', 'rest => ']],
    ['remove-fairness', []],
  ])('%s touches the model, and nothing that only a property uses', (rule, expected) => {
    expect(changes(COUNTER, rule).toSorted()).toEqual(expected.toSorted());
  });

  test('fairness is removed from a property that is checked', () => {
    expect(changes(COUNTER, 'remove-fairness', [{ name: '--temporal', values: ['live'] }])).toEqual([
      'up.weakFair(n) => true',
    ]);
  });

  test('what an assert says is a property', () => {
    const files = moduleOf("var n: int action init = n' = 0 action step = all { assert(n < 5), n' = n }");
    expect(changes(files, 'shift-comparison', [])).toEqual([]);
  });
});

const INSTANCE = [
  { path: 'm.qnt', text: 'module m {\n  import ring(N = 3).* from "ring"\n  val safe = n < 3\n}' },
  {
    path: 'ring.qnt',
    text: `module ring {
      const N: int
      assume enough = N > 2
      var n: int
      action init = n' = 0
      /// Goes round.
      action step = any { all { n + 1 < N, n' = n + 1 }, all { n + 1 == N, n' = 0 } }
    }`,
  },
];

test.each([
  ['a counter', COUNTER],
  ['an instance of another file', INSTANCE],
])('each mutant of %s has the evidence of the same text checked from scratch', (_, original) => {
  const flags = [...SAFE, { name: '--max-steps', values: ['8'] }];
  const outcomes = mutationsOf(quint, original, flags).map((mutation) => {
    const files = original.map(({ path, text }) => ({
      path,
      text: path === mutation.path ? withEdits(text, [mutation]) : text,
    }));
    const [quick, fresh] = [{ original }, undefined].map((mutant) =>
      answer({ root: QUINT_ROOT, files, flags, mutant }, () => undefined),
    );
    // A mutant that survives is no PASS, so it gets no audit, and no look at whether it takes a step.
    const gaps = fresh.gaps.filter(({ message }) => !message.startsWith('no step is possible'));
    // Nor is any mutant explained, or held to its actions.
    const counterexample = fresh.counterexample && { ...fresh.counterexample, why: undefined };
    const omitted = { secondOpinion: undefined, blocked: undefined, actions: undefined };
    expect(quick, JSON.stringify(mutation)).toEqual({ ...fresh, gaps, counterexample, ...omitted });
    expect(fresh.fault?.reason).not.toBe('parse-error');
    return Boolean(fresh.counterexample);
  });
  expect(new Set(outcomes)).toEqual(new Set([true, false]));
});

test('a mutant is checked against the one property that is asked for, and not against its tests', () => {
  const files = moduleOf(`var n: int action init = n' = 0 action step = n' = (n + 1) % 4
    invariant first = n < 1  invariant second = n < 2  run wrongTest = init.expect(n == 9)`);
  const violated = (only) =>
    answer({ root: QUINT_ROOT, files, flags: [], mutant: { original: files, only } }, () => undefined).counterexample
      .violated;
  expect([violated(undefined), violated('second')]).toEqual([['first'], ['second']]);
});

test('a change to a helper alters the properties that use it, and a change to an action none', () => {
  const files = moduleOf(`
    var n: int
    def hasRoom(k: int): bool = k < 2
    val isLow = n < 7
    action init = n' = 0
    action step = all { hasRoom(n), isLow, n < 9, assert(isLow), n' = n + 1 }
    val wrapped = hasRoom(n)
    val safe = wrapped or n >= 2
    temporal live = step.weakFair(n) implies eventually(n == 2)`);
  const shifts = mutationsOf(quint, files, [...SAFE, { name: '--temporal', values: ['live'] }])
    .filter(({ rule }) => rule === 'shift-comparison')
    .sort((a, b) => a.start - b.start);
  expect(shifts.map(({ alters }) => alters)).toEqual([['safe'], ['assert'], []]);
});
