/** A checker's counterexample writes its steps, and FizzBee's its roles too, in another form than the model's graph. */
import { isObject } from '../../engines/kit/json.js';
import { instanceInKey, withBareInstance } from '../../engines/languages/fizz/roles.js';
import type { Followed } from './followed.js';
import type { Entry } from './entry.js';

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
