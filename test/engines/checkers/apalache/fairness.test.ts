import { expressionToString } from '@informalsystems/quint/dist/src/ir/IRprinting.js';
import { expect, test } from 'vitest';
import { Definitions } from '../../../../engines/checkers/apalache/faults/definitions.js';
import { fairnessChecksOf } from '../../../../engines/checkers/apalache/faults/fairness.js';
import { parsed } from '../../languages/quint/parsed.js';

const MODEL = `var n: int  action go(k) = n' = k  action step = go(1)  action q::step = step
  pure val S = Set(1, 2)  temporal done = eventually(n == 1)`;
const taken = (action) =>
  `implies(enabled(and(${action}, neq(next(n), n))), enabled(and(${action}, neq(next(n), n), q::step)))`;

test.for([
  ['weakFair(go(2), n) implies done', [taken('go(2)')]],
  ['not(strongFair(go(2), n) and weakFair(go(3), n)) or done', [taken('go(2)'), taken('go(3)')]],
  ['S.forall(p => weakFair(go(p), n) implies done)', [`forall(S, ((p) => ${taken('go(p)')}))`]],
  [
    'S.forall(p => p > 1 implies weakFair(go(p), n)) implies done',
    [`forall(S, ((p) => implies(igt(p, 1), ${taken('go(p)')})))`],
  ],
  ['{ temporal fair(j) = weakFair(go(j), n)  fair(2) implies done }', [`def j = 2 { ${taken('go(j)')} }`]],
  ['{ temporal given(a, b) = a implies b  given(weakFair(go(2), n), done) }', [taken('go(2)')]],
  ['weakFair(step, n) implies done', []],
  ['done implies weakFair(go(2), n)', []],
])('%s needs %j', ([formula, invariants]) => {
  const { declarations } = parsed(`${MODEL}\ntemporal q::temporalProps = ${formula}`).main;
  const checks = fairnessChecksOf(new Definitions(declarations));
  expect(checks.map(({ invariant }) => expressionToString(invariant))).toEqual(invariants);
});
