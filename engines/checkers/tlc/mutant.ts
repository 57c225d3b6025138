/** What changes when the spec is a mutant. */
import type { Job } from '../../checker.js';
import { flagValue, withoutFlags } from '../../kit/flags.js';
import { moduleOf, type TlaModel } from '../../languages/tla/model.js';
import { narrowedTo, withLines } from '../../languages/tla/narrow.js';
import { extended } from '../../languages/tla/terms.js';
import { ASSERT, assertsIn } from './caveats.js';
import { endOf } from './faults/additions.js';

/** The job and the model that check only the property that was asked for, if one was. */
export function asAsked(job: Job, model: TlaModel): [Job, TlaModel] {
  if (!job.mutant) return [job, model];
  const { only } = job.mutant;
  const others = only === undefined || flagValue(job.flags, '-inv') === only ? [] : ['-inv'];
  const flags = withoutFlags(job.flags, '-coverage', '-continue', ...others);
  if (only === undefined) return [{ ...job, flags }, model];
  const narrowed = narrowedTo(model, only);
  return [{ ...job, flags }, only === ASSERT ? narrowed : withoutAsserts(narrowed)];
}

/** A failed Assert would end the search. */
export function withoutAsserts(model: TlaModel): TlaModel {
  const { root, modules, config } = model;
  const isInScope = extended(modules, root).some(({ imports }) => imports.includes('TLC'));
  if (!isInScope || assertsIn(model).length === 0) return model;
  const [{ text }, end] = [root.file, endOf(root)];
  const added = `${text.slice(0, end)}RsmNoAssert(rsmCondition, rsmMessage) == TRUE ${text.slice(end)}`;
  const changed = { ...root, ...moduleOf({ ...root.file, text: added }) };
  return {
    root: changed,
    modules: modules.with(0, changed),
    config: withLines(config, ['CONSTANT Assert <- RsmNoAssert']),
  };
}
