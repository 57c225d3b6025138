import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { BreadthFirstSearch } from '../../../../../engines/core/search/breadth-first.js';
import { Symmetry } from '../../../../../engines/core/symmetry/symmetry.js';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { checked } from './checked.js';

beforeAll(loadGrammar);
afterEach(() => vi.restoreAllMocks());

const RING = String.raw`EXTENDS Integers, Sequences, FiniteSets, TLC
VARIABLE n
Init == n = 0
Up == n < 2 /\ n' = n + 1
Back == n = 2 /\ n' = 0
Next == Up \/ Back
Spec == Init /\ [][Next]_n
Fair == Spec /\ WF_n(Next)
`;
/** The line of the first definition after those of the ring. */
const ADDED = 10;
const onRing = (added, cfg) => checked(RING + added, cfg);
const invariant = (text) => onRing(`Inv == ${text}`, 'SPECIFICATION Spec INVARIANT Inv');
const bodyOf = (name) =>
  readFileSync(join(import.meta.dirname, 'models', `${name}.tla`), 'utf8').replace(/^.*\n|====\n$/g, '');

describe('properties', () => {
  test.for([
    ['n = 0', 'Spec', 'verified'],
    ['n = 1', 'Spec', 'invariant-violated', 0],
    ['[](n < 2)', 'Spec', 'invariant-violated', 2],
    ["[][n' > n]_n", 'Spec', 'transition-violated', 3],
    [String.raw`\A k \in 0..1 : [][n = k => n' = k + 1]_n`, 'Spec', 'verified'],
    ['<>(n = 2)', 'Spec', 'liveness-violated', 0],
    ['<>(n = 2)', 'Fair', 'verified'],
    ['n = 1 ~> n = 0', 'Fair', 'verified'],
    ['[]<><<Back>>_n', 'Fair', 'verified'],
    ['<>[](n > 0)', 'Fair', 'liveness-violated'],
    ['SF_n(Up)', 'Fair', 'verified'],
    ['Fair', 'Spec', 'liveness-violated'],
  ])('%s of %s: %s', ([formula, spec, reason, steps]) => {
    const result = onRing(`Claim == ${formula}`, `SPECIFICATION ${spec} PROPERTY Claim`);
    expect(result.reason, result.message).toBe(reason);
    if (steps !== undefined) expect(result.trace.states).toHaveLength(steps + 1);
  });

  test('a deadlock is a counterexample, unless the configuration allows it', () => {
    const cfg = 'INIT Init NEXT Up';
    expect(onRing('', cfg)).toMatchObject({
      reason: 'deadlock',
      trace: { states: [{}, { action: 'Up' }, { action: 'Up' }] },
    });
    expect(onRing('', `${cfg} CHECK_DEADLOCK FALSE`).verdict).toBe('PASS');
  });

  test('a model that is allowed to end draws no warning for ending', () => {
    const stops = onRing(
      'Stops == Init /\\ [][Up]_n  Inv == n < 3',
      'SPECIFICATION Stops INVARIANT Inv CHECK_DEADLOCK FALSE',
    );
    expect(stops).toMatchObject({ verdict: 'PASS', warnings: [] });
  });

  test('a state outside a constraint is checked but not counted, and prevents a deadlock', () => {
    const added = 'Low == n < 2  Lower == n < 1';
    expect(onRing(added, 'SPECIFICATION Spec CONSTRAINT Low')).toMatchObject({
      method: 'bounded',
      stats: { distinctStates: 2 },
    });
    expect(onRing(added, 'SPECIFICATION Spec CONSTRAINT Low INVARIANT Low').trace.states).toHaveLength(3);
    expect(onRing(added, 'SPECIFICATION Spec CONSTRAINT Lower INVARIANT Low').verdict).toBe('PASS');
  });

  test.for([
    ['TLCGet("stats").diameter = 3 /\\ TLCGet("distinct") = 3', 'PASS'],
    ['TLCGet("distinct") = 4', 'VIOLATION'],
  ])('the postcondition %s: %s', ([text, verdict]) => {
    expect(onRing(`Post == ${text}`, 'SPECIFICATION Spec POSTCONDITION Post').verdict).toBe(verdict);
  });

  test("under a mapping, fairness is about the instance's own variables", () => {
    const check = (body) =>
      checked(body, 'CONSTANT Item = {"a"} SPECIFICATION Spec PROPERTY RefinesFairly', { Queue: bodyOf('Queue') });
    expect(check(bodyOf('Relay')).verdict).toBe('PASS');
    expect(check(bodyOf('Relay').replace(' /\\ WF_vars(Move)', '')).reason).toBe('liveness-violated');
  });

  test('a composition is one step', () => {
    const result = onRing(
      String.raw`Leap == (LET was == n IN Up \cdot (Up /\ was = 1)) \/ Back  Inv == n # 1`,
      'INIT Init NEXT Leap INVARIANT Inv',
    );
    expect(result).toMatchObject({ verdict: 'PASS', stats: { distinctStates: 2 } });
  });

  test('a tab reaches to the next multiple of eight', () => {
    expect(invariant('\n\t\\/ /\\ FALSE\n           /\\ FALSE\n        \\/ n < 3').verdict).toBe('PASS');
  });
});

describe('a slip that only makes a step do less', () => {
  const warningsOf = (next) =>
    checked(
      `EXTENDS Naturals VARIABLES n, r\nInit == n = 0 /\\ r = [paid |-> 0]\nNext == ${next}\nInv == r.paid < 2`,
      'INIT Init NEXT Next INVARIANT Inv',
    ).warnings.join();

  test.for([
    ["n' = 1 /\\ r' = [r EXCEPT !.payd = 2]", /an EXCEPT changes nothing.*M.tla:4/],
    ["\\E k \\in 0..1 : n' = k /\\ UNCHANGED <<r, n>>", /changes n and also has it UNCHANGED.*M.tla:4/],
  ])('%s', ([next, warning]) => expect(warningsOf(next)).toMatch(warning));

  test.for([
    "n' = 1 /\\ r' = [r EXCEPT !.paid = 1]",
    "\\E k \\in 0..1 : n' = k /\\ n' = n /\\ UNCHANGED r",
    "n' = 1 /\\ UNCHANGED r /\\ ~ENABLED (n' = 5 /\\ UNCHANGED n)",
    "n' \\in 0..1 /\\ UNCHANGED r /\\ [n' = 1]_n",
  ])('%s is none', (next) => expect(warningsOf(next)).not.toMatch(/EXCEPT|UNCHANGED/));
});

describe('what has no value is an error', () => {
  test.for([
    ['n = "0"', /0 cannot be compared with "0"/],
    ['<<n, {1}>> # <<n, {"1"}>>', /1 cannot be compared with "1"/],
    ['"a" \\notin {n}', /cannot be compared/],
    ['<<"a">> \\notin {<<n>>}', /cannot be compared/],
    ['Cardinality({n, "a"}) = 2', /cannot be compared/],
    ['"a" \\notin Nat', /"a" is a string, where an integer is needed/],
    ['n + TRUE > 0', /TRUE is a Boolean, where an integer is needed/],
    ['n', /0 is an integer, where a Boolean is needed/],
    ['<<1>>[n] = 1', /0 is not in the domain of <<1>>/],
    ['[a |-> n].b = 1', /"b" is not in the domain of \[a \|-> 0\]/],
    ['2147483647 + n > 0', /2147483648 overflows/],
    ['n % 0 = 0', /must be positive/],
    ['(CHOOSE k \\in 1..2 : k < n) > 0', /no member/],
    ['CASE n = 0 -> TRUE', /no arm/],
    ['\\E k \\in 0..1 : 1 \\div k > n', /division by zero/],
  ])('%s', ([text, message]) => {
    expect(invariant(text)).toMatchObject({ reason: 'evaluation-error', message: expect.stringMatching(message) });
  });

  test("one inside a library's operator is marked at the formula that used it", () => {
    const result = checked(
      RING.replace('TLC', 'SequencesExt') + 'Inv == Last(<<>>) = n',
      'SPECIFICATION Spec INVARIANT Inv',
    );
    expect(result).toMatchObject({ reason: 'evaluation-error', location: { line: ADDED } });
  });

  test('a model value differs from everything, unless it has a type', () => {
    const check = (value) =>
      onRing(
        'CONSTANT V  Inv == V # n /\\ V \\notin Nat \\cup {"a"}',
        `CONSTANT V = ${value} SPECIFICATION Spec INVARIANT Inv`,
      );
    expect([check('none').verdict, check('t_none').verdict]).toEqual(['PASS', 'ERROR']);
  });
});

describe('a fault of the module is found though nothing uses it', () => {
  test.for([
    ['A == missing', /missing is not defined/],
    ['A == B  B == 1', /B is not defined/],
    ['A == A', /A is not defined/],
    ['Up == 1', /Up is already defined/],
    ['A == \\E n \\in {} : TRUE', /n is already defined/],
    ['A == Len(1, 2)', /Len takes 1 argument, and is given 2/],
    ['A == SelectSeq(<<>>, 1)', /an operator of 1 parameter is needed/],
    ['RECURSIVE A(_)', /never defined/],
    ['A == TRUE /\\ TRUE \\/ TRUE', /need parentheses/],
    ['A == 1 = 1 = TRUE', /need parentheses/],
    ["A == (n')'", /level error/],
    ["P(v) == v' = 0  A == P(n')", /P primes its parameter/],
    ['A == []Up', /must have the form \[A\]_v/],
    ['ASSUME n = 0', /depends on a variable/],
    ['Wide\u00a0== 1', /the character U\+00A0/],
    ['A == [a |-> 1, a |-> 2]', /given twice/],
    ['A == (1', /never closed/],
  ])('%s', ([text, message]) => {
    const result = onRing(text, 'SPECIFICATION Spec');
    expect(result).toMatchObject({
      reason: 'parse-error',
      message: expect.stringMatching(message),
      location: { line: ADDED },
    });
  });

  test.for([
    ['SPECIFICATION Spec INVARIANT Nothing', /Nothing, which the spec does not define/],
    ['SPECIFICATION Spec INVARIANT Up', /Up is an action/],
    ['SPECIFICATION Spec PROPERTY Up', /Up is an action/],
    ['SPECIFICATION Spec INIT Init', /either SPECIFICATION/],
    ['SPECIFICATION Spec CONSTANT Nothing <- Init', /no Nothing to replace/],
    ['SPECIFICATION Spec INVARIANT n < 3', /cannot stand here/],
  ])('and so is one of the configuration: %s', ([cfg, message]) => {
    expect(onRing('', cfg)).toMatchObject({ reason: 'bad-config', message: expect.stringMatching(message) });
  });
});

describe('what is not supported', () => {
  test.for([
    ['TLCSet(1, n)', 'TLCSet'],
    ['TLCGet("duration") < 9', 'TLCGet("duration")'],
    ['RandomElement({1}) = 1', 'RandomElement'],
    ['TLCGet("distinct") < 9', 'how far the search has got'],
  ])('%s is refused by name, but only where it is used', ([text, name]) => {
    expect(invariant(text)).toMatchObject({ reason: 'unsupported', message: expect.stringContaining(name) });
    expect(onRing(`Unused == ${text}`, 'SPECIFICATION Spec').verdict).toBe('PASS');
  });

  test.for(['| <- Plus', '++ <- Plus', 'Plus <- +'])('so is the replacement %s', (binding) => {
    const result = onRing('a | b == a  a ++ b == a  Plus(a, b) == b', `SPECIFICATION Spec CONSTANT ${binding}`);
    expect(result).toMatchObject({ reason: 'unsupported', message: expect.stringContaining('a symbol') });
  });

  test('a recursion without end leaves a gap', () => {
    expect(invariant('LET RECURSIVE F(_) F(k) == 1 + F(k + 1) IN F(n) > 0')).toMatchObject({
      verdict: 'UNPROVEN',
      message: expect.stringContaining('too deeply'),
    });
  });
});

describe('assumptions of instances', () => {
  const LIMIT = { Limit: 'EXTENDS Naturals CONSTANT Top VARIABLE v ASSUME Top > 0  Below == v <= Top + 2' };
  test.for([
    ['I == INSTANCE Limit WITH Top <- 0, v <- n  Inv == TRUE', 'assumption-false'],
    [
      'I(t) == INSTANCE Limit WITH Top <- t, v <- n  Holds(t) == I(t)!Below  Inv == \\A k \\in 0..1 : Holds(k)',
      'assumption-false',
    ],
    [
      'I(t) == INSTANCE Limit WITH Top <- t, v <- n  Holds(t) == I(t)!Below  Inv == \\A k \\in 1..2 : Holds(k)',
      'verified',
    ],
    ['I(t) == INSTANCE Limit WITH Top <- t, v <- n  Unused == I(0)!Below  Inv == I(1)!Below', 'verified'],
    ['I(w) == INSTANCE Limit WITH Top <- 1, v <- w  Inv == I(n)!Below', 'verified'],
    ['Inv == LET I == INSTANCE Limit WITH Top <- 0, v <- n IN I!Below', 'assumption-false'],
  ])('%s: %s', ([text, reason]) => {
    expect(checked(RING + text, 'SPECIFICATION Spec INVARIANT Inv', LIMIT).reason).toBe(reason);
  });

  test.for([
    [1, 'verified'],
    [0, 'assumption-false'],
  ])('one that declares a predicate is left to its uses, and the rest is checked with Top = %s', ([top, reason]) => {
    const Gate = 'EXTENDS Naturals CONSTANTS Top, Open(_) ASSUME (\\A x : Open(x) \\in BOOLEAN) /\\ Top > 0';
    const text = `Open(x) == x < 5  I == INSTANCE Gate WITH Top <- ${top}  Inv == Open(n)`;
    expect(checked(RING + text, 'SPECIFICATION Spec INVARIANT Inv', { Gate }).reason).toBe(reason);
  });
});

describe('the interpreter applies symmetry and constraints itself', () => {
  const tokens = () =>
    checked(
      bodyOf('Tokens'),
      'CONSTANTS Users = {ann, bob} Colours = {red} INIT Init NEXT Next CONSTRAINT Early SYMMETRY Alike',
    );

  test.for([
    ['states are merged that no permutation relates', Symmetry, 'representative', (state) => state.with(0, 0)],
    ['a constraint leaves out too much', BreadthFirstSearch, 'admits', (_from, _to, depth) => depth < 2],
  ])('and objects when %s', ([, { prototype }, method, fault]) => {
    expect(tokens().verdict).toBe('PASS');
    vi.spyOn(prototype, method).mockImplementation(fault);
    expect(tokens().reason).toBe('engines-disagree');
  });
});
