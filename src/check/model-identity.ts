/** Which of a spec's models a plan is for, whether the command line or rsm.json chose it. */
import { isAbsolute, relative } from 'node:path';
import type { Identity } from '../verdict/label.js';
import type { Plan } from './plan.js';

export type ModelIdentity = Omit<Identity, 'spec'>;

export function modelOf(planned: Plan): ModelIdentity {
  const { name, constants, config } = planned.settings;
  return { name, constants, config: config && configOf(planned) };
}

/** The command line may have replaced a model's, and it names files by their whole path. */
function configOf(planned: Plan): string | undefined {
  const { config = '' } = planned.settings;
  const used = planned.fault ? config : (planned.task.config ?? config);
  return isAbsolute(config) ? used : relative('.', used);
}
