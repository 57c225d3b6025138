/** Who took each step. Only roles and processes say so outright; otherwise it is read from the picks or the label. */
import type { ItfValue, TraceState } from '../../../engines/evidence.js';
import { isObject } from '../../../engines/kit/json.js';
import { formatValue } from '../../../engines/kit/values.js';

/** A number is more often an amount than somebody, so it takes one of these names. */
const WHO = /^(p|i|id|pid|who|actor|user|client|server|node|proc|process|worker|thread|replica|peer)$/i;

export function actorOf({ action, picks = {}, values }: TraceState): string | undefined {
  if (action === null) return undefined;
  const given = Object.entries(picks);
  const [name, value] =
    given.find(([each]) => each === 'self') ??
    given.find(([each, picked]) => WHO.test(each) && (isName(picked) || isNumber(picked))) ??
    given.find(([, picked]) => isName(picked)) ??
    [];
  if (value === undefined) return subjectOf(action, Object.keys(values));
  if (typeof value === 'string') return value;
  return isNumber(value) && name !== 'self' ? `${String(name)} ${formatValue(value)}` : formatValue(value);
}

/** In `ann pays` or `ann_pays`, where a variable is called `ann` or `ann_state`. */
function subjectOf(label: string, variables: string[]): string | undefined {
  const firstWord = (text: string): string => text.split(/[ _.:]/, 1).join();
  const word = firstWord(label);
  return word && word !== label && variables.some((name) => firstWord(name) === word) ? word : undefined;
}

/** A string, a model value, or a variant that carries nothing. */
function isName(value: ItfValue): boolean {
  return typeof value === 'string' || (isObject(value) && /^\p{L}\w*$/u.test(formatValue(value)));
}

function isNumber(value: ItfValue): boolean {
  return isObject(value) && '#bigint' in value;
}
