/** The actions that a model's next-state action calls, whichever checker runs it. */
import type { Task } from '../../language.js';
import { namesIn } from './config.js';
import { calledBy } from './meanings.js';
import { loadModel } from './model.js';
import { withTranslations } from './pluscal/model.js';
import { allParsed } from './reach.js';
import { allPartsOf, nextOf, stepOf } from './steps.js';

/** Undefined where rsm's parser cannot read the model. An action that changes no variable is none. */
export function actionsOf(task: Task): string[] | undefined {
  const model = withTranslations(loadModel(task.spec, task));
  const next = allParsed(model.modules) ? nextOf(model) : undefined;
  if (!next) return undefined;
  const whole = stepOf(model, next);
  // A SPECIFICATION calls the step by its name, and NEXT does not.
  const isStep = (node: unknown): boolean => node === next.node && namesIn(model.config, 'NEXT').length === 0;
  const calls = allPartsOf(whole).filter(
    (part) => part.kind === 'call' && !isStep(part.node) && allPartsOf(part).some(({ kind }) => kind === 'assign'),
  );
  return [...new Set(calls.flatMap(({ node }) => calledBy(node) ?? []))];
}
