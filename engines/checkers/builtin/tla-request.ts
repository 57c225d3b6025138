/** Lowers a TLA+ model, with what TLC's flags add to it, for the search. */
import type { Job } from '../../checker.js';
import { Refusal } from '../../evidence.js';
import { flagValue, hasFlag } from '../../kit/flags.js';
import { lowerModel } from '../../languages/tla/lower/index.js';
import { javaOverrideOf } from '../../languages/tla/lower/library/java-overrides.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { withDefinition } from '../../languages/tla/narrow.js';
import type { LoweredRequest } from './protocol.js';

const FLAG_INVARIANT = 'RsmInvariant';

/** Throws a Refusal for a fault in the model, and for what the built-in checker cannot take. */
export function requestFor(written: TlaModel, job: Job): LoweredRequest {
  const override = javaOverrideOf(written, job);
  if (override)
    throw new Refusal(
      'unsupported',
      `the built-in checker cannot run ${override}, whose Java code may take the place of an operator`,
    );

  const invariant = flagValue(job.flags, '-inv');
  const model = invariant === undefined ? written : withInvariant(written, invariant);
  const lowered = lowerModel(model, job.sources);
  const { specification } = lowered;
  for (const each of specification.invariants) if (each.name === FLAG_INVARIANT) each.name = String(invariant);
  if (hasFlag(job.flags, '-deadlock')) specification.forbidsDeadlock = false;

  const steps = flagValue(job.flags, '--max-steps');
  return {
    model: lowered,
    maxSteps: steps === undefined ? undefined : Number(steps),
    isMutant: Boolean(job.mutant),
  };
}

function withInvariant(model: TlaModel, expression: string): TlaModel {
  const added = withDefinition(model, `${FLAG_INVARIANT} == ${expression}\n`, `INVARIANT ${FLAG_INVARIANT}`);
  if (model.root.tree && !added.root.tree)
    throw new Refusal('bad-usage', `-inv takes a TLA+ expression, not "${expression}"`);
  return added;
}
