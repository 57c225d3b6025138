/** How values are written. A language's order needs this for its errors, so the order is handed in. */
import type { ItfValue } from '../../evidence.js';
import { itfInteger, itfOpaque, itfRecord } from '../../kit/itf.js';
import { asFailure } from '../ir/failure.js';
import { built, countOf } from './sets.js';
import {
  ATOM,
  Deferred,
  LAZY,
  LIST,
  MAP,
  RECORD,
  STRING,
  Text,
  TUPLE,
  VARIANT,
  type Compound,
  type Value,
} from './value.js';

export interface Notation {
  isUntyped: boolean;
  ordered(set: Compound): Value[];
}

const LONGEST_SHOWN = 80;
const LARGEST_SHOWN_SET = 10_000;

export function itfOf(notation: Notation, value: Value): ItfValue {
  const part = (each: Value): ItfValue => itfOf(notation, each);
  if (typeof value !== 'object') return typeof value === 'boolean' ? value : itfInteger(value);
  if (value instanceof Text) return value.text;
  if (value instanceof Deferred && value.name) return itfOpaque(value.name);
  if (isRecord(notation, value))
    return itfRecord(entriesOf(notation, value).map(([name, field]) => [(name as Text).text, part(field)]));
  switch (value.kind) {
    case LIST:
      return value.items.map(part);
    case TUPLE:
      return { '#tup': value.items.map(part) };
    case VARIANT:
      return { tag: (value.head as Text).text, value: part(value.items[0]!) };
    case MAP:
      return { '#map': entriesOf(notation, value).map((entry) => entry.map(part)) };
    default:
      return { '#set': inOrder(notation, value).map(part) };
  }
}

/** In a language with no types, a record is a function on names. */
function isRecord(notation: Notation, { kind, head }: Compound): boolean {
  const isName = (key: Value): boolean =>
    key instanceof Text && key.kind === STRING && /^\w*[A-Za-z]\w*$/.test(key.text);
  return kind === RECORD || (notation.isUntyped && kind === MAP && head!.items.every(isName));
}

/** A set whose members cannot be compared must still be shown, in the message that says so. */
function inOrder(notation: Notation, set: Compound): Value[] {
  const { items } = built(set);
  try {
    return notation.ordered(set);
  } catch (error) {
    asFailure(error);
    return items;
  }
}

function entriesOf(notation: Notation, { head, items }: Compound): [Value, Value][] {
  const places = new Map(head!.items.map((key, place) => [key, place]));
  return inOrder(notation, head!).map((key) => [key, items[places.get(key)!]!]);
}

/** As TLA+ writes it. */
export function written(notation: Notation, value: Value): string {
  const part = (each: Value): string => written(notation, each);
  if (typeof value !== 'object') return typeof value === 'boolean' ? String(value).toUpperCase() : String(value);
  if (value instanceof Text) return value.kind === ATOM ? value.text : JSON.stringify(value.text);
  if (value instanceof Deferred && value.name) return value.name;
  if (value.kind === LIST) return `<<${value.items.map(part).join(', ')}>>`;

  if (isRecord(notation, value))
    return `[${entriesOf(notation, value)
      .map(([key, each]) => `${(key as Text).text} |-> ${part(each)}`)
      .join(', ')}]`;
  if (value.kind === MAP)
    return `(${entriesOf(notation, value)
      .map((entry) => entry.map(part).join(' :> '))
      .join(' @@ ')})`;
  return value.kind === LAZY && countOf(value) > LARGEST_SHOWN_SET
    ? '{...}'
    : `{${inOrder(notation, value).map(part).join(', ')}}`;
}

export function shown(notation: Notation, value: Value): string {
  const text = notation.isUntyped
    ? written(notation, value)
    : JSON.stringify(itfOf(notation, value)).replace(/\{"#bigint":"(-?\d+)"\}/g, '$1');
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}...` : text;
}
