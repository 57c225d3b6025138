/** Permutes the members in plain values. Members are atoms here, so those of a language with types are marked as such first. */
import type { Layout, Member } from '../symmetry/layout.js';
import { contains, equal, mappingOf, membersOf, setOf, type Plain } from './values.js';

/** From the name of an atom to that of its image. */
export type Permutation = ReadonlyMap<string, string>;

export function permuted(value: Plain, permutation: Permutation): Plain {
  if (typeof value !== 'object') return value;
  if (value.kind === 'atom') return { kind: 'atom', name: permutation.get(value.name) ?? value.name };
  return withParts(value, (part) => permuted(part, permutation));
}

/** With each member that stands where the layout has members replaced by an atom. */
export function marked(value: Plain, layout: Layout | null | undefined, sets: Member[][]): Plain {
  if (!layout) return value;
  const member = layout.sets.length > 0 ? memberOf(value) : undefined;
  const set =
    member === undefined ? undefined : layout.sets.find((at) => sets[at]!.some((each) => isSame(each, member)));
  if (set !== undefined) return { kind: 'atom', name: atomFor(set, member!) };
  if (typeof value !== 'object') return value;
  if (value.kind === 'rule') {
    // A set such as Nat cannot be built, and need not be if it has all the members or none.
    const { sets: own = [], keys, items, named = [] } = layout.items ?? {};
    const isUniform = (at: number): boolean =>
      new Set(sets[at]!.map((each) => contains(value, plainOf(each)))).size < 2;
    const isFlat = !keys && !items && named.length === 0;
    return isFlat && own.every(isUniform) ? value : marked(setOf(membersOf(value)), layout, sets);
  }
  return withParts(value, (part, name) =>
    marked(
      part,
      name === KEY ? layout.keys : (layout.items ?? layout.named.find(([each]) => each === name)?.[1]),
      sets,
    ),
  );
}

/** The swaps that make every permutation of each set, once its members have been marked. */
export function swapsWithin(sets: Member[][]): Permutation[] {
  return sets.flatMap((members, set) =>
    members.slice(1).map((member) => swapOf(atomFor(set, members[0]!), atomFor(set, member))),
  );
}

export function swapOf(a: string, b: string): Permutation {
  return new Map([
    [a, b],
    [b, a],
  ]);
}

export function isInvariant(value: Plain, layout: Layout, sets: Member[][]): boolean {
  const whole = marked(value, layout, sets);
  return swapsWithin(sets).every((swap) => equal(permuted(whole, swap), whole));
}

export function memberOf(value: Plain): Member | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'bigint') return { integer: String(value) };
  if (typeof value !== 'object' || value.kind !== 'variant') return undefined;
  return equal(value.value, NOTHING) ? { label: value.label } : undefined;
}

/** As an author writes it. */
export function nameOf(member: Member): string {
  return typeof member === 'string' ? JSON.stringify(member) : 'label' in member ? member.label : member.integer;
}

export function isSame(a: Member, b: Member): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : nameOf(a) === nameOf(b);
}

const NOTHING: Plain = { kind: 'tuple', items: [] };
const KEY = Symbol('key');

function plainOf(member: Member): Plain {
  if (typeof member === 'string') return member;
  return 'label' in member ? { kind: 'variant', label: member.label, value: NOTHING } : BigInt(member.integer);
}

function atomFor(set: number, member: Member): string {
  return `${set} ${nameOf(member)}`;
}

/** `change` is told a part's field, label or index from 1, or that it is a map's key. */
function withParts(value: Extract<Plain, object>, change: (part: Plain, name: unknown) => Plain): Plain {
  switch (value.kind) {
    case 'set':
      return setOf(value.items.map((item) => change(item, undefined)));
    case 'list':
    case 'tuple':
      return { kind: value.kind, items: value.items.map((item, at) => change(item, String(at + 1))) };
    case 'variant':
      return { ...value, value: change(value.value, value.label) };
    case 'record':
      return { kind: 'record', entries: value.entries.map(([name, each]) => [name, change(each, name)]) };
    case 'map':
      return mappingOf(
        'map',
        value.entries.map(([key, each]) => [change(key, KEY), change(each, undefined)]),
      );
    default:
      return value;
  }
}
