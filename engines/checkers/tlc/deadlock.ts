/** `--deadlock` reaches TLC through the model's configuration. This gives the result the property that it stands for. */
import type { Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import { deadlockProperty } from '../../kit/deadlock.js';
import { deadlockAdvice } from '../../languages/tla/deadlock.js';

export function withDeadlockProperty(evidence: Evidence, { flags }: Job): Evidence {
  const [property] = deadlockProperty(flags);
  const { counterexample: found, properties } = evidence;
  if (!property) return evidence;
  const counterexample = found?.reason === 'deadlock' ? { ...found, advice: deadlockAdvice(flags) } : found;
  // TLC looks for a deadlock in the same search as for a broken invariant.
  const added = properties && [{ ...property, holds: properties.some(({ holds }) => holds) }];
  return combine({ ...evidence, counterexample }, { properties: added });
}
