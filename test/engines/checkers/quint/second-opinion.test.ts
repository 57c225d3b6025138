import { expect, test } from 'vitest';
import { sampleBriefly } from '../../../../engines/checkers/quint/second-opinion.js';
import { parsed } from '../../languages/quint/parsed.js';

const sampled = (step, invariant) =>
  sampleBriefly(
    parsed(`pure def sum(k, f) = 1.to(k).fold(0, (total, i) => total + f(i))
      var n: int  action q::init = n' = 0  action q::step = ${step}
      val q::inv0 = ${invariant}  val q::inv = q::inv0`),
    ['safe'],
    [],
  );

test('the random runs count each state that they check once', () => {
  expect(sampled("n' = (n + 1) % 3", 'sum(n, _ => sum(n, _ => 1)) == n * n')).toEqual({
    tookStep: true,
    secondOpinion: { engine: 'quint', states: 3 },
  });
});

test('they tell when no step was taken', () => {
  expect(sampled("all { n > 0, n' = n }", 'n == 0').tookStep).toBe(false);
});

test('they name the invariant that they break', () => {
  const { violated, trace } = sampled("n' = n + 1", 'n < 2').counterexample;
  expect([violated, trace.states.length]).toEqual([['safe'], 3]);
});
