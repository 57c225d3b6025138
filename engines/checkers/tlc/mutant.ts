/** What changes when the spec is a mutant. */
import type { Job } from '../../checker.js';
import { DEADLOCK_FLAG, deadlockProperty } from '../../kit/deadlock.js';
import { flagValue, withoutFlags } from '../../kit/flags.js';
import { ASSERT } from '../../languages/tla/caveats.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { narrowedTo, withoutAsserts } from '../../languages/tla/narrow.js';

/** The job and the model that check only the property that was asked for, if one was. */
export function asAsked(job: Job, model: TlaModel): [Job, TlaModel] {
  if (!job.mutant) return [job, model];
  const { only } = job.mutant;
  const others = only === undefined || flagValue(job.flags, '-inv') === only ? [] : ['-inv'];
  const deadlock = deadlockProperty(job.flags, only).length > 0 ? [] : [DEADLOCK_FLAG];
  const flags = withoutFlags(job.flags, '-coverage', '-continue', ...others, ...deadlock);
  if (only === undefined) return [{ ...job, flags }, model];
  const narrowed = narrowedTo(model, only);
  return [{ ...job, flags }, only === ASSERT ? narrowed : withoutAsserts(narrowed)];
}
