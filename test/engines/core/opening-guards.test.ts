/** The guards that a choice makes before it calls a branch's action change neither the steps nor the failures. */
import { expect, test } from 'vitest';
import { builtIn } from '../../support/quint.js';

const DEFINITIONS = `var at: int -> int  var other: int -> int
action init = all { at' = Map(1 -> 0, 2 -> 0), other' = Map(1 -> 1, 2 -> 1) }
action move(who, before, after) = all { at.get(who) == before, at' = at.set(who, after), other' = other }
action clear(who) = all { other.get(who) == 1, other' = other.set(who, 0), at' = at }
action follow(who, leader) = all { at.get(leader) == 1, move(who, 0, 2) }
action never(who) = all { at.get(who) == 7, move(who, 0, 1 / 0) }
val safe = at.get(1) < 9`;
const checked = (step) => builtIn(`${DEFINITIONS}\naction step = ${step}`);

test.for([
  ['another variable', 'any { move(1, 0, 1), clear(1) }', 4],
  ['the key of another round', '{ nondet p = Set(1, 2).oneOf()  any { move(p, 0, 1), move(p, 1, 2) } }', 9],
  ['another key', 'any { move(1, 0, 1), follow(2, 1) }', 3],
])('a branch does not take the value that was looked up for %s', ([, step, states]) => {
  expect(checked(step)).toMatchObject({ verdict: 'PASS', stats: { distinctStates: states } });
});

test.for(['follow(3, 1)', 'never(1)'])('what would fail behind the false guard of %s is not evaluated', (branch) => {
  expect(checked(`any { move(1, 0, 2), ${branch} }`)).toMatchObject({ verdict: 'PASS', stats: { distinctStates: 2 } });
});

test.for([
  ['a guard', 'any { move(1, 0, 1), follow(3, 1) }', /no key 3/],
  ['an argument, though the guard is false', 'any { move(1, 0, 1), move(1, 5, 1 / 0) }', /zero/],
])('a failure in %s is still an error', ([, step, message]) => {
  expect(checked(step)).toMatchObject({ verdict: 'ERROR', message: expect.stringMatching(message) });
});
