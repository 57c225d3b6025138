/** Values as a trace holds them, and as a message shows them. */
import type { ItfValue } from '../../evidence.js';
import { itfInteger, itfOpaque, itfRecord } from '../../kit/itf.js';
import { Endless } from './lazy-sets.js';
import { entriesOf } from './order.js';
import { ordered } from './sets.js';
import { LIST, MAP, RECORD, Text, TUPLE, VARIANT, type Value } from './value.js';

const LONGEST_SHOWN = 80;

export function itfOf(value: Value): ItfValue {
  if (typeof value !== 'object') return typeof value === 'boolean' ? value : itfInteger(value);
  if (value instanceof Text) return value.text;
  if (value instanceof Endless) return itfOpaque(value.name);
  switch (value.kind) {
    case LIST:
      return value.items.map(itfOf);
    case TUPLE:
      return { '#tup': value.items.map(itfOf) };
    case VARIANT:
      return { tag: (value.head as Text).text, value: itfOf(value.items[0]!) };
    case RECORD:
      return itfRecord(entriesOf(value).map(([name, field]) => [(name as Text).text, itfOf(field)]));
    case MAP:
      return { '#map': entriesOf(value).map((entry) => entry.map(itfOf)) };
    default:
      return { '#set': ordered(value).map(itfOf) };
  }
}

export function shown(value: Value): string {
  const json = JSON.stringify(itfOf(value)).replace(/\{"#bigint":"(-?\d+)"\}/g, '$1');
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}...` : json;
}
