import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../../../src/index.js';
import { folderWith, ROOT, rsmJson } from '../../../support/cli.js';

const N = '(declare-const n Int)\n';
const TRUE = '(assert (not (> (+ n 1) n)))\n';
const FALSE = '(assert (not (> n 0)))\n';
const P = '(declare-const p Bool)';
const RULES = `(declare-fun R (Int) Bool) (assert (R 0))
(assert (forall ((k Int)) (=> (and (R k) (< k 3)) (R (+ k 1)))))`;
const below = (limit) => `${RULES}(assert (forall ((k Int)) (=> (R k) (< k ${limit}))))`;
const HARD = `(declare-const x Int) (declare-const y Int) (declare-const z Int)
(assert (= (+ (* x x x) (* y y y) (* z z z)) 114)) (check-sat)\n`;

const CLASH = '(assert (> n 5))(assert (< n 3))';
const GROWING = '(declare-fun f (Int) Int)(assert (forall ((k Int)) (> (f (+ k 1)) (f k))))';

const checked = (text, options) => check(join(folderWith({ 'a.smt2': text }), 'a.smt2'), options);

test.for([
  ['a byte order mark and CRLF', `\uFEFF${N}${TRUE}(check-sat)\n(exit)\n`.replaceAll('\n', '\r\n'), 'verified'],
  ['print-success', `(set-option :print-success true)${N}${TRUE}(check-sat)`, 'verified'],
  ['a forged error', `${N}${TRUE}(echo "(error ""no"")")(echo "sat")(echo "unsupported")(check-sat)`, 'verified'],
  [
    'brackets in text',
    `(declare-const |a)\\|;| String) #| ) |# (assert (distinct "(""" "(""")) (check-sat)`,
    'verified',
  ],
  ['assumptions alone', '(declare-const p Bool) (check-sat-assuming (p (not p)))', 'verified'],
  ['a constant named unsat', `(declare-const unsat Int)${N}${FALSE}(simplify unsat)(check-sat)`, 'claim-refuted'],
  ['a tactic', `${N}${FALSE}(check-sat-using smt)`, 'claim-refuted'],
  ['no models', `(set-option :produce-models false)${N}${FALSE}(check-sat)`, 'claim-refuted'],
  ['a tactic that gives up', `${N}${FALSE}(check-sat-using skip)`, 'solver-unknown'],
  ["the script's own time limit", `(set-option :timeout 50)${HARD}`, 'timeout'],
  ['an error after a proof', `${N}${TRUE}(check-sat)(assert m)`, 'parse-error'],
  ['an error after a refutation', `${N}${FALSE}(check-sat)(assert m)`, 'parse-error'],
  ['an unknown logic', `(set-logic QF_NOPE)${N}${TRUE}(check-sat)`, 'parse-error'],
  ['an unclosed command', `${N}${TRUE}(check-sat)(assert (> n 0)`, 'parse-error'],
  ['a check after exit', `${N}(push)${TRUE}(check-sat)(pop)(exit)${FALSE}(check-sat)`, 'source-ignored'],
  ['an assertion that was popped', `${N}(push 2)${TRUE}(pop 1)(check-sat)`, 'no-property'],
  ['an assertion that was reset', `${N}${TRUE}(reset-assertions)(check-sat)`, 'no-property'],
  ['a diagnostic channel', `(set-option :diagnostic-output-channel "x")${N}${TRUE}(check-sat)`, 'bad-input'],
  ['an inner scope under a spent claim', `${N}${TRUE}(check-sat)(push)${FALSE}(check-sat)(pop)`, 'property-skipped'],
  ['too small a pop', `${N}(push)${TRUE}(push)(check-sat)(pop)${FALSE}(check-sat)`, 'property-skipped'],
  ['assumptions under a spent claim', `${N}${P}${TRUE}(check-sat)(check-sat-assuming (p))`, 'property-skipped'],
  ['a claim spent on no assumptions', `${N}${TRUE}(check-sat-assuming ())${FALSE}(check-sat)`, 'property-skipped'],
  ['one claim checked twice', `${N}${TRUE}(check-sat)(check-sat-using smt)`, 'verified'],
  ['reset-assertions between claims', `${N}${TRUE}(check-sat)(reset-assertions)${TRUE}(check-sat)`, 'verified'],
  ['a claim popped unchecked', `${N}(push)${FALSE}(pop)${TRUE}(check-sat)`, 'property-skipped'],
  ['a claim reset unchecked', `${N}${FALSE}(reset)${N}${TRUE}(check-sat)`, 'property-skipped'],
  ['the Horn tactic, safe', `${below(4)}(check-sat-using horn)`, 'verified'],
  ['the Horn tactic among others', `${below(3)}(check-sat-using (then simplify horn))`, 'claim-refuted'],
  ['Horn as the default tactic', `(set-option :tactic.default_tactic horn)${below(3)}(check-sat)`, 'claim-refuted'],
  ['Horn rules with no query', `(set-logic HORN)${RULES}(check-sat)`, 'no-property'],
  ['a claim after Horn clauses', `(set-logic HORN)${below(4)}(check-sat)(reset)${N}${TRUE}(check-sat)`, 'verified'],
  ['contradictory premises', `${N}${CLASH}${FALSE}(check-sat)`, 'property-skipped'],
  ['a premise and its negation', `${N}${P}(assert p)(assert (not p))${FALSE}(check-sat)`, 'property-skipped'],
  [
    'contradictory premises, with names',
    `${N}${CLASH}(assert (! (not (> n 0)) :named goal))(check-sat)`,
    'property-skipped',
  ],
  ['contradictory premises in a scope', `${N}(push)${CLASH}${FALSE}(check-sat)(pop)`, 'property-skipped'],
  ['contradictory premises outside a scope', `${N}${CLASH}(push)(assert (< n 0))(check-sat)`, 'property-skipped'],
  ['contradictory premises of assumptions', `${N}${P}${CLASH}(check-sat-assuming (p))`, 'property-skipped'],
  ['a contradiction after a reset', `${N}${TRUE}(check-sat)(reset)${N}${CLASH}${FALSE}(check-sat)`, 'property-skipped'],
  ['the claim that the premises contradict each other', `${N}${CLASH}(assert (not false))(check-sat)`, 'verified'],
  ['a negated claim in two assertions', `${N}${CLASH}(check-sat)`, 'verified'],
  [
    'a claim split into cases',
    `${N}${TRUE}(push)(assert (> n 0))(check-sat)(pop)(assert (<= n 0))(check-sat)`,
    'verified',
  ],
  ['premises with no model that Z3 can find', `${GROWING}(assert (not (> (f 2) (f 0))))(check-sat)`, 'verified'],
  ['an include', `(include "b.smt2")${N}${TRUE}(check-sat)`, 'bad-input'],
])('%s', async ([, script, reason]) => {
  const result = await checked(script);
  expect(result.reason, result.message).toBe(reason);
});

test('a last assertion that plays no part is a sign of vacuity, where no negation marks the claim', async () => {
  const script = `${N}${CLASH}\n(assert (< n 0))(check-sat)`;
  expect(await checked(script)).toMatchObject({ verdict: 'PASS', warnings: [expect.stringContaining('up to line 2')] });
  expect((await checked(script, { strict: true })).reason).toBe('strict-vacuous');
});

test.for([
  ['(assert (not (=> (> n 5) (< n 3) (= n 9))))', 'strict-vacuous'],
  ['(assert (> n 5))(assert (and (< n 3) (not (= n 9))))', 'strict-vacuous'],
  ['(define-fun goal () Bool (forall ((k Int)) (=> (< k k) (= k 9))))(assert (not goal))', 'strict-vacuous'],
  ['(assert (not (forall ((k Int)) (=> (> k 5) (> k 3)))))', 'verified'],
  ['(assert (not (=> (and (> n 5) (< n 3)) false)))', 'verified'],
])('under --strict, the premises within %s make it %s', async ([claim, reason]) => {
  expect((await checked(`${N}${claim}(check-sat)`, { strict: true })).reason).toBe(reason);
});

test("an error names the user's line", async () => {
  const result = await checked(`; one\n${N}\n${TRUE}(check-sat)\n(assert (> m\n 0))`);
  expect(result).toMatchObject({ message: 'assert: unknown constant m', location: { line: 6 } });
});

test('the model is a one-state trace', async () => {
  const { trace } = await checked(`${N} (declare-const r Real) (declare-const |a b| String) (declare-const p Bool)
    (define-fun twice () Int (* 2 n))
    (assert (! (and p (= twice (- 18014398509481986)) (= (* 3 r) (- 1)) (= |a b| "\\u{e9}""")) :named all))
    (check-sat)`);
  const values = { 'a b': 'é"', n: { '#bigint': '-9007199254740993' }, p: true, r: { '#unserializable': '-1/3' } };
  expect(trace).toEqual({ states: [{ action: null, values }], loop: null });
});

test('each check is a claim with an answer of its own', async () => {
  const { properties } = await checked(`${N}(push)${TRUE}(check-sat)(pop)${FALSE}(check-sat)`);
  expect(properties).toEqual([
    { name: 'claim 1', status: 'holds' },
    { name: 'claim 2', status: 'violated' },
  ]);
});

test("a script's own huge time-out does not outlast rsm's", async () => {
  const result = await checked(`(set-option :timeout 999999999)${HARD}`, { timeoutMs: 3000 });
  expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'timeout' });
});

test('500 checks in a row give no spurious error', async () => {
  const claim = (k) => `(push) ; ${'padding '.repeat(k)}\n(assert (not (> (+ n ${k + 1}) n))) (check-sat) (pop)\n`;
  const { verdict, properties } = await checked(N + Array.from({ length: 500 }, (_, k) => claim(k)).join(''));
  expect([verdict, properties.length]).toEqual(['PASS', 500]);
});

test('a sweep takes .smt2 only with --include, and reads its header', async () => {
  const cwd = folderWith({
    'a/x.smt2': `;; EXPECT: VIOLATION claim 1\n${N}${FALSE}(check-sat)`,
    'b.smt2': '(',
    'c.json': '',
  });
  expect((await rsmJson(['check-all', '.'], { cwd })).message).toContain('holds no specs');
  expect(await rsmJson(['check-all', '.', '1', '--include', 'a'], { cwd })).toMatchObject({
    verdict: 'PASS',
    skipped: [{ path: 'b.smt2', reason: 'taken only with --include' }],
  });
});

test('the documented examples', async () => {
  expect((await rsmJson(['check-all', 'docs/examples', '6', '--include', '*.smt2'], { cwd: ROOT })).verdict).toBe(
    'PASS',
  );
});
