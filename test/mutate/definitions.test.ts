import { expect, test } from 'vitest';
import { mutator as fizz } from '../../engines/languages/fizz/mutator.js';
import { folderWith, rsmJson } from '../support/cli.js';

const QUINT = `module a {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 3
  val smaller = n < 4
  val small = n < 3
}`;

const PLUSCAL = `---- MODULE A ----
EXTENDS Naturals
(* --algorithm a
variable n = 0;
define
  Small == n < 3
end define;
begin Up: while TRUE do n := (n + 1) % 3; end while;
end algorithm; *)
\\* BEGIN TRANSLATION
\\* END TRANSLATION
Smaller == n < 4
====`;

const MACHINE = `{ "fields": ["n"], "initial": { "n": 0 }, "transitions": [{ "set": { "n": 100 } }],
  "invariants": { "not one": { "forbid": { "n": 1 } } },
  "goal": { "require": { "n": 100 } } }`;

test.for([
  [
    'a.qnt',
    { 'a.qnt': QUINT },
    ['--engine=builtin', '--invariant=small', '--deadlock'],
    { small: 6, 'deadlock-free': undefined },
  ],
  [
    'A.tla',
    { 'A.tla': PLUSCAL, 'A.cfg': 'SPECIFICATION Spec INVARIANTS Small Smaller' },
    ['--engine=builtin'],
    { Small: 6, Smaller: 12 },
  ],
  ['a.sm.json', { 'a.sm.json': MACHINE }, ['--int-bound=100'], { 'not one': 2, goal: 3 }],
])('a mutation run of %s gives the line of each property', async ([spec, files, args, lines]) => {
  const { properties } = await rsmJson(['mutate', spec, '--max-mutants=1', ...args], { cwd: folderWith(files) });
  expect(Object.fromEntries(properties.map(({ name, location }) => [name, location?.line]))).toEqual(lines);
});

test("FizzBee's is that of its assertion", () => {
  const text = 'always assertion SafeToo:\n  return True\n\neventually always assertion Safe:\n  return True\n';
  expect(fizz.definitions({ spec: { path: 'a.fizz', text } })('Safe')).toMatchObject({ file: 'a.fizz', line: 4 });
});
