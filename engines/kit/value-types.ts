/** The types of ITF values, in the notation of Apalache, which ITF's `varTypes` uses. */
import type { ItfValue } from '../evidence.js';
import { isVariant, pairsOf, type Fields } from './values.js';

/**
 * The form is `Set`, `Seq`, `tuple`, `map` or `record`, or else the name of a type that has no parts. A record's parts
 * go by its fields, and all others by their places. Undefined stands for a type that is not known.
 */
export type ValueType = { form: string; parts: Map<string, ValueType> } | undefined;

/** Of values that have no type in common, or none that they show. */
const NONE = typeFrom('?');
/** A letter is a type variable in that notation. */
const UNKNOWN = 'a';

export function typeFrom(form: string, ...parts: ValueType[]): NonNullable<ValueType> {
  return { form, parts: new Map(parts.map((part, at) => [String(at), part])) };
}

export function partOf(type: ValueType, at: number | string): ValueType {
  return type?.parts.get(String(at));
}

export function notationOf(type: ValueType): string {
  if (!type || type === NONE) return UNKNOWN;
  const parts = [...type.parts.values()].map(notationOf);
  if (type.form === 'map') return `(${parts.join(' -> ')})`;
  if (type.form === 'tuple') return `<<${parts.join(', ')}>>`;
  if (type.form === 'record')
    return `{ ${[...type.parts.keys()].map((name, at) => `${name}: ${String(parts[at])}`).join(', ')} }`;
  return parts.length > 0 ? `${type.form}(${parts.join()})` : type.form;
}

/** What it cannot read, such as an alias, is a type that is not known. */
export function parseType(notation: string): ValueType {
  const tokens = notation.match(/<<|>>|->|\$?\w+|\S/g) ?? [];
  let at = 0;
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;
  const until = <T>(end: string, item: () => T): T[] => {
    const items: T[] = [];
    while (at < tokens.length && !takes(end)) if (!takes(',')) items.push(item());
    return items;
  };
  const field = (): [string, ValueType] => [tokens[(at += 2) - 2] ?? '', whole()];
  const simple = (): ValueType => {
    const token = tokens[at++] ?? '';
    if (token === '(') return until(')', whole)[0];
    if (token === '<<') return typeFrom('tuple', ...until('>>', whole));
    if (token === '{' || token === '[')
      return { form: 'record', parts: new Map(until(token === '{' ? '}' : ']', field)) };
    if (!takes('(')) return /^(Int|Str|Bool)$/.test(token) ? typeFrom(token) : undefined;
    const [item] = until(')', whole);
    return token === 'Set' || token === 'Seq' ? typeFrom(token, item) : undefined;
  };
  const whole = (): ValueType => {
    const first = simple();
    return takes('->') ? typeFrom('map', first, whole()) : first;
  };
  const type = whole();
  return at < tokens.length ? undefined : type;
}

/** In TLA+, a record, a tuple and a sequence are all functions. Only the type tells in which form ITF wants a value. */
export function inFormOf(type: ValueType, value: ItfValue): ItfValue {
  if (!type || typeof value !== 'object') return value;
  const part = (at: number | string, each: ItfValue): ItfValue => inFormOf(partOf(type, at), each);
  if (!Array.isArray(value) && '#set' in value)
    return type.form === 'Set' ? { '#set': (value['#set'] as ItfValue[]).map((each) => part(0, each)) } : value;
  if (type.form === 'map') {
    const pairs = entriesOf(value);
    return pairs ? { '#map': pairs.map(([key, item]) => [part(0, key), part(1, item)]) } : value;
  }
  if (Array.isArray(value)) {
    if (type.form === 'Seq') return value.map((each) => part(0, each));
    const isTuple = type.form === 'tuple' && type.parts.size === value.length;
    return isTuple ? { '#tup': value.map((each, at) => part(at, each)) } : value;
  }
  if (type.form !== 'record' || !isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, part(name, each)]));
}

/** The other way round: the one form in which a checker of TLA+ gives each value. */
export function inUntypedForm(value: ItfValue): ItfValue {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(inUntypedForm);
  if ('#tup' in value) return inUntypedForm(value['#tup']);
  if (!('#map' in value))
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, inUntypedForm(each)]));
  const pairs = pairsOf(value).map((pair) => pair.map(inUntypedForm) as [ItfValue, ItfValue]);
  const byKey = new Map(pairs.map(([key, item]) => [JSON.stringify(key), item]));
  const items = pairs.flatMap((_, at) => [byKey.get(JSON.stringify(indexAt(at)))].filter((each) => each !== undefined));
  return items.length === pairs.length ? items : { '#map': pairs };
}

/** The type that all the values have, if it is known to the last part. `declared` tells what an empty one would hold. */
export function commonType(values: ItfValue[], declared?: ValueType): string | undefined {
  const completed = (seen: ValueType, known: ValueType): ValueType => {
    if (!seen || seen.form !== known?.form) return seen ?? known;
    return { ...seen, parts: new Map([...seen.parts].map(([at, part]) => [at, completed(part, partOf(known, at))])) };
  };
  const isWhole = (type: ValueType): boolean =>
    type !== undefined && type !== NONE && [...type.parts.values()].every(isWhole);
  const type = completed(typeOfAll(values), declared);
  return isWhole(type) ? notationOf(type) : undefined;
}

const [BOOL, INT, STR] = ['Bool', 'Int', 'Str'].map((form) => typeFrom(form));

function typeOf(value: ItfValue): ValueType {
  if (typeof value === 'boolean') return BOOL;
  if (typeof value === 'string') {
    // That is how Apalache spells a member of an uninterpreted type.
    const name = /_OF_([A-Z_][A-Z\d_]*)$/.exec(value)?.[1];
    return name ? typeFrom(name) : STR;
  }
  if (Array.isArray(value)) return typeFrom('Seq', typeOfAll(value));
  if ('#bigint' in value) return INT;
  if ('#set' in value) return typeFrom('Set', typeOfAll(value['#set'] as ItfValue[]));
  if ('#tup' in value) {
    const items = value['#tup'] as ItfValue[];
    return items.length > 0
      ? { form: 'tuple', parts: new Map(items.map((each, at) => [String(at), typeOf(each)])) }
      : NONE;
  }
  if ('#map' in value)
    return typeFrom('map', ...[0, 1].map((at) => typeOfAll(pairsOf(value).map((pair) => pair[at] ?? ''))));
  // A variant does not show the other cases of its type.
  const fields = Object.entries(value);
  if (isVariant(value) || fields.length === 0 || !fields.every(([name]) => /^[A-Za-z_]\w*$/.test(name))) return NONE;
  return { form: 'record', parts: new Map(fields.map(([name, each]) => [name, typeOf(each)])) };
}

function typeOfAll(values: ItfValue[]): ValueType {
  return values.reduce<ValueType>((sofar, each) => (sofar === NONE ? sofar : unified(sofar, typeOf(each))), undefined);
}

function unified(a: ValueType, b: ValueType): ValueType {
  if (!a || !b || a === b) return a ?? b;
  const isAlike =
    a.form === b.form && a.parts.size === b.parts.size && [...a.parts.keys()].every((at) => b.parts.has(at));
  return isAlike
    ? { ...a, parts: new Map([...a.parts].map(([at, part]) => [at, unified(part, partOf(b, at))])) }
    : NONE;
}

function entriesOf(value: ItfValue[] | Fields): [ItfValue, ItfValue][] | undefined {
  if (Array.isArray(value)) return value.map((item, at) => [indexAt(at), item]);
  return '#map' in value ? pairsOf(value) : isRecord(value) ? Object.entries(value) : undefined;
}

function indexAt(place: number): ItfValue {
  return { '#bigint': String(place + 1) };
}

function isRecord(value: Fields): boolean {
  return Object.keys(value).every((name) => !name.startsWith('#'));
}
