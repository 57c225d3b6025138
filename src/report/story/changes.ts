/** What a step changed, down to the smallest part: a field, an entry, or the members that joined and left a set. */
import type { ItfValue } from '../../../engines/evidence.js';
import { formatValue, isVariant, pairsOf, sorted, type Fields } from '../../../engines/kit/values.js';

/** A value is undefined where the entry did not exist. */
type Difference = { before: string | undefined; after: string | undefined } | { sign: '+' | '-'; members: string };

export type Change = Difference & {
  variable: string;
  /** Within the variable, such as `["ann"].role`. Empty for the whole of it. */
  part: string;
};

type Found = Difference & { part: string };
type Value = ItfValue | undefined;

/** What a spec's language means by a list. */
export interface Dialect {
  firstIndex: number;
  /** FizzBee's traces have a set as a sorted list. */
  hasSetsAsLists: boolean;
}

export function dialectOf(spec: string | null): Dialect {
  return { firstIndex: /\.(tla|cfg)$/i.test(spec ?? '') ? 1 : 0, hasSetsAsLists: /\.fizz$/i.test(spec ?? '') };
}

export function changesBetween(before: Fields, after: Fields, { firstIndex, hasSetsAsLists }: Dialect): Change[] {
  const compare = (part: string, old: Value, now: Value): Found[] => {
    const [was, is] = [old, now].map((value) => (value === undefined ? undefined : formatValue(value)));
    if (was === is) return [];
    const members = ofSets(membersOf(old, hasSetsAsLists), membersOf(now, hasSetsAsLists)) ?? ofLists(old, now);
    if (members) return members.map((each) => ({ part, ...each }));
    const parts = partsOf(old, now, firstIndex);
    if (!parts) return [{ part, before: was, after: is }];
    return keysOf(...parts).flatMap((key) => compare(part + key, parts[0].get(key), parts[1].get(key)));
  };
  // Maps, because a variable may be named `constructor`, and a state may lack it.
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return keysOf(old, now).flatMap((variable) =>
    compare('', old.get(variable), now.get(variable)).map((found) => ({ variable, ...found })),
  );
}

export function changeText(change: Change): string {
  const what =
    'sign' in change
      ? `${change.sign} ${change.members}`
      : `${change.before ?? '(none)'} → ${change.after ?? '(none)'}`;
  return `${change.variable}${change.part}: ${what}`;
}

function keysOf(old: Map<string, ItfValue>, now: Map<string, ItfValue>): string[] {
  return [...new Set([...old.keys(), ...now.keys()])];
}

function membersOf(value: Value, hasSetsAsLists: boolean): Set<string> | undefined {
  const members = isComposite(value) ? value['#set'] : hasSetsAsLists && value;
  if (!Array.isArray(members)) return undefined;
  const texts = members.map(formatValue);
  const isSet = isComposite(value) || texts.every((text, at) => (texts[at - 1] ?? '') < text);
  return isSet ? new Set(texts) : undefined;
}

function ofSets(was: Set<string> | undefined, is: Set<string> | undefined): Difference[] | undefined {
  if (!was || !is) return undefined;
  const only = (sign: '+' | '-', these: Set<string>, those: Set<string>): Difference[] => {
    const members = sorted([...these].filter((member) => !those.has(member)));
    return members ? [{ sign, members }] : [];
  };
  return [...only('-', was, is), ...only('+', is, was)];
}

/** A list that only gained or only lost a run of items, if naming them leaves no doubt about the result. */
function ofLists(old: Value, now: Value): Difference[] | undefined {
  if (!Array.isArray(old) || !Array.isArray(now) || old.length === now.length) return undefined;
  const sign = now.length > old.length ? '+' : '-';
  const [short = [], long = []] = (sign === '+' ? [old, now] : [now, old]).map((list) => list.map(formatValue));
  const start = long.findIndex((item, at) => item !== short[at]);
  const run = long.slice(start, start + long.length - short.length);
  if (short.slice(start).some((item, at) => item !== long[start + run.length + at])) return undefined;

  const members = run.join(', ');
  const next = short[start];
  if (sign === '-') return new Set(long).size === long.length ? [{ sign, members }] : undefined;
  if (next === undefined) return [{ sign, members }];
  return short.indexOf(next) === short.lastIndexOf(next)
    ? [{ sign, members: `${members} (before ${next})` }]
    : undefined;
}

type Parts = Map<string, ItfValue>;

/** The parts of two values of one shape, by the text that selects each. Undefined where the whole reads better. */
function partsOf(old: Value, now: Value, firstIndex: number): [Parts, Parts] | undefined {
  if (Array.isArray(old) && Array.isArray(now)) {
    // TLA+ has one value for a sequence and a map from 1, 2 and so on.
    const differing = old.filter((item, at) => formatValue(item) !== formatValue(now[at] ?? item));
    const isLocal = (differing.length === 1 && old.length > 1) || differing.every(isCollection);
    const indexed = (list: ItfValue[]): Parts => new Map(list.map((item, at) => [`[${at + firstIndex}]`, item]));
    return old.length === now.length && isLocal ? [indexed(old), indexed(now)] : undefined;
  }
  if (!isComposite(old) || !isComposite(now)) return undefined;
  if (isVariant(old) && isVariant(now) && old.tag === now.tag && isCollection(old.value))
    return [new Map([[`.${old.tag}`, old.value]]), new Map([[`.${now.tag}`, now.value]])];
  const [was, is] = [entriesOf(old), entriesOf(now)];
  return was && is && [was, is];
}

export function entriesOf(value: Fields): Parts | undefined {
  if ('#map' in value) return new Map(pairsOf(value).map(([key, item]) => [`[${formatValue(key)}]`, item]));
  const tuple = value['#tup'];
  if (Array.isArray(tuple) && tuple.some(isCollection)) return new Map(tuple.map((item, at) => [`._${at + 1}`, item]));
  const fields = Object.entries(value);
  if (isVariant(value) || fields.some(([name]) => name.startsWith('#'))) return undefined;
  return new Map(
    fields.map(([name, item]) => [/^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`, item]),
  );
}

export function isComposite(value: Value): value is Fields {
  return typeof value === 'object' && !Array.isArray(value);
}

function isCollection(value: ItfValue): boolean {
  return Array.isArray(value) || (isComposite(value) && ('#set' in value || entriesOf(value) !== undefined));
}
