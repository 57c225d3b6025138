/** Builds values in the Informal Trace Format. */
import type { ItfValue } from '../evidence.js';

export function itfInteger(digits: string | number | bigint): ItfValue {
  return { '#bigint': BigInt(digits).toString() };
}

/** For what ITF has no encoding: a fraction, `None`, an infinite set. */
export function itfOpaque(text: string): ItfValue {
  return { '#unserializable': text };
}

export function itfRecord(fields: [string, ItfValue][]): ItfValue {
  // ITF reserves field names that start with `#`.
  return fields.some(([name]) => name.startsWith('#')) ? { '#map': fields } : Object.fromEntries(fields);
}
