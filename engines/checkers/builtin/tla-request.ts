/** Lowers a TLA+ model, with what TLC's flags add to it, for the search. */
import type { Job } from '../../checker.js';
import { Refusal } from '../../evidence.js';
import { flagValue, hasFlag } from '../../kit/flags.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { lowerWithExpressions } from '../../languages/tla/lower/asked.js';
import { javaOverrideOf } from '../../languages/tla/lower/library/java-overrides.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { withBareOverridesScoped } from '../tlc/faults/instance-overrides.js';
import type { LoweredRequest } from './protocol.js';
import { samplingFor } from './sampling.js';

/** Throws a Refusal for a fault in the model, and for what the built-in checker cannot take. */
export function requestFor(model: TlaModel, job: Job): LoweredRequest {
  const override = javaOverrideOf(model, job);
  if (override)
    throw new Refusal(
      'unsupported',
      `the built-in checker cannot run ${override}, whose Java code may take the place of an operator`,
    );

  const { question } = job;
  const single = (question?.kind === 'explore' ? question.expression : undefined) ?? flagValue(job.flags, '-inv');
  const expressions = question?.kind === 'reach' ? question.conditions : [single ?? []].flat();
  const lowered = lowerWithExpressions(withBareOverridesScoped(model), job.sources, expressions);
  if (hasFlag(job.flags, '-deadlock')) lowered.specification.forbidsDeadlock = false;
  // Nobody reads why a mutant fails.
  if (job.mutant) Object.assign(lowered.specification, { spans: [], sources: [] });

  const steps = flagValue(job.flags, '--max-steps');
  return {
    model: lowered,
    maxSteps: steps === undefined ? undefined : Number(steps),
    question,
    sampling: samplingFor(job),
    isMutant: Boolean(job.mutant),
    wantsProfile: hasFlag(job.flags, PROFILE_FLAG),
  };
}
