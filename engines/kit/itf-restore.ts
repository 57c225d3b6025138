import type { ItfValue } from '../evidence.js';
import { ABSENT, isOfTla } from './itf-file.js';
import { isObject } from './json.js';
import { inUntypedForm } from './value-types.js';

/** The notes on a step that are no text. */
const STRUCTURED = ['picks', 'call', 'loopStep'];

/** A state of a file, without what was done to it for the format's sake. `meta` is the file's. A malformed one may throw. */
export function restoredState(
  { '#meta': notes, ...values }: Record<string, unknown>,
  meta: unknown,
): Record<string, unknown> {
  const isUntyped = isObject(meta) && isOfTla(meta);
  const present = Object.entries(values).filter(([, value]) => !isObject(value) || value['#unserializable'] !== ABSENT);
  const parsed = Object.entries(isObject(notes) ? notes : {}).map(([name, note]): [string, unknown] => [
    name,
    STRUCTURED.includes(name) && typeof note === 'string' ? JSON.parse(note) : note,
  ]);
  return {
    '#meta': Object.fromEntries(parsed),
    ...Object.fromEntries(present.map(([name, value]) => [name, isUntyped ? inUntypedForm(value as ItfValue) : value])),
  };
}
