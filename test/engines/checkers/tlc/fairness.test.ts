import { beforeAll, describe, expect, test } from 'vitest';
import { examineFairness } from '../../../../engines/checkers/tlc/faults/fairness.js';
import { leadsToIn } from '../../../../engines/checkers/tlc/leads-to.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { checkOnTlc, tlaModel } from '../../../support/tla.js';

beforeAll(loadGrammar);

describe('which further searches a passed model needs', () => {
  const ACTIONS = String.raw`VARIABLE x
A == x' = 1  Set(i) == x' = i  Pair(i, j) == x' = i + j  Lost == x' = 7  Guarded == x' = 8  Either == A \/ Pair(0, 0)
RECURSIVE Again(_)  Again(n) == A \/ Again(n + 1)
Next == Either \/ (\E i \in 1..2 : Set(i)) \/ (\E i \in 3..4 : Pair(i, i)) \/ (x < 0 /\ Guarded)`;

  async function searchesFor(fairness, { property = '<>(x = 1)', cfg = '', checkedLiveness = true } = {}) {
    const M = `${ACTIONS}\nSpec == x = 0 /\\ [][Next]_x /\\ ${fairness}\nP == ${property}`;
    const asked = [];
    await examineFairness(
      tlaModel({ M }, `SPECIFICATION Spec PROPERTY P ${cfg}`),
      checkedLiveness,
      ({ configLines }) => {
        asked.push(configLines[0].split(' ')[0]);
        return Promise.resolve({ finished: true });
      },
    );
    return asked;
  }

  test.for([
    ['WF_x(Next)', []],
    ['WF_x(A) /\\ \\A k \\in 1..2 : SF_x(Set(k))', []],
    ['WF_x(\\E k \\in 1..2 : Set(k))', []],
    ['\\A k \\in 3..4 : WF_x(Pair(k, k))', []],
    ['WF_x(x > 0 /\\ Either)', []],
    ['TRUE', []],
    ['WF_x(Lost)', ['INVARIANT']],
    ['WF_x(A \\/ Lost)', ['INVARIANT']],
    ['WF_x(Guarded)', ['INVARIANT']],
    ['WF_x(Again(1))', ['INVARIANT']],
    ['WF_x(Set(3))', ['INVARIANT']],
    ['\\A k \\in 1..3 : WF_x(Set(k))', ['INVARIANT']],
    ['\\A k, l \\in 3..4 : WF_x(Pair(k, l))', ['INVARIANT']],
    ['[]<>(x = 0)', ['PROPERTY']],
  ])('for the fairness %s: %j', async ([fairness, expected]) => {
    expect(await searchesFor(fairness)).toEqual(expected);
  });

  test.for([
    ['TRUE', '<>(x = 1)', []],
    ['WF_x(A)', '<>(x = 1)', ['PROPERTY']],
    ['TRUE', 'WF_x(A) => <>(x = 1)', ['PROPERTY']],
    ['TRUE', '\\A i \\in 1..2 : WF_x(Set(i)) => <>(x = i)', ['PROPERTY']],
  ])('under a constraint, with %s and the property %s: %j', async ([fairness, property, expected]) => {
    expect(await searchesFor(fairness, { property, cfg: 'CONSTRAINT C' })).toEqual(expected);
  });

  test.for([
    ['WF_x(Lost)', ['INVARIANT']],
    ['WF_x(Guarded)', []],
    ["WF_x(x' = 9)", []],
  ])('with no liveness to check, for %s: %j', async ([fairness, expected]) => {
    expect(await searchesFor(fairness, { checkedLiveness: false })).toEqual(expected);
  });

  test.for([
    ['WF_x(Either)', 0],
    ['WF_x(Lost)', 1],
  ])('in a nested module, %s leaves %i gaps', async ([fairness, count]) => {
    const nested = `---- MODULE Inner ----\n${ACTIONS}\nLive == x = 0 /\\ [][Next]_x /\\ ${fairness}\n====`;
    const model = tlaModel({ M: `${nested}\nI == INSTANCE Inner\nSpec == I!Live` }, 'SPECIFICATION Spec');
    const lasso = () => Promise.resolve({ counterexample: { reason: 'liveness-violated', violated: [] } });
    expect((await examineFairness(model, true, lasso)).gaps).toHaveLength(count);
  });

  test.for([
    ['(x = 1) ~> (x = 2)', ['(x = 1)']],
    ['[](x = 1 => <>(x = 2))', ['x = 1']],
    ['[](\\A i \\in 1..2 : x = i => <>(x = 0))', ['x = i']],
    ['WF_x(A) => (x = 1 ~> x = 2) /\\ (x = 3 ~> x = 4)', ['x = 1', 'x = 3']],
    ['[](x = 1 => x > 0)', []],
    ['x = 1 => <>(x = 2)', []],
    ['[](x = 1) ~> (x = 2)', []],
    ['~((x = 1) ~> (x = 2))', []],
  ])('the premises of %s: %j', ([property, expected]) => {
    const model = tlaModel({ M: `${ACTIONS}\nP == ${property}` }, 'PROPERTY P');
    expect(leadsToIn(model).map(({ premise }) => premise.text)).toEqual(expected);
  });
});

describe('on the real TLC', () => {
  const WORK = String.raw`EXTENDS Naturals
VARIABLE done
Init == done = {}
Finish(w) == /\ w \notin done
             /\ done' = done \cup {w}
Next == \E w \in 1..2 : Finish(w)
Safe == Init /\ [][Next]_done`;
  const CFG = 'SPECIFICATION Spec PROPERTY P CHECK_DEADLOCK FALSE';
  const IN_INSTANCE = (workers) => ({
    M: `EXTENDS Naturals\nVARIABLE set\nW(n) == INSTANCE Work WITH done <- set, N <- n\nSpec == W(${workers})!Live\nP == <>(1 \\in set)`,
    Work: `${WORK}\nCONSTANT N\nFair == \\A w \\in 1..N : WF_done(Finish(w))\nLive == Safe /\\ Fair`,
  });
  const inRoot = (text) => ({ M: `${WORK}\n${text}` });

  test.for([
    [
      'for one process too many',
      (n) => inRoot(`Spec == Safe /\\ \\A w \\in 1..${n} : SF_done(Finish(w + 0))\nP == <>(1 \\in done)`),
    ],
    [
      'in the premise for each process',
      (n) => inRoot(`Spec == Safe\nP == \\A w \\in {1, ${n}} : WF_done(Finish(w)) => <>(w \\in done)`),
    ],
    [
      'behind a LET and a condition',
      (n) =>
        inRoot(
          `Spec == LET Fair(w) == WF_<<done>>(Finish(w)) IN Safe /\\ \\A w \\in 1..9 : w <= ${n} => Fair(w)\nP == <>(1 \\in done)`,
        ),
    ],
    [
      'as an argument',
      (n) => inRoot(`With(F) == Safe /\\ F\nSpec == With(WF_done(Finish(1) \\/ Finish(${n})))\nP == <>(1 \\in done)`),
    ],
    ['in an instance', IN_INSTANCE],
    [
      'in one of two instances that the root joins',
      (n) => ({
        ...IN_INSTANCE(n),
        M: String.raw`VARIABLES left, right
L == INSTANCE Work WITH done <- left, N <- ${n}
R == INSTANCE Work WITH done <- right, N <- 2
Next == (L!Next /\ UNCHANGED right) \/ (R!Next /\ UNCHANGED left)
Spec == L!Init /\ R!Init /\ [][Next]_<<left, right>> /\ R!Fair /\ L!Fair
P == <>(1 \in left)`,
      }),
    ],
  ])('fairness %s passes only if the next-state action allows it', async ([, modules], context) => {
    const [possible, impossible] = [
      await checkOnTlc(context, modules(2), CFG),
      await checkOnTlc(context, modules(3), CFG),
    ];
    if (possible.engine.version === '1.7.4' && possible.verdict === 'ERROR') context.skip('TLC 1.7.4 refuses it');
    expect(possible.verdict).toBe('PASS');
    expect(impossible).toMatchObject({
      verdict: 'UNPROVEN',
      message: expect.stringMatching(/Finish.* asks for a step/),
    });
  });

  test.for([
    ['2 \\notin done', 'PASS', /does not always allow/],
    ['w # 1', 'UNPROVEN', /does not allow/],
    ['3 \\in done', 'UNPROVEN', /no behaviour meets/],
  ])('fairness to a step that is allowed only if %s: %s', async ([condition, verdict, words], context) => {
    const modules = inRoot(String.raw`Step == \E w \in 1..2 : (${condition}) /\ Finish(w)
Spec == Init /\ [][Step]_done /\ \A w \in 1..2 : WF_done(Finish(w))
P == <>(1 \in done)`);
    const result = await checkOnTlc(context, modules, CFG);
    expect([result.verdict, [result.message, ...result.warnings].join()]).toEqual([
      verdict,
      expect.stringMatching(words),
    ]);
  });

  test('a demand that no behaviour meets is no PASS', async (context) => {
    const { message } = await checkOnTlc(
      context,
      inRoot('Spec == Safe /\\ []<>(3 \\in done)\nP == <>(4 \\in done)'),
      CFG,
    );
    expect(message).toContain('no behaviour meets');
  });

  test('of several leads-to properties, only those that nothing triggers are named', async (context) => {
    const modules = inRoot(String.raw`Spec == Safe /\ WF_done(Next)
Leads(p, q) == p ~> q
P == /\ \A w \in 1..3 : (w \in done) ~> (1 \in done)
     /\ Leads(done = {}, 2 \in done)
Q == \A w \in 3..4 : [](w \in done => <>(done = {}))`);
    const { verdict, warnings, engine } = await checkOnTlc(context, modules, `${CFG} PROPERTY Q`);
    if (engine.version === '1.7.4') context.skip('TLC 1.7.4 refuses it');
    expect([verdict, warnings]).toEqual([
      'PASS',
      [expect.stringMatching(/premise w \\in done of Q \(M.tla:13\) is never true/)],
    ]);
  });

  test("a simulation's real lasso stands, whatever values its states hold", async (context) => {
    const M = String.raw`EXTENDS Naturals
CONSTANTS Ann, Bob
VARIABLES turn, seen
Init == turn = [who |-> Ann, note |-> "a = b"] /\ seen = [p \in {Ann, Bob} |-> 0 - 1]
Next == turn' = [turn EXCEPT !.who = IF @ = Ann THEN Bob ELSE Ann] /\ seen' = [seen EXCEPT ![turn.who] = 0]
Spec == Init /\ [][Next]_<<turn, seen>> /\ WF_turn(Next)
P == <>(seen[Ann] = 1)`;
    const result = await checkOnTlc(context, { M }, `${CFG} CONSTANTS Ann = ann Bob = bob`, {
      args: ['-simulate', 'num=5'],
    });
    expect(result).toMatchObject({ reason: 'liveness-violated', properties: [{ name: 'P', status: 'violated' }] });
    expect(result.trace.loop).not.toBeNull();
  });
});
