/** Shows ITF values, and what differs between two of them. */
import type { ItfValue } from '../../engines/evidence.js';

export interface Change {
  /** Such as `db["ann"].role`. */
  path: string;
  /** Undefined where the entry did not exist. */
  before: string | undefined;
  after: string | undefined;
}

type Fields = Record<string, ItfValue>;

export function formatValue(value: ItfValue): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  const list = (items: ItfValue | undefined): string => (items as ItfValue[]).map(formatValue).join(', ');
  if (Array.isArray(value)) return `[${list(value)}]`;

  const text = value['#bigint'] ?? value['#unserializable'];
  if (typeof text === 'string') return text.replace(/\s*\n\s*/g, ' ');
  // Sorted, because engines list one set in different orders.
  if ('#set' in value) return `{${sorted((value['#set'] as ItfValue[]).map(formatValue))}}`;
  if ('#tup' in value) return `(${list(value['#tup'])})`;
  if ('#map' in value)
    return `Map(${sorted(pairsOf(value).map(([key, item]) => `${formatValue(key)} -> ${formatValue(item)}`))})`;
  if (isVariant(value)) return value.tag + `(${formatValue(value.value)})`.replace(/^\((\(\)|\{\})\)$/, '');
  const fields = Object.entries(value).map(
    ([name, item]) => `${/^\w+$/.test(name) ? name : JSON.stringify(name)}: ${formatValue(item)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** The smallest parts that differ: a field of a record or an entry of a map, not the whole. */
export function changesBetween(before: Fields, after: Fields): Change[] {
  return compareEntries('', new Map(Object.entries(before)), new Map(Object.entries(after)));
}

function compareEntries(prefix: string, before: Map<string, ItfValue>, after: Map<string, ItfValue>): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const path = prefix + key;
    const [old, now] = [before.get(key), after.get(key)];
    const [oldEntries, nowEntries] = [entriesOf(old), entriesOf(now)];
    if (oldEntries && nowEntries) return compareEntries(path, oldEntries, nowEntries);
    const [was, is] = [old, now].map((value) => (value === undefined ? undefined : formatValue(value)));
    return was === is ? [] : [{ path, before: was, after: is }];
  });
}

/** The parts of a map or a record, by the text that selects each. */
function entriesOf(value: ItfValue | undefined): Map<string, ItfValue> | undefined {
  if (typeof value !== 'object' || Array.isArray(value) || isVariant(value)) return undefined;
  if ('#map' in value) return new Map(pairsOf(value).map(([key, item]) => [`[${formatValue(key)}]`, item]));
  const fields = Object.entries(value);
  if (fields.some(([name]) => name.startsWith('#'))) return undefined;
  return new Map(
    fields.map(([name, item]) => [/^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`, item]),
  );
}

function pairsOf(map: Fields): [ItfValue, ItfValue][] {
  return map['#map'] as [ItfValue, ItfValue][];
}

function isVariant(value: Fields): value is { tag: string; value: ItfValue } {
  return typeof value.tag === 'string' && 'value' in value && Object.keys(value).length === 2;
}

function sorted(items: string[]): string {
  return items.sort(new Intl.Collator('en', { numeric: true }).compare).join(', ');
}
