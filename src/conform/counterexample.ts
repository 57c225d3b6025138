/** A checker's counterexample writes its steps, and FizzBee's its roles too, in another form than the model's graph. */
import type { ItfValue } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { instanceInKey, isInstanceName, withBareInstance } from '../../engines/languages/fizz/roles.js';
import type { Followed, Wanted } from './followed.js';
import type { Entry } from './log.js';
import { agrees } from './plain.js';

/** A trace may label a step `Pay("ann")` or `Till#0.Sell`, or give it the picks of the steps around it. */
export function stepAsNamedIn(model: Followed, { action, picks, call }: Entry): Pick<Entry, 'action' | 'picks'> {
  const known = call && model.actions.has(call.action) && model.picksOf(call.action);
  if (known && Object.keys(call.picks).every((name) => known.has(name))) return call;
  if (action === undefined || model.actions.has(action)) return { action, picks };
  const bare = action
    .replace(/^[\p{L}\w]+#\d+\.|(?<=\w)\([^]*\)$/gu, '')
    .replace(/^channel-\d+-message-\d+/, 'deliver');
  return { action: model.actions.has(bare) ? bare : action, picks };
}

export function withBareInstances(value: unknown): unknown {
  if (typeof value === 'string') return withBareInstance(value);
  if (Array.isArray(value)) return value.map(withBareInstances);
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([key, each]) => [instanceInKey(key) ?? key, withBareInstances(each)]);
  return Object.fromEntries(fields);
}

/** Whether a state has the values that are wanted of it. */
export function hasValues(values: Record<string, ItfValue>, { state = {}, omitsParameters }: Wanted): boolean {
  if (!omitsParameters) return agrees(values, state);
  return Object.entries(state).every(([name, got]) => {
    const instance = isInstanceName(name) ? values[name] : undefined;
    return isObject(instance) && isObject(got) ? agrees(instance, got) : agrees(values, { [name]: got });
  });
}
