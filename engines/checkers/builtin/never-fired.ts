/** Says what blocks each action that never fired, from a sample of the search's states. */
import { storedState, type SearchedModel } from '../../core/audit/decode.js';
import { Explainer } from '../../core/explain/index.js';
import type { Plain } from '../../core/reference/values.js';
import type { Evidence } from '../../evidence.js';
import { TERMINATING } from '../../languages/tla/pluscal/translate.js';

/** Its multiples spread most evenly round a circle. */
const GOLDEN_SECTION = 0.618;

/** For a search that has finished. */
export function whyNeverFired(model: SearchedModel, { vacuity }: Evidence): Evidence {
  // Nobody wrote that action, and an algorithm need not end.
  const actions = vacuity?.deadActions?.filter((name) => name !== TERMINATING) ?? [];
  if (actions.length === 0) return {};
  const blocked = new Explainer(model.system.program).neverTaken(actions, scatteredStates(model));
  return blocked.length > 0 ? { blocked } : {};
}

/** Any beginning of this order has states from every depth of the search. */
function* scatteredStates(model: SearchedModel): Generator<{ state: Plain[]; depth: () => number }, void> {
  const { table } = model.search;
  let stride = Math.ceil(table.count * GOLDEN_SECTION);
  // A stride that shares a factor with the count would come back to a state before it had come to all.
  while (greatestCommonDivisor(stride, table.count) > 1) stride++;
  for (let [taken, number] = [0, 0]; taken < table.count; taken++, number = (number + stride) % table.count) {
    const stored = number;
    yield { state: storedState(model, stored), depth: () => table.pathTo(stored).length - 1 };
  }
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
