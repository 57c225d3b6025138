/** Builds values and traces in the Informal Trace Format. */
import type { ItfValue, Trace } from '../evidence.js';
import { isBag } from './bags.js';
import { numberAt } from './trace.js';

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

/** What a file of that format holds. With no trace, it has no states. */
export function itfDocument(trace: Trace | null | undefined, meta: object): object {
  const { states = [], loop = null, loopStep, omitted } = trace ?? {};
  // ITF keeps names that start with # for itself.
  const rows = states.map(({ values }) =>
    Object.entries(values).map(([name, value]) => [name.replace(/^_*#/, '_$&'), value] as const),
  );
  return {
    '#meta': { format: 'ITF', ...meta, omitted },
    vars: [...new Set(rows.flat().map(([name]) => name))],
    states: states.map(({ action, picks, call }, index) => ({
      '#meta': {
        index: numberAt(index, omitted),
        action: action ?? undefined,
        picks,
        call,
        ...(index === states.length - 1 && !omitted && { loopStep }),
      },
      ...Object.fromEntries(rows[index] ?? []),
    })),
    // With a part missing, the states do not make that loop.
    loop: omitted ? undefined : (loop ?? undefined),
  };
}
