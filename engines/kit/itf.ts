/** Builds values in the Informal Trace Format. */
import type { ItfValue } from '../evidence.js';
import { isBag } from './bags.js';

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

/** The same text for the same value, in whatever order a checker listed its parts. */
export function canonical(value: ItfValue): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${(isBag(value) ? value.map(canonical).sort() : value.map(canonical)).join()}]`;
  const members = Object.entries(value).map(([key, member]) => {
    const isUnordered = (key === '#set' || key === '#map') && Array.isArray(member);
    return `${JSON.stringify(key)}:${isUnordered ? `[${member.map(canonical).sort().join()}]` : canonical(member)}`;
  });
  return `{${members.sort().join()}}`;
}
