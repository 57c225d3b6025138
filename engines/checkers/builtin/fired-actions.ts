/** Which actions never fire, for a checker that cannot tell without slowing down. The search ends once all have. */
import type { LoweredModel } from '../../core/front-end.js';
import type { Evidence } from '../../evidence.js';
import { ModelCheck, type CheckOptions } from './model-check.js';

const STATES_BETWEEN_LOOKS = 256;

/** `deadActions` is left undefined if the search could not tell. The `optional` actions are not waited for. */
export function firedActions(model: LoweredModel, optional: string[], options: CheckOptions): Evidence {
  const unchecked = { invariants: [], temporal: [], stepProperties: [], forbidsDeadlock: false };
  const { system, search } = new ModelCheck(
    { ...model, specification: { ...model.specification, ...unchecked } },
    options,
  );
  const awaited = (): string[] => system.deadActions().filter((name) => !optional.includes(name));
  while (search.advance(STATES_BETWEEN_LOOKS) && awaited().length > 0);
  const isWhole = !search.halt && !search.skipped && !search.outOfMemory;
  return isWhole || awaited().length === 0 ? { vacuity: { deadActions: awaited() } } : {};
}
