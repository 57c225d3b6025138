import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { withExplanation } from '../../../engines/checkers/builtin/explain.js';
import { Sources } from '../../../engines/kit/sources.js';
import { loadGrammar } from '../../../engines/languages/tla/grammar.js';
import { lowerModel } from '../../../engines/languages/tla/lower/index.js';
import { loadModel } from '../../../engines/languages/tla/model.js';
import { linesOf, whyParagraph } from '../../../src/report/why.js';
import { bare, folderWith, rsm, rsmJson } from '../../support/cli.js';
import { builtIn } from '../../support/quint.js';
import { checkOnTlc, tla } from '../../support/tla.js';
import { checked } from '../languages/tla/lower/checked.js';

beforeAll(loadGrammar);

const integer = (value) => ({ '#bigint': String(value) });
const said = (why) => why && linesOf({ ...why, location: null }).join('\n');
const saidOfActions = ({ blocked }) => blocked?.map((each) => `${each.action}: ${said(each)}`);

const QUINT_BANK = `val users = Set("ann", "bob")
var credit: str -> int
action init = credit' = Map("ann" -> 5, "bob" -> 1)
action spend(u) = all { credit.get(u) > 0, credit' = credit.setBy(u, c => c - 2) }
action refund = all { credit.get("ann") > 5, credit' = credit }
action step = any { nondet u = users.oneOf() spend(u), refund }
val solvent = users.forall(u => credit.get(u) >= 0)
val safe = and { credit.keys() == users, solvent }
val bounded = users.forall(u => credit.get(u) < 9)`;

const TLA_BANK = `EXTENDS Integers
users == {"ann", "bob"}
VARIABLE credit
Init == credit = [u \\in users |-> IF u = "ann" THEN 5 ELSE 1]
spend(u) == credit[u] > 0 /\\ credit' = [credit EXCEPT ![u] = @ - 2]
refund == credit["ann"] > 5 /\\ UNCHANGED credit
Next == (\\E u \\in users : spend(u)) \\/ refund
solvent == \\A u \\in users : credit[u] >= 0
safe == DOMAIN credit = users /\\ solvent
bounded == \\A u \\in users : credit[u] < 9`;
const cfg = (rest) => `INIT Init\nNEXT Next\n${rest}`;

describe('one model in Quint and TLA+', () => {
  test('has the same reason for a broken invariant', () => {
    const [quint, tlaPlus] = [builtIn(QUINT_BANK).why, checked(TLA_BANK, cfg('INVARIANT safe')).why];
    const same = {
      property: 'safe',
      is: 'false',
      bindings: { u: 'bob' },
      values: [integer(-1), integer(0)],
      operator: '>=',
    };
    expect(quint).toEqual({
      ...same,
      expression: 'credit.get(u) >= 0',
      location: { file: 'm.qnt', line: 8, column: 33 },
    });
    expect(tlaPlus).toMatchObject({ ...same, expression: 'credit[u] >= 0', location: { line: 9, column: 29 } });
    expect(said(quint)).toBe('credit.get(u) >= 0 is false for u = "bob": -1 >= 0');
  });

  test('has the same guard for an action that never fires', () => {
    const results = [
      builtIn(QUINT_BANK, '--invariant=bounded'),
      checked(TLA_BANK, cfg('INVARIANT bounded\nCHECK_DEADLOCK FALSE')),
    ];
    expect(results.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS']);
    expect(results.map(saidOfActions)).toEqual([
      ['refund: credit.get("ann") > 5 is false: 5 > 5'],
      ['refund: credit["ann"] > 5 is false: 5 > 5'],
    ]);
  });

  test('has the same guards for a deadlock', () => {
    const [quint, tlaPlus] = [
      builtIn(QUINT_BANK, '--invariant=bounded --deadlock'),
      checked(TLA_BANK, cfg('INVARIANT bounded')),
    ];
    expect(saidOfActions(tlaPlus)).toEqual([
      'spend: credit[u] > 0 is false for u = "ann": -1 > 0',
      'spend: credit[u] > 0 is false for u = "bob": -1 > 0',
      'refund: credit["ann"] > 5 is false: -1 > 5',
    ]);
    const facts = ({ blocked }) => blocked.map(({ action, bindings, values }) => ({ action, bindings, values }));
    expect(facts(quint)).toEqual(facts(tlaPlus));
  });
});

describe('a broken Quint invariant', () => {
  const MODEL = `type Light = Off | On(int)
var x: int
var light: Light
pure def require(condition: bool): bool = condition
pure def below(n: int, limit: int): bool = n < limit
action init = all { x' = 3, light' = On(7) }
action step = all { x' = x, light' = light }`;

  test.each([
    ['x > 0 implies x < 2', 'x < 2 is false: 3 < 2'],
    ['if (x > 5) x == 6 else x == 1', 'x == 1 is false: 3 == 1'],
    ['val twice = 2 * x\n twice <= 5', 'twice <= 5 is false: 6 <= 5'],
    ['require((x + 1) * 2 != 8)', '(x + 1) * 2 != 8 is false: 8 != 8'],
    ['below(x, 2)', 'n < limit is false for n = 3, limit = 2: 3 < 2'],
    ['Set(1, 2).contains(x)', 'Set(1, 2).contains(x) is false: 3 in {1, 2}'],
    ['x.in(4.to(1000))', 'x.in(4.to(1000)) is false: 3 in 4.to(1000)'],
    ['Set((1, 2), (2, 3)).forall(((a, b)) => a + b < x + 1)', 'a + b < x + 1 is false for a = 2, b = 3: 5 < 4'],
    ['match light { | Off => true | On(level) => level < 5 }', 'level < 5 is false: 7 < 5'],
    ['x < 1 or x > 5', 'x < 1 or x > 5 is false\n  x < 1 is false: 3 < 1\n  x > 5 is false: 3 > 5'],
    [
      'not(1.to(5).exists(i => i == x))',
      'not(1.to(5).exists(i => i == x)) is false for i = 3\n  i == x is true: 3 == 3',
    ],
    ['4.to(x).exists(i => i > 0)', '4.to(x).exists(i => i > 0) is false\n  4.to(x) is empty'],
    ['if (x == 3) false else true', 'if (x == 3) false else true is false\n  x == 3 is true: 3 == 3'],
    ['"😀" != "" and x < 0', 'x < 0 is false: 3 < 0'],
  ])('%s', (invariant, expected) => {
    expect(said(builtIn(`${MODEL}\nval safe = {\n${invariant}\n}`).why)).toBe(expected);
  });

  test('from the command line is quoted, and has no place', () => {
    expect(builtIn(MODEL, '--invariant=x<2').why).toMatchObject({ expression: 'x<2', location: null });
  });

  test('is named where several are broken', () => {
    const result = builtIn(`${MODEL}\nval a = x < 1\nval b = x < 2`, '--invariant=a,b');
    expect(whyParagraph(result)).toEqual(['Why a is violated: x < 1 is false: 3 < 1  (m.qnt:9)']);
  });

  test('keeps its verdict where the explanation would take too long', () => {
    const result = builtIn(`${MODEL}\nval safe = 1.to(100000).forall(i => i < 99999 + x - 3)`);
    expect([result.verdict, result.why]).toEqual(['VIOLATION', undefined]);
  });
});

describe('a broken TLA+ property', () => {
  const MODEL = `EXTENDS Integers, Sequences, SequencesExt, TLC\nVARIABLE x\nInit == x = 3\nNext == x' = (x + 1) % 5\n`;

  test.each([
    ['\\A <<a, b>> \\in {<<1, 2>>} : a + b # x', 'a + b # x is false for a = 1, b = 2: 3 /= 3'],
    ['LET Small(n) == n < 2 IN Small(x + 1)', 'n < 2 is false for n = 4: 4 < 2'],
    ['LET When(p, q) == p => q IN When(x # 0, 6 \\div x = 1)', '6 \\div x = 1 is false: 2 = 1'],
    ['CASE x = 1 -> TRUE [] OTHER -> x \\notin {3}', 'x \\notin {3} is false: 3 not in {3}'],
    ['{x} \\subseteq {1}', '{x} \\subseteq {1} is false: {3} subseteq {1}'],
    ['<<x>> \\in Seq({1})', '<<x>> \\in Seq({1}) is false: [3] in Seq({1})'],
    ['x > 1 <=> x > 5', 'x > 1 <=> x > 5 is false: true = false'],
    ['IsPrefix(<<x>>, <<1>>)', 'IsPrefix(<<x>>, <<1>>) is false: it is given [3], [1]'],
    [
      '\\A i, j \\in 2..3 : i # j => ~(i <= x /\\ j = x)',
      '~(i <= x /\\ j = x) is false for i = 2, j = 3\n  i <= x is true: 2 <= 3\n  j = x is true: 3 = 3',
    ],
  ])('%s', (invariant, expected) => {
    expect(said(checked(`${MODEL}Inv == ${invariant}`, cfg('INVARIANT Inv')).why)).toBe(expected);
  });

  test('of steps names the conjunct of its action', () => {
    const result = checked(`${MODEL}Rises == [][x' >= 0 /\\ x' > x]_<<x>>`, cfg('PROPERTY Rises'));
    expect([result.reason, said(result.why)]).toEqual(['transition-violated', "x' > x is false: 0 > 4"]);
  });
});

test('a failed assertion names its false conjunct', () => {
  const quint = builtIn(
    "var x: int\naction init = x' = 0\naction step = { nondet n = Set(1, 2).oneOf() all { assert(x >= 0 and x + n < 4), x' = x + n } }",
    '',
  );
  const tlaPlus = checked(
    'EXTENDS Integers, TLC\nVARIABLE x\nInit == x = 0\nNext == \\E n \\in {1, 2} : Assert(x >= 0 /\\ x + n < 4, "big") /\\ x\' = x + n',
    cfg(''),
  );
  for (const { reason, why } of [quint, tlaPlus])
    expect([reason, said(why)]).toEqual(['assertion-failed', 'x + n < 4 is false for n = 2: 4 < 4']);
});

test('an action that never fires is blamed on the guard that it came furthest to', () => {
  const result = builtIn(`var x: int
action init = x' = 0
action count = x' = (x + 1) % 50
action jump = all { x > 40, x % 2 == 0, x < 30, x' = 0 }
action step = any { count, jump }
val safe = x < 50`);
  expect(result.blocked).toMatchObject([{ action: 'jump', expression: 'x < 30' }]);
});

test('an action that never fires is explained although one state takes too much work', () => {
  const body = `EXTENDS Naturals\nVARIABLE x\nInit == x = 0\nCount == x' = (x + 1) % 3
Jump == (x = 0 \\/ \\E i \\in 1..20000 : i = x) /\\ x > 5 /\\ x' = 0\nNext == Count \\/ Jump`;
  expect(saidOfActions(checked(body, cfg('')))).toEqual(['Jump: x > 5 is false: 0 > 5']);
});

test('a model that can take no first step says what blocks it', () => {
  const result = builtIn(
    "var x: int\naction init = x' = 0\naction go = all { x > 0, x' = 1 }\naction step = go\nval safe = x < 5",
  );
  expect([result.verdict, saidOfActions(result)]).toEqual(['UNPROVEN', ['go: x > 0 is false: 0 > 0']]);
});

test('a standstill, which the built-in checker reports in the place of Apalache, names its guard', async () => {
  const text =
    "module m {\nvar x: int\naction init = x' = 0\naction step = all { x < 2, x' = x + 1 }\nval safe = x < 5\n}";
  const result = await rsmJson(['verify', 'm.qnt', '--invariant=safe'], {
    cwd: folderWith({ 'm.qnt': text }),
    env: bare(),
  });
  expect([result.reason, saidOfActions(result)]).toEqual(['deadlock', ['step: x < 2 is false: 2 < 2']]);
});

describe("another checker's counterexample", () => {
  function explained(values, rest = 'CONSTANT a = a') {
    const body = 'CONSTANT a\nVARIABLE x\nInit == x = a\nNext == UNCHANGED x\nInv == x # a';
    const sources = new Sources();
    const path = join(folderWith({ 'M.tla': tla('M', body), 'M.cfg': cfg(`INVARIANT Inv\n${rest}`) }), 'M.tla');
    const trace = { states: [{ action: null, values }], loop: null };
    const counterexample = { reason: 'invariant-violated' as const, message: '', violated: ['Inv'], trace };
    const lower = () => lowerModel(loadModel(sources.read(path), { sources, libraries: [] }), sources).specification;
    const { why, ...kept } = withExplanation({ counterexample }, lower).counterexample;
    expect(kept).toEqual(counterexample);
    return why?.expression;
  }

  test('has its model values read as such', () => {
    expect(explained({ x: 'a' })).toBe('x # a');
  });

  test('stands unexplained where the core finds no fault, or cannot read the state or the spec', () => {
    expect(explained({ x: 'b' })).toBeUndefined();
    expect(explained({ x: { '#unserializable': 'Nat' } })).toBeUndefined();
    expect(explained({ x: 'a' }, '')).toBeUndefined();
  });

  test('is explained on TLC', async (context) => {
    const result = await checkOnTlc(context, { M: TLA_BANK }, cfg('INVARIANT safe'), { args: ['--no-second-opinion'] });
    expect(said(result.why)).toBe('credit[u] >= 0 is false for u = "bob": -1 >= 0');
  });

  test('is explained on quint run', async () => {
    const cwd = folderWith({
      'm.qnt': "module m {\nvar x: int\naction init = x' = 0\naction step = x' = x + 1\nval safe = x < 2\n}",
    });
    const { stdout } = await rsm(['check', 'm.qnt', '--invariant=safe'], { cwd });
    expect(stdout).toContain('\nWhy: x < 2 is false: 2 < 2  (m.qnt:5)\n');
  });
});

test("PlusCal is quoted from the algorithm, at the algorithm's line, in every report", async () => {
  const algorithm = `EXTENDS Integers
(* --algorithm Turns
variable turn = 0;
process worker \\in {1, 2}
variable mine = self;
begin
  Wait: await turn > mine;
end process;
end algorithm *)
Inv == turn = 0`;
  const cwd = folderWith({ 'M.tla': tla('M', algorithm), 'M.cfg': 'SPECIFICATION Spec\nINVARIANT Inv' });
  const reports = ['--report', 'html=r.html', '--report', 'markdown=r.md'];
  const { stdout } = await rsm(['verify', 'M.tla', '--engine', 'builtin', ...reports], { cwd });
  expect(stdout).toContain('Why no step is possible:\n  Wait: turn > mine is false for self = 1: 0 > 1  (M.tla:8)\n');
  expect(stdout).not.toContain('Terminating');
  for (const report of ['r.html', 'r.md'])
    expect(readFileSync(join(cwd, report), 'utf8')).toMatch(/Wait: turn &(gt|#62); mine is false for self = 1/);
});
