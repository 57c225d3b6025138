/** A model's values as programs write them: plain JSON, in which a set, a list and a tuple are all arrays. */
import type { ItfValue } from '../../engines/evidence.js';
import { isBag } from '../../engines/kit/bags.js';
import { isObject } from '../../engines/kit/json.js';
import type { Fields, Plain } from './types.js';

type Composite = Record<string, ItfValue>;
type Pair = [ItfValue, ItfValue];

/**
 * The forms that the values at one place of a model take, such as in a variable or in a field of its elements. An empty
 * map does not show what its keys are, so it is written as the others at its place are.
 */
export class Layout {
  readonly forms = new Set<'list' | 'object' | 'pairs'>();
  private readonly parts = new Map<string, Layout>();

  part(name: string): Layout {
    const part = this.parts.get(name) ?? new Layout();
    this.parts.set(name, part);
    return part;
  }
}

/** It adds the value's forms to the layout, so a layout is whole once every value at its place has been through here. */
export function plainOf(value: ItfValue, layout = new Layout()): Plain {
  if (typeof value !== 'object') return value;
  const { forms } = layout;
  if (Array.isArray(value)) {
    if (value.length > 0) forms.add('list');
    // TLA+ has one value for the empty sequence and the empty map.
    else if (forms.size === 1 && forms.has('object')) return {};
    return value.map((item) => plainOf(item, layout.part('#element')));
  }
  const [digits, opaque, items, pairs] = partsOf(value);
  if (digits !== undefined) return Number.isSafeInteger(Number(digits)) ? Number(digits) : digits;
  if (opaque !== undefined) return plainOpaque(opaque);
  if (items) return items.map((item, at) => plainOf(item, layout.part('#tup' in value ? `#${at}` : '#element')));
  if (!pairs) {
    forms.add('object');
    // Each variant has a payload of its own type.
    return bareTag(value) ?? fieldsOf(value, typeof value.tag === 'string' ? layout.part(`#${value.tag}`) : layout);
  }
  const [keys, values] = [layout.part('#key'), layout.part('#value')];
  const entries = pairs.map(([key, item]): [Plain, Plain] => [plainOf(key, keys), plainOf(item, values)]);
  for (const [key] of entries) forms.add(typeof key === 'string' ? 'object' : 'pairs');
  return forms.has('pairs') ? entries : (Object.fromEntries(entries) as Fields);
}

export function fieldsOf(values: Composite, layout: Layout): Fields {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, plainOf(value, layout.part(name))]));
}

/** Whether a program's value is this one. It takes what `plainOf` gives, and the other ways that a program may write it. */
export function isSame(value: ItfValue, got: unknown): boolean {
  if (typeof value !== 'object') return value === got;
  if (Array.isArray(value))
    return isBag(value) ? Array.isArray(got) && isPermutation(value, got, isSame) : isSequence(value, got);
  const digits = value['#bigint'] as string | undefined;
  if (digits !== undefined) return isInteger(digits, got);
  const members = value['#set'] as ItfValue[] | undefined;
  if (members) return Array.isArray(got) && isPermutation(members, got, isSame);
  const [, opaque, items, pairs] = partsOf(value);
  if (opaque !== undefined) return plainOpaque(opaque) === got;
  if (items) return isSequence(items, got);
  if (pairs) return isMap(pairs, got);
  const tag = bareTag(value);
  if (tag !== undefined && (got === tag || (isObject(got) && got.tag === tag && isEmpty(got.value ?? [])))) return true;
  const size = Object.keys(value).length;
  return size === 0 ? isEmpty(got) : isObject(got) && Object.keys(got).length === size && agrees(value, got);
}

/** Whether each field that a program gave is the model's. */
export function agrees(values: Composite, got: Record<string, unknown>): boolean {
  for (const name in got)
    if (!Object.hasOwn(values, name) || !isSame(values[name] as ItfValue, got[name])) return false;
  return true;
}

function partsOf(value: Composite): [digits?: string, opaque?: string, items?: ItfValue[], pairs?: Pair[]] {
  return [value['#bigint'], value['#unserializable'], value['#set'] ?? value['#tup'], value['#map']] as never;
}

/** Python's None and floats have no ITF encoding, but they have one in JSON. */
function plainOpaque(text: string): Plain {
  if (text === 'None') return null;
  return /^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text) ? Number(text) : text;
}

/** A variant that carries nothing is its name. */
function bareTag({ tag, value, ...more }: Composite): string | undefined {
  const payload = isObject(value) ? (value['#tup'] ?? value) : undefined;
  return typeof tag === 'string' && isEmpty(payload) && isEmpty(more) ? tag : undefined;
}

function isInteger(digits: string, got: unknown): boolean {
  if (typeof got === 'number') return Number.isSafeInteger(got) && got === Number(digits);
  return got === digits && !Number.isSafeInteger(Number(digits));
}

/** TLA+ has one value for the empty sequence and the empty map. */
function isEmpty(got: unknown): boolean {
  return typeof got === 'object' && got !== null && Object.keys(got).length === 0;
}

/** TLA+ has one value for a sequence and a map from 1, 2 and so on. */
function isSequence(items: ItfValue[], got: unknown): boolean {
  if (Array.isArray(got)) return got.length === items.length && items.every((item, at) => isSame(item, got[at]));
  return (
    isObject(got) && Object.keys(got).length === items.length && items.every((item, at) => isSame(item, got[at + 1]))
  );
}

/** An array of pairs, or an object, whose keys JSON has turned into strings. */
function isMap(pairs: Pair[], got: unknown): boolean {
  if (Array.isArray(got))
    return isPermutation(pairs, got, (pair, each) => Array.isArray(each) && isSequence(pair, each));
  if (!isObject(got) || Object.keys(got).length !== pairs.length) return false;
  return pairs.every(([key, item]) => {
    const plain = plainOf(key);
    return typeof plain !== 'object' && isSame(item, got[String(plain)]);
  });
}

function isPermutation<T>(members: T[], got: unknown[], same: (member: T, each: unknown) => boolean): boolean {
  if (members.length !== got.length) return false;
  if (members.every((member, at) => same(member, got[at]))) return true;
  const rest = [...got];
  return members.every((member) => {
    const at = rest.findIndex((each) => same(member, each));
    return at >= 0 && rest.splice(at, 1).length === 1;
  });
}
