/** Turns an ITF file into a trace. */
import type { ItfValue, Trace, TraceState } from '../../evidence.js';
import { itfInteger } from '../../kit/itf.js';
import { isObject } from '../../kit/json.js';
import { lassoOf } from '../../kit/trace.js';

/** Metadata, and the variables that Apalache adds to search for a lasso. */
const NOT_STATE = /^(#meta$|mbt::|__InLoop$|__saved_|__temporal_|__q::)/;

/** `step` names the steps of a trace that does not say which action each took. */
export function traceOf(itf: unknown, step: string): Trace | null {
  if (!isObject(itf) || !Array.isArray(itf.states) || itf.states.length === 0) return null;
  const raw = itf.states.filter(isObject);
  const states = raw.map((state, index): TraceState => {
    const taken = state['mbt::actionTaken'];
    const picks = picksOf(state['mbt::nondetPicks']);
    return {
      action: index === 0 ? null : typeof taken === 'string' && taken ? taken : step,
      ...(picks.length > 0 && { picks: Object.fromEntries(picks) }),
      values: Object.fromEntries(
        Object.entries(state)
          .filter(([name]) => !NOT_STATE.test(name))
          .map(([name, value]) => [name, exact(value)]),
      ),
    };
  });
  if (typeof itf.loop === 'number') return { states, loop: itf.loop };

  // In Apalache's encoding the loop starts one state before `__InLoop` turns true, and the last state repeats that one.
  const start = raw.findIndex((state) => state.__InLoop === true) - 1;
  const closes = start >= 0 && JSON.stringify(states[start]?.values) === JSON.stringify(states.at(-1)?.values);
  return closes ? lassoOf(states, start) : { states, loop: null };
}

function picksOf(picks: unknown): [string, ItfValue][] {
  return Object.entries(isObject(picks) ? picks : {}).flatMap(([name, option]) =>
    isObject(option) && option.tag === 'Some' ? [[name, exact(option.value)] as const] : [],
  );
}

/** Older writers of ITF put small integers as JSON numbers. */
function exact(value: unknown): ItfValue {
  if (typeof value === 'number' || typeof value === 'bigint') return itfInteger(value);
  if (Array.isArray(value)) return value.map(exact);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, exact(item)]));
  return typeof value === 'boolean' ? value : String(value);
}
