import { describe, expect, test } from 'vitest';
import { builtIn } from '../../../support/quint.js';

const int = (value) => ({ '#bigint': String(value) });
const story = ({ trace }) =>
  trace.states
    .slice(1)
    .map(({ action, picks = {} }) =>
      [action, ...Object.entries(picks).map(([name, value]) => `${name}=${value['#bigint'] ?? value}`)].join(' '),
    );
const counter = (step, safe = 'n < 99') =>
  `var n: int\naction init = n' = 0\naction step = ${step}\nval safe = ${safe}`;

describe('states', () => {
  test.for([
    [
      'a pick in init',
      `var n: int action init = { nondet k = 1.to(5).oneOf() n' = k } action step = n' = n val safe = n > 0`,
      5,
    ],
    [
      'choices side by side, in called actions',
      `var a: int var b: int
      action init = all { a' = 0, b' = 0 }
      action left = any { a' = 1, a' = 2 }
      action right(top) = { nondet k = 1.to(top).oneOf() b' = k }
      action step = all { left, right(3) }
      val safe = a + b < 6`,
      7,
    ],
    [
      'a choice under if and match',
      `type T = A(int) | B\n${counter(`match (if (n == 0) A(2) else B) { | A(k) => any { n' = k, n' = k + 1 } | B => if (n == 2) any { n' = 7, n' = 8 } else n' = n }`)}`,
      5,
    ],
    [
      'actions as arguments',
      `action either(a, b) = any { a, b }\naction some(f) = { nondet k = Set(3, 4).oneOf() all { f(k) } }\n${counter(`either(n' = 1, some(k => n' = k))`)}`,
      4,
    ],
    ['a local action', counter(`{ action go(k) = all { n < 2, n' = n + k } any { go(1), go(10) } }`), 5],
    ['a pick that is only a question', counter(`all { { nondet k = 1.to(3).oneOf() k == n + 1 }, n' = n + 1 }`), 4],
    [
      'then and reps',
      counter(`all { n < 9, (n' = n + 1).then(2.reps(i => n' = n + i + 1)) }`).replace('action step', 'run step'),
      4,
    ],
    [
      'one set, however it was made',
      `var s: Set[int] action init = s' = 1.to(2) action step = any { s' = Set(2, 1), s' = Set(1).union(Set(2)) } val safe = s.size() == 2`,
      1,
    ],
    [
      'subsets and maps',
      `var s: Set[int] var f: int -> bool action init = { nondet a = 1.to(4).powerset().oneOf() nondet g = a.setOfMaps(Bool).oneOf() all { s' = a, f' = g } } action step = all { s' = s, f' = f } val safe = f.keys() == s`,
      81,
    ],
    ['integers of any size', counter(`n' = if (n < 2^70) 2 * n + 1 else 0`, 'n < 2^71'), 72],
    [
      'strings that look like code',
      `var s: str action init = s' = "\`); process.exit(9); //" action step = any { s' = "__proto__", s' = "\${s}" } val safe = { constructor: s }.constructor != ""`,
      3,
    ],
    [
      'two instances of a module',
      `module ring { const N: int var n: int action init = n' = 0 action turn = n' = (n + 1) % N }
      module m { import ring(N = 2) as a import ring(N = 3) as b
        action init = all { a::init, b::init } action step = all { a::turn, b::turn } val safe = a::n < 2 }`,
      6,
    ],
  ])('%s', ([, text, states]) => {
    const result = builtIn(text);
    expect(result, result.engineOutput).toMatchObject({
      verdict: 'PASS',
      method: 'exhaustive',
      stats: { distinctStates: states },
    });
  });
});

describe('counterexamples', () => {
  test('the shortest, with each action and its picks under the names that the author gave', () => {
    const result = builtIn(`var n: int
      action init = n' = 0
      action move(by) = n' = n + by
      action pay(user) = { nondet amount = Set(1, 5).oneOf() all { user == "ann", move(amount) } }
      action reset = all { n == 10, move(1000) }
      action step = { nondet u = Set("bob", "ann").oneOf() any { pay(u), reset } }
      val safe = n < 1000`);
    expect(result).toMatchObject({ reason: 'invariant-violated', properties: [{ name: 'safe', status: 'violated' }] });
    expect(story(result)).toEqual(['pay user=ann amount=5', 'pay user=ann amount=5', 'reset']);
    expect(result.trace.states.at(-1).values).toEqual({ n: int(1010) });
  });

  test('one that rests on the order of a set is confirmed', () => {
    const last = 'Set(30, 10, 20).fold(0, (_, k) => k) + Set("b", "a").map(s => if (s == "a") 1 else 2).chooseSome()';
    expect(builtIn(counter(`n' = ${last}`, 'n != 31')).verdict).toBe('VIOLATION');
  });

  test('a failed assert is one, and is a property by itself', () => {
    const result = builtIn(counter(`all { assert(n < 2), n' = n + 1 }`), '');
    expect(result).toMatchObject({ reason: 'assertion-failed', location: { line: 4 } });
    expect(result.trace.states).toHaveLength(3);
    expect(builtIn(counter(`all { assert(n < 2), n' = 1 - n }`), '').verdict).toBe('PASS');
  });

  test('one outranks an error at the same depth', () => {
    expect(builtIn(counter(`if (n == 0) any { n' = 1, n' = 2 } else n' = 1 / (n - 1)`, 'n != 2')).verdict).toBe(
      'VIOLATION',
    );
  });

  test('one beside an endless pick is found', () => {
    expect(builtIn(counter(`any { { nondet k = Nat.oneOf() n' = k }, n' = n + 1 }`, 'n < 3')).verdict).toBe(
      'VIOLATION',
    );
  });
});

describe('no unearned PASS', () => {
  test('an error comes with the way to it', () => {
    const result = builtIn(counter(`n' = Map(0 -> 1, 1 -> 5).get(n)`));
    expect(result).toMatchObject({
      reason: 'evaluation-error',
      message: 'the map has no key 5, in step',
      location: { line: 4 },
    });
    expect(result.trace.states.map(({ values }) => values.n)).toEqual([0, 1, 5].map(int));
  });

  test.for([
    [counter(`{ nondet k = Int.oneOf() n' = k % 2 }`), 'UNPROVEN', /an action picks from a set without end/],
    [counter(`{ nondet k = 0.to(2^64).oneOf() n' = k % 2 }`), 'UNPROVEN', /an action picks from a set of about/],
    [counter(`n' = n`, 'Nat.forall(k => k + n >= 0)'), 'UNPROVEN', /without end/],
    [counter(`n' = n`).replace(`n' = 0`, `all { false, n' = 0 }`), 'ERROR', /no initial state/],
    [`var k: int\n${counter(`all { n' = n, k' = 0 }`)}`, 'ERROR', /the variable k gets no value/],
    [`const N: int\n${counter(`n' = N`)}`, 'ERROR', /the constant N, which has no value/],
    [`assume small = 2 < 1\n${counter(`n' = n`)}`, 'ERROR', /assumption small/],
    [`${counter(`n' = n`)}\nrun wrongTest = init.expect(n == 1)`, 'VIOLATION', /wrongTest/],
    [counter(`n' = "one"`), 'ERROR', /has the type str/],
    [counter(`n' = n`).replace('val safe', 'val other'), 'ERROR', /safe/],
  ])('case %#', ([text, verdict, message]) => {
    expect(builtIn(text)).toMatchObject({ verdict, message: expect.stringMatching(message) });
  });

  test('a spec with no property is an error', () => {
    expect(builtIn(counter(`n' = n`), '').reason).toBe('no-property');
  });

  test.for([
    [2, 'PASS', 'bounded', 3],
    [3, 'PASS', 'exhaustive', 4],
  ])('--max-steps=%i', ([steps, verdict, method, distinctStates]) => {
    const result = builtIn(counter(`n' = (n + 1) % 4`), `--invariant=safe --max-steps=${steps}`);
    expect(result).toMatchObject({ verdict, method, stats: { distinctStates } });
  });

  test('what does nothing is named', () => {
    const text = `var n: int
      action init = n' = 0
      action up = all { n < 2, n' = n + 1 }
      action never = all { n > 5, n' = 0 }
      action step = any { up, never }
      invariant safe = n > 5 implies n < 0
      invariant idle = 1 < 2
      observation far = n == 9
      observation near = n == 1`;
    expect(builtIn(text, '')).toMatchObject({
      verdict: 'PASS',
      vacuity: { deadActions: ['never'], constantProperties: ['idle'], unreachedWitnesses: ['far'] },
      warnings: expect.arrayContaining([
        'no step is possible in 1 state, the nearest after 2 steps: n = 2; --deadlock makes that a violation',
        'the condition of the implication in safe, at line 7, is never true',
      ]),
    });
    expect(builtIn(text, '', true).reason).toBe('strict-vacuous');
  });
});

describe('temporal properties', () => {
  // The gate swings, and one can cross only while it is open.
  const GATE = `var open: bool var across: bool
    val vars = (open, across)
    action init = all { open' = false, across' = false }
    action swing = all { open' = not(open), across' = across }
    action pass = all { open, not(across), across' = true, open' = open }
    action step = any { swing, pass }
    temporal recurs(p) = always(eventually(p))`;
  const check = (formula, args = '') => builtIn(`${GATE}\ntemporal p = ${formula}`, `--temporal=p ${args}`);

  test.for([
    ['eventually(across)', 'VIOLATION'],
    ['(weakFair(swing, vars) and weakFair(pass, vars)) implies eventually(across)', 'VIOLATION'],
    ['(weakFair(swing, vars) and strongFair(pass, vars)) implies eventually(always(across))', 'PASS'],
    ['weakFair(swing, vars) implies recurs(open)', 'PASS'],
    ['weakFair(swing, vars) implies eventually(always(open))', 'VIOLATION'],
    ['weakFair(swing, vars) implies Bool.forall(b => (open == b) leadsTo (open != b))', 'PASS'],
    ['{ val shut = not(open) weakFair(swing, vars) implies (shut leadsTo not(shut)) }', 'PASS'],
    ['always(across implies always(across))', 'PASS'],
    ['always(not(across))', 'VIOLATION'],
    ['always(step.orKeep(vars))', 'PASS'],
    ['always(swing.orKeep(vars))', 'VIOLATION'],
    ['always(swing.orKeep(open))', 'PASS'],
    ['always(across implies next(across))', 'PASS'],
    ['always(open implies next(open))', 'VIOLATION'],
    ['weakFair(step, vars) implies recurs(swing.mustChange(vars))', 'PASS'],
    ['always(enabled(swing))', 'PASS'],
    ['always(enabled(pass))', 'VIOLATION'],
    ['strongFair(step, vars) implies weakFair(swing, vars)', 'PASS'],
    ['weakFair(swing, vars) implies strongFair(pass, vars)', 'VIOLATION'],
  ])('%s: %s', ([formula, verdict]) => {
    expect(check(formula)).toMatchObject({ verdict });
  });

  test('a lasso', () => {
    const result = check('weakFair(swing, vars) implies eventually(across)');
    expect([result.reason, story(result), result.trace.loop]).toEqual(['liveness-violated', ['swing'], 0]);
  });

  test('fairness that nothing can meet, or that leads past the bound, proves nothing', () => {
    expect(check(`weakFair(all { open' = open, across' = not(across) }, vars) implies eventually(false)`).reason).toBe(
      'property-skipped',
    );
    expect(check('weakFair(swing, vars) implies eventually(across)', '--max-steps=0').reason).toBe('search-cut');
  });

  test('a form that is not supported is refused by name', () => {
    expect(check('Set(open).forall(b => eventually(open == b))')).toMatchObject({
      reason: 'unsupported',
      message: expect.stringContaining('a temporal forall over a set that depends on the state'),
    });
  });
});
