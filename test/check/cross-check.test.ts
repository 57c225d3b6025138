import { expect, test } from 'vitest';
import { reconcile } from '../../src/check/cross-check.js';
import { judge } from '../../src/verdict/judge.js';

const passed = (distinctStates, steps) => ({
  finished: true,
  hasInitialState: true,
  properties: [{ name: 'safe' }],
  distinctStates,
  bounds: steps ? [{ name: '--max-steps', value: steps, declared: true, reached: true }] : [],
});
const violated = (steps, reason = 'invariant-violated') => ({
  counterexample: { reason, message: 'broken', violated: [], trace: { states: Array(steps + 1).fill({}), loop: null } },
});
const TIMED_OUT = { gaps: [{ reason: 'timeout', message: 'late', advice: 'Wait.' }] };
const MISSING = { fault: { reason: 'engine-missing', message: 'absent' } };
const judged = (evidence, name) => judge(evidence, { spec: 'a.qnt', engine: { name, version: null } });

test.for([
  ['equal counts', passed(9), passed(9), 'verified'],
  ['different counts', passed(9), passed(8), 'engines-disagree'],
  ['one with no count', passed(9), passed(undefined), 'verified'],
  ['a bound that explains a count', passed(4, 3), passed(9), 'verified'],
  ['a pass and a violation', passed(9), violated(4), 'engines-disagree'],
  ['a violation past the bound', passed(4, 3), violated(4), 'invariant-violated'],
  ['a violation at the bound', passed(4, 3), violated(3), 'engines-disagree'],
  ['a deadlock', passed(9), violated(2, 'deadlock'), 'deadlock'],
  ['a pass and an error in evaluation', passed(9), { failure: { reason: 'evaluation-error' } }, 'engines-disagree'],
  ['a time-out', passed(9), TIMED_OUT, 'timeout'],
  ['a sampler', passed(9), { ...passed(), sampled: { advice: 'Verify.' } }, 'sampled'],
  ['a time-out and a violation', violated(4), TIMED_OUT, 'invariant-violated'],
  ['a missing checker', passed(9), MISSING, 'engine-missing'],
])('%s', ([, a, b, reason]) => {
  const opinions = [a, b].map((evidence, at) => ({ evidence, result: judged(evidence, 'ab'[at]) }));
  for (const order of [opinions, opinions.toReversed()]) expect(judged(reconcile(order)).reason).toBe(reason);
});
