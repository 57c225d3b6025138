/** A spec's initial condition and step, for the core to run in this process. */
import { combine, Refusal, type Evidence } from '../../engines/evidence.js';
import type { Lowered } from '../../engines/question.js';
import { withoutLeak } from '../spec/confinement.js';
import { inquire } from './examine.js';
import type { Settings } from './options.js';
import { plan, type Plan, type SoundPlan } from './plan.js';

export function planForSteps(path: string, given: Settings): Promise<Plan> {
  return plan(path, 'verify', { ...given, question: { kind: 'explore', isStepsOnly: true } });
}

/** Without a specification, the evidence says why there is none. */
export async function stepsOf(planned: SoundPlan): Promise<Lowered> {
  const { settings, remarks, checker } = planned;
  const { evidence, keep } = await inquire<Lowered>(planned, settings, { ask: (job) => checker.examine(job) });
  const { specification, addedActions, ...rest } = evidence;
  const all: Evidence = combine({ warnings: remarks.warnings }, rest, { gaps: remarks.gaps });
  if (specification) keep?.();
  else if (!all.fault && !all.failure && !all.gaps?.length)
    throw new Refusal('engine-failed', 'the spec could not be read');
  return { ...all, fault: all.fault && withoutLeak(all.fault, settings.confinement), specification, addedActions };
}
