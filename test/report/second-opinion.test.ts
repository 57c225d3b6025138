import { expect, test } from 'vitest';
import { readEntry, writeEntry } from '../../src/cache/store.js';
import { reconcile } from '../../src/check/cross-check.js';
import { renderJunit } from '../../src/report/formats/junit.js';
import { renderMarkdown } from '../../src/report/formats/markdown.js';
import { resultPage } from '../../src/report/html/result.js';
import { paletteFor } from '../../src/report/palette.js';
import { renderResult } from '../../src/report/result.js';
import { judge } from '../../src/verdict/judge.js';

const WHOLE = { finished: true, hasInitialState: true, properties: [{ name: 'Safe' }], distinctStates: 5000 };
const audited = (states) => ({ ...WHOLE, secondOpinion: { engine: 'quint-evaluator', states } });
const judged = (evidence) => judge(evidence, { spec: 'a.qnt', engine: { name: 'builtin', version: null } });

test('only a PASS has a second opinion', () => {
  expect(judged(audited(5000)).secondOpinion).toEqual({ engine: 'quint-evaluator', states: 5000 });
  expect(judged(WHOLE).secondOpinion).toBeNull();
  expect(judged({ ...audited(5000), finished: false }).secondOpinion).toBeNull();
});

test.for([
  [5000, 'quint-evaluator agrees on all 5,000 states'],
  [1200, 'quint-evaluator agrees on 1,200 of 5,000 states'],
])('the verdict line and the reports say who agreed, on %i states', ([states, says]) => {
  const result = judged(audited(states));
  expect(renderResult(result, paletteFor()).at(-1)).toContain(`in the whole state space; ${says}`);
  for (const report of [renderMarkdown(result), renderJunit(result), String(resultPage(result))])
    expect(report).toContain(says);
});

test('a second opinion outlasts the cache, and a check on two engines', () => {
  writeEntry('ab12', audited(7));
  const opinions = [WHOLE, readEntry('ab12')].map((evidence) => ({ evidence, result: judged(evidence) }));
  expect(judged(reconcile(opinions)).secondOpinion).toEqual({ engine: 'quint-evaluator', states: 7 });
});

test('every report says when the built-in checker stood in', () => {
  const result = judge(WHOLE, { spec: 'A.tla', engine: { name: 'builtin', version: null }, standsInFor: 'tlc' });
  for (const text of [renderJunit(result), renderMarkdown(result), resultPage(result)])
    expect(String(text)).toContain('in place of tlc, which is not installed');
});
