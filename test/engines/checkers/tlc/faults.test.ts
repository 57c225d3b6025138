import { beforeAll, expect, test } from 'vitest';
import { instantiatedAssumptions } from '../../../../engines/checkers/tlc/faults/assumptions.js';
import { confirmLasso } from '../../../../engines/checkers/tlc/faults/liveness.js';
import { allowingForFaults } from '../../../../engines/checkers/tlc/faults/rules.js';
import { assertsIn, initialOnlySigns } from '../../../../engines/languages/tla/caveats.js';
import { namesIn, readConfig } from '../../../../engines/languages/tla/config.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { outlineOf } from '../../../../engines/languages/tla/outline.js';

beforeAll(loadGrammar);

const INNER = 'CONSTANT K\nASSUME K > 0\nFair == \\A i \\in 1..K : SF_x(A)\nKeep == [](x < K)\nLive == K > 1 ~> x = 1';

function modelOf(body, cfg = 'SPECIFICATION Spec PROPERTY P', others = {}) {
  const texts = { M: `VARIABLE x\nA == x' = 1\nSafe == x = 0 /\\ [][A]_x\n${body}`, Inner: INNER, ...others };
  const modules = Object.entries(texts).map(([stem, units]) => {
    const text = `---- MODULE ${stem} ----\n${units}\n====\n`;
    expect(outlineOf(text).tree).toBeDefined();
    return { ...outlineOf(text), stem, file: { path: `${stem}.tla`, text } };
  });
  return { root: modules[0], modules, config: readConfig({ path: 'M.cfg', text: cfg }) };
}

const PASSED = { finished: true };
const broken = (reason) => ({ counterexample: { reason, message: '', violated: ['P'], trace: null } });
const doubted = (model, evidence, version = '1.7.4') =>
  allowingForFaults(model, { ...evidence, version }).gaps?.length === 1;

function onOldTlcOnly(model, evidence, expected) {
  expect([doubted(model, evidence), doubted(model, evidence, '2026.03.16')]).toEqual([expected, false]);
}

test.for([
  ['P == (N > 1) ~> (x = 1)', true],
  ['P == □(N > 1 ⇒ ◇(x = 1))', true],
  ['Leads(a, b) == a ~> b\nP == Leads(N > 1, x = 1)', true],
  ['I == INSTANCE Inner WITH K <- 2\nP == I!Live', true],
  ['P == LET c == N > 1 IN <>[]c', true],
  ['Leads(a, b) == a ~> b\nP == Leads(x = 0, x = 1)', false],
  ['I == INSTANCE Inner WITH K <- x\nP == I!Live', false],
  ['P == (N > 1 /\\ x = 0) ~> (x = 1)', false],
  ['P == N > 1 => <>(x = 1)', false],
  ['P == <>(x = 1)\nOther == <>(N > 1)', false],
])('a constant in liveness: %s', ([body, expected]) => {
  onOldTlcOnly(modelOf(body), broken('liveness-violated'), expected);
});

test.for([
  ['Spec == Safe /\\ [](x < 2)', true],
  ['Spec == /\\ Safe\n        /\\ \\A i \\in {1} : □(x # i)', true],
  ['INSTANCE Inner WITH K <- 2\nSpec == Safe /\\ Keep', true],
  ['Step == [A]_x\nSpec == x = 0 /\\ []Step', false],
  ['Spec == Safe /\\ []<>(x = 1) /\\ WF_x(A)', false],
  ['Spec == Safe\nP == [](x < 2)', false],
])('[]P in the specification: %s', ([body, expected]) => {
  onOldTlcOnly(modelOf(body), broken('invariant-violated'), expected);
});

test.for([
  ['P == (\\A i \\in 1..32 : SF_x(A)) => <>(x = 1)', true],
  ['P == ~(\\A i, j \\in 1..6 : SF_x(A))', true],
  ['P == (\\A i \\in 1..N, j \\in S : SF_x(A)) => <>(x = 1)', true],
  ['I == INSTANCE Inner WITH K <- 2 * N\nP == I!Fair => <>(x = 1)', true],
  ['Spec == Safe /\\ \\A i \\in 1..N : SF_x(A) /\\ SF_x(~A)\nP == <>(x = 1)', true],
  ['P == (\\A i \\in 1..N : SF_x(A)) => <>(x = 1)', false],
  ['P == (\\A i \\in 1..32 : WF_x(A)) => <>(x = 1)', false],
  ['P == \\A i \\in 1..32 : SF_x(A)', false],
])('many fairness conditions: %s', ([body, expected]) => {
  onOldTlcOnly(modelOf(body, 'CONSTANT N = 16 S = {a, b} SPECIFICATION Spec PROPERTY P'), PASSED, expected);
});

test.for([
  ['C == TLCGet("distinct") < 9', true],
  ['Get(key) == TLCGet(key)\nC == Get("duration") < 9', true],
  ['C == TLCGet("stats").generated < 9', true],
  ['C == JavaTime < 9', true],
  ['Next == A /\\ TLCGet("duration") < 9', true],
  ['C == TLCGet("level") < 9', false],
  ['C == x < 9 /\\ PrintT(TLCGet("duration"))', false],
  ['C == x < 9\nUnused == TLCGet("duration")', false],
])('a cut by progress: %s', ([body, expected]) => {
  expect(doubted(modelOf(body, 'NEXT Next CONSTRAINT C'), PASSED, '2026.03.16')).toBe(expected);
});

test.for([
  ['B == x ∈ {1}', /Unicode/],
  ['B == x \\in ℕ', /Unicode/],
  ['B == x = "é" \\* ∈', /^other$/],
])('a parse error on the old TLC: %s', ([body, message]) => {
  const evidence = { version: '1.7.4', failure: { reason: 'parse-error', message: 'other' } };
  expect(allowingForFaults(modelOf(body), evidence).failure.message).toMatch(message);
});

test.for([
  ['EXTENDS Inner', []],
  ['INSTANCE Inner', ['']],
  ['LOCAL I == INSTANCE Inner', ['I!']],
  ['EXTENDS Middle', ['J!']],
  ['I == INSTANCE Middle', ['I!J!']],
  ['I(k) == INSTANCE Inner WITH K <- k\nB == I(1)!Keep /\\ I(2)!Keep /\\ I(1)!Live', ['I(1)!', 'I(2)!']],
  ['I(k) == INSTANCE Inner WITH K <- k\nB == \\A n \\in {1} : I(n)!Keep', ['\\A n \\in {1} : I(n)!']],
  ['I(k) == INSTANCE Inner WITH K <- k\nB == \\E n \\in 0..1 : n > 0 /\\ I(n)!Keep', ['?']],
  ['B == LET I == INSTANCE Inner WITH K <- 1 IN I!Keep', ['LET I == INSTANCE Inner WITH K <- 1 IN I!']],
  ['B(k) == LET I == INSTANCE Inner WITH K <- k IN I!Keep', ['?']],
  [
    'B(v) == LET I == INSTANCE Inner WITH K <- 1, x <- v IN I!Keep',
    ['LET I == INSTANCE Inner WITH K <- 1, x <- FALSE IN I!'],
  ],
  ['I(k, v) == INSTANCE Inner WITH K <- k, x <- v\nB(v) == I(2, v)!Keep', ['I(2, FALSE)!']],
  ['I(v) == INSTANCE Inner WITH x <- v', ['I(FALSE)!']],
  ['I(K) == INSTANCE Inner', ['?']],
  ['---- MODULE Part ----\nJ == INSTANCE Inner\n====', []],
  ['---- MODULE Part ----\nJ == INSTANCE Inner\n====\nI == INSTANCE Part', ['I!J!']],
  ['---- MODULE Part ----\nEXTENDS Inner\nASSUME K < 9\n====\nI == INSTANCE Part', ['I!', 'I!']],
  ['---- MODULE Part ----\nASSUME \\A i \\in 1..2 : TLCSet(i, 0)\n====\nINSTANCE Part', []],
  ['---- MODULE Part ----\nASSUME TLCSet(1, 0) /\\ K > 0\n====\nINSTANCE Part', ['?']],
])('the way to an assumption: %s', ([body, expected]) => {
  const model = modelOf('', '', { M: body, Middle: 'J == INSTANCE Inner' });
  const ways = instantiatedAssumptions(model).map(({ route }) => route.map(({ prefix = '?' }) => prefix).join(''));
  expect(ways).toEqual(expected);
});

test('a lasso under VIEW is not believed when the search without it is cut short', async () => {
  const evidence = await confirmLasso(modelOf('', 'VIEW V PROPERTY P'), broken('liveness-violated'), ({ config }) => {
    expect(namesIn(config)).toEqual(['P']);
    return Promise.resolve({});
  });
  expect(evidence).toMatchObject({ counterexample: undefined, gaps: [{ reason: 'unsound-setting' }] });
});

test.for([
  ['P == x < 2', 1],
  ['Live == x < 2\nP == Live', 1],
  ['P == [](x < 2)', 0],
  ['I == INSTANCE Inner\nP == I!Keep', 0],
])('a PROPERTY about initial states only: %s', ([body, count]) => {
  expect(initialOnlySigns(modelOf(body))).toHaveLength(count);
});

test.for([
  ['B == Assert(x < 2, "")\nNext == A \\/ B', [], 1],
  ['B == Assert(x < 2, "")\nNext == A \\/ B', ['B'], 0],
  ['B == Assert(x < 2, "")\nNext == A', [], 0],
  ['Assert(a, b) == a\nNext == Assert(A, "")', [], 0],
])('Assert as the property: %s, with %j dead', ([body, dead, count]) => {
  expect(assertsIn(modelOf(body, 'NEXT Next'), dead)).toHaveLength(count);
});
