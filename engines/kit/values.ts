/** Shows ITF values. */
import type { ItfValue } from '../evidence.js';

export type Fields = Record<string, ItfValue>;

/** Quint's empty tuple, as each of its checkers writes it. */
const NO_PAYLOAD = /^\((\(\)|\{\}|\{ tag: "UNIT" \})\)$/;

let collator: Intl.Collator | undefined;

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
  if (isVariant(value)) return value.tag + `(${formatValue(value.value)})`.replace(NO_PAYLOAD, '');
  const fields = Object.entries(value).map(
    ([name, item]) => `${/^\w+$/.test(name) ? name : JSON.stringify(name)}: ${formatValue(item)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

export function pairsOf(map: Fields): [ItfValue, ItfValue][] {
  return map['#map'] as [ItfValue, ItfValue][];
}

export function isVariant(value: Fields): value is { tag: string; value: ItfValue } {
  return typeof value.tag === 'string' && 'value' in value && Object.keys(value).length === 2;
}

export function sorted(items: string[]): string {
  if (items.length > 1) items.sort((collator ??= new Intl.Collator('en', { numeric: true })).compare);
  return items.join(', ');
}

export function formatState(values: Fields): string[] {
  return Object.entries(values).map(([name, value]) => `${name} = ${formatValue(value)}`);
}
