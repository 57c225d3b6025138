import type { TraceState } from '../../../engines/evidence.js';
import { formatValue } from '../../../engines/kit/values.js';

/** What rsm adds to an action's name. */
const REMARK = /( \(continued\)| \[not allowed\])$/;

/** A replay's step that the model lacks. Its values are the model's, and say nothing of what the program did. */
export function isForbidden(call: string): boolean {
  return call.endsWith(' [not allowed]');
}

/** A step as its author would write it, such as `pay(user: "ann")`. */
export function callOf(step: Pick<TraceState, 'action' | 'picks'>): string {
  return callParts(step).join('');
}

export function callParts({ action, picks = {} }: Pick<TraceState, 'action' | 'picks'>): [name: string, rest: string] {
  const [label = '', remark = ''] = (action ?? 'initial state').split(REMARK);
  // FizzBee's `Client#0.Save` has said who acts.
  const given = Object.entries(picks)
    .filter(([name, value]) => !(name === 'self' && typeof value === 'string' && label.startsWith(`${value}.`)))
    .map(([name, value]) => `${name}: ${formatValue(value)}`);
  if (given.length === 0) return [label, remark];
  // TLC's `Pay("ann")` has the same values, without their names.
  const name = action === null ? `${label} ` : label.replace(/\([^]*\)$/, '');
  return [name, `(${given.join(', ')})${remark}`];
}
