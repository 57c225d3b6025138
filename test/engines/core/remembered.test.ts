/** What the emitter remembers, or takes out of a loop, changes no step. The reference interpreter does neither. */
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ReferenceAuditor } from '../../../engines/core/audit/auditor.js';
import { auditStates } from '../../../engines/core/audit/pass.js';
import { actionsToCache } from '../../../engines/core/emit/footprint.js';
import { loadGrammar } from '../../../engines/languages/tla/grammar.js';
import { folderWith } from '../../support/cli.js';
import { seededRandom } from '../../support/random.js';
import { tla } from '../../support/tla.js';
import { checkOf } from '../languages/tla/lower/checked.js';

beforeAll(loadGrammar);

/** `tick` is in no action's key, so each action meets the same inputs twice. */
const PRELUDE = `EXTENDS Naturals, FiniteSets
VARIABLES x, y, s, tick
Init == x \\in 0..2 /\\ y \\in 0..2 /\\ s \\in SUBSET {0, 1} /\\ tick \\in 0..1
Count(n) == Cardinality({m \\in 0..3 : m < n})
AboveY == {m \\in 0..2 : m > y}
Later(v, k) == IF k = 0 THEN Count(v) ELSE 0
`;

function agreed(actions) {
  const folder = folderWith({
    'M.tla': tla('M', PRELUDE + actions),
    'M.cfg': 'INIT Init NEXT Next CHECK_DEADLOCK FALSE',
  });
  const check = checkOf(join(folder, 'M.tla'));
  check.search.advance();
  expect(check.search.halt, actions).toBeUndefined();
  const { program } = check.system;
  const all = [...Array(check.search.table.count).keys()];
  expect(auditStates(check, new ReferenceAuditor(program), all), actions).toMatchObject({ states: all.length });
  return actionsToCache(program).size;
}

const REST = 'UNCHANGED <<y, s, tick>>';

test.for([
  ['a variable that only a guard reads', `Next == (\\E m \\in s : m = y) /\\ x' = 0 /\\ ${REST}`, 1],
  ['a variable that only a definition reads', `Next == x' = Cardinality(AboveY) /\\ ${REST}`, 1],
  ['an argument', `Set(n) == x' = Count(n) /\\ ${REST}\nNext == \\E n \\in 0..2 : Set(n) \\/ Set(y)`, 1],
  [
    'a set as an argument',
    `Set(t) == (\\E m \\in t : x' = m) /\\ ${REST}\nNext == Set({y, 0}) \\/ Set(s \\cup {2})`,
    1,
  ],
  [
    'an operator as an argument',
    `Set(Op(_)) == x' = Count(Op(0)) /\\ ${REST}\nNext == Set(LAMBDA n : y) \\/ Set(LAMBDA n : 0)`,
    1,
  ],
  [
    'a variable that one branch keeps and another sets',
    `Next == x' = Count(1) /\\ (IF x = 0 THEN y' = 0 ELSE UNCHANGED y) /\\ UNCHANGED <<s, tick>>`,
    1,
  ],
  ['a kept variable that is read primed', `Next == ${REST} /\\ x' = Count(y')`, 1],
  ['a copy of another variable', `Next == x' = y /\\ y' = Count(1) /\\ UNCHANGED <<s, tick>>`, 1],
  [
    'an action that is also a part of another',
    `A == x' = Count(y) /\\ ${REST}\nNext == A \\/ (x' = 1 /\\ (A \\/ A))`,
    1,
  ],
  [
    'an action under ENABLED',
    `A == y = 1 /\\ x' = Count(y) /\\ ${REST}\nNext == A \\/ (~ENABLED A /\\ x' = 0 /\\ ${REST})`,
    1,
  ],
  [
    'a loop that reads what it assigns',
    `Next == \\E n \\in 0..2 : x' = n /\\ y' = Count(x') /\\ UNCHANGED <<s, tick>>`,
    1,
  ],
  [
    'a loop with a lazy argument that reads what it assigns',
    `RECURSIVE Go(_, _)
Go(v, k) == IF k > 0 THEN Go(v, k - 1) ELSE \\E n \\in 0..2 : x' = n /\\ y' = Later(v, k) /\\ UNCHANGED <<s, tick>>
Next == Go(x' + 0, 1)`,
    1,
  ],
  [
    'a part of a loop that has no value where it is not reached',
    `Next == \\E n \\in s : x' = (IF y = 0 THEN n ELSE Count(2 \\div y)) /\\ ${REST}`,
    1,
  ],
  [
    'a set that is made of local names alone',
    `Next == \\E n \\in 0..2 : LET k == 2 \\div x IN x' = Cardinality({m \\in 0..1 : m < n}) /\\ y' = Cardinality({m \\in {} : m < k}) /\\ UNCHANGED <<s, tick>>`,
    1,
  ],
  [
    'a local name that has no value, in a set that does not need it',
    `Next == \\E n \\in 0..2 : LET k == 2 \\div n IN x' = Cardinality({m \\in 1..n : m < k}) /\\ ${REST}`,
    1,
  ],
])('%s', ([, actions, remembered]) => {
  expect(agreed(actions)).toBe(remembered);
});

/** `<kind>` is a hole, `@` makes a bound name its own, and `<name>` is any number that is in scope. */
const GRAMMAR = {
  int: [
    ['<name>', '<name>', '1'],
    [
      'Count(<int>)',
      'Cardinality(<set>)',
      '(<int> + <int>)',
      '(IF <bool> THEN <int> ELSE <int>)',
      '(LET v@ == <int> IN <int@>)',
      '[v@ \\in 0..1 |-> <int@>][1]',
    ],
  ],
  set: [
    ['s', 'AboveY', '{<name>}'],
    ['{v@ \\in <set> : <bool@>}', '{<int@> : v@ \\in <set>}', '(<set> \\cup <set>)', '(<set> \\ {<int>})'],
  ],
  bool: [
    ['(<name> < <name>)'],
    ['(<int> \\in <set>)', '(\\E v@ \\in <set> : <bool@>)', '(\\A v@ \\in <set> : <bool@>)'],
  ],
  setX: [
    ['UNCHANGED x', "x' = <name> % 3"],
    ["x' = <int> % 3", '(<setX> \\/ <setX>)', '(<bool> /\\ <setX>)', '(\\E v@ \\in <set> : <setX@>)'],
  ],
  setY: [['UNCHANGED y'], ["y' = (x' + <int>) % 3", '(IF <bool> THEN <setY> ELSE <setY>)', 'UNCHANGED y']],
  setS: [['UNCHANGED s'], ["s' = <set> \\cap {0, 1}", 'UNCHANGED s']],
  action: [[], ['(<bool> /\\ <setX> /\\ <setY> /\\ <setS> /\\ UNCHANGED tick)']],
};

function randomActions(random) {
  let serial = 0;
  const any = (list) => list[random(list.length)];
  const draw = (kind, depth, names) => {
    if (kind === 'name') return any(names);
    const [leaves, rules] = GRAMMAR[kind];
    const name = `v${serial++}`;
    return any(depth > 0 ? rules : leaves)
      .replaceAll('v@', name)
      .replace(/<(\w+)(@?)>/g, (_, part, binds) => draw(part, depth - 1, binds ? [...names, name, name] : names));
  };
  const action = (...names) => draw('action', 2 + random(3), ['x', 'y', ...names]);
  return `A(k) == ${action('k')}\nNext == \\E n \\in 0..1 : A(n) \\/ A(n + x) \\/ ${action('n')}`;
}

test('random actions', () => {
  const rounds = Array.from({ length: Number(process.env.RSM_ROUNDS ?? 25) }, (_, seed) => seed);
  const remembered = rounds.filter((seed) => agreed(randomActions(seededRandom(seed))) > 0);
  expect(remembered.length).toBeGreaterThan(rounds.length / 2);
});
