/**
 * A stored value, seen as a tree whose leaves may be members. Whatever is worked out here depends only on the structure
 * of values, and never on their codes, so two stores agree on it.
 */
import { mixed } from '../hash.js';
import type { ValueStore } from '../values/store.js';
import { Deferred, MAP, RECORD, SET, Text, VARIANT, type Compound, type Value } from '../values/value.js';
import type { Permutation } from './group.js';

/** Outlines are only kept to save work, so they are all let go once they have this many parts. */
const MOST_PARTS_KEPT = 2 ** 21;
const NO_MEMBER = -1;
const NONE: never[] = [];

/** A position in the state's type. A value that equals a member is one only where the position holds members. */
export class Position {
  /** From a code to the member's number. */
  readonly members = new Map<number, number>();
  /** Of a map, the set of its keys. */
  keys: Position | undefined;
  items: Position | undefined;
  /** By a field's name, a variant's label or a tuple's index from 1. */
  readonly named = new Map<string, Position>();
  /** The outlines of the values that have stood here, by code. */
  readonly known = new Map<number, Outline>();
}

export class Outline {
  /** The members anywhere within it. */
  members: number[] = NONE;
  /** Its hash while members are told apart only by their orbits, which no permutation changes. */
  shape = 0;
  /** Its hash as `hashUnder` last gave it. */
  hash = 0;
  /** Of a whole variable, once they are needed. See labelling.ts. */
  signatures: number[] | undefined = undefined;
  twins: number[] | undefined = undefined;

  constructor(
    readonly id: number,
    readonly code: number,
    readonly member: number,
    /** Its kind or, for a variant, the code of its label. */
    readonly form: number,
    /** The hash of what is neither a key nor an item: its kind and label, or all of a value that has no parts. */
    readonly seed: number,
    /** Of a record or a map, the set of its keys. */
    readonly keys: Outline | undefined,
    readonly items: Outline[],
  ) {}
}

export class Outlines {
  private readonly withoutMembers = new Position();
  private readonly filled = new Set<Position>();
  private count = 0;
  private partsKept = 0;

  constructor(
    private readonly store: ValueStore,
    private readonly orbits: Int32Array,
  ) {}

  of(position: Position, code: number): Outline {
    return position.known.get(code) ?? this.kept(position, this.made(position, code));
  }

  private kept(position: Position, outline: Outline): Outline {
    position.known.set(outline.code, outline);
    this.filled.add(position);
    if ((this.partsKept += outline.items.length + 16) > MOST_PARTS_KEPT) {
      for (const { known } of this.filled) known.clear();
      this.partsKept = 0;
    }
    return outline;
  }

  private made(position: Position, code: number): Outline {
    const value = this.store.decode(code);
    const member = position.members.get(code) ?? NO_MEMBER;
    const isLeaf = member !== NO_MEMBER || typeof value !== 'object';
    const { kind, head, items } = isLeaf ? { kind: 0, head: undefined, items: NONE } : value;
    const keys =
      kind === MAP || kind === RECORD ? this.of(position.keys ?? this.withoutMembers, head!.code) : undefined;
    const parts = items.map((item, at) =>
      this.of(positionIn(position, value as Compound, at) ?? this.withoutMembers, this.store.codeOf(item)),
    );
    const outline = new Outline(
      ++this.count,
      code,
      member,
      kind === VARIANT ? head!.code : kind,
      seedOf(value),
      keys,
      parts,
    );
    outline.members = member === NO_MEMBER ? membersIn(keys, parts) : [member];
    outline.hash = outline.shape = member === NO_MEMBER ? combined(outline, false) : mixed(1, this.orbits[member]!);
    return outline;
  }
}

function positionIn({ items, named }: Position, { kind, head }: Compound, at: number): Position | undefined {
  if (named.size === 0) return items;
  const label = kind === RECORD ? head!.items[at] : kind === VARIANT ? head : undefined;
  return named.get(label instanceof Text ? label.text : String(at + 1));
}

function membersIn(keys: Outline | undefined, items: Outline[]): number[] {
  let all: number[] = keys?.members ?? NONE;
  for (const { members } of items) {
    if (all.length === 0) all = members;
    else for (const member of members) if (!all.includes(member)) all = [...all, member];
  }
  return all;
}

function seedOf(value: Value): number {
  if (typeof value === 'number') return scrambled(value);
  let hash = typeof value === 'object' ? value.kind + 2 : 1;
  const label = labelOf(value);
  for (let at = 0; at < label.length; at++) hash = mixed(hash, label.charCodeAt(at));
  return scrambled(mixed(hash, label.length));
}

/** What tells a value from others of its kind, besides its keys and items. */
function labelOf(value: Value): string {
  if (typeof value !== 'object') return String(value);
  if (value instanceof Deferred) return value.name ?? '';
  return value instanceof Text ? value.text : value.kind === VARIANT ? labelOf(value.head!) : '';
}

/** Hashes are added where order must not matter, and a sum needs every bit of each to be mixed. */
function scrambled(word: number): number {
  return mixed(mixed(0x51ed27, word), 0x2545f491);
}

function hashOf(outline: Outline, isColoured: boolean): number {
  return isColoured ? outline.hash : outline.shape;
}

/** What says which part of the whole an item is: its key or its index, and in a set nothing. */
function tagOf({ keys, form }: Outline, at: number, isColoured: boolean): number {
  return keys ? hashOf(keys.items[at]!, isColoured) : form === SET ? 0 : at + 1;
}

function combined(outline: Outline, isColoured: boolean): number {
  const { items } = outline;
  let sum = outline.seed;
  for (let at = 0; at < items.length; at++)
    sum = (sum + mixed(mixed(mixed(7, tagOf(outline, at, isColoured)), hashOf(items[at]!, isColoured)), 0)) | 0;
  return scrambled(sum);
}

/** The hash of the value with each member replaced by its colour. Every part is left with its own. */
export function hashUnder(outline: Outline, colours: Int32Array): number {
  const { member, members, keys, items } = outline;
  if (members.length === 0) return outline.shape;
  if (member !== NO_MEMBER) return (outline.hash = mixed(1, colours[member]!));
  if (keys) hashUnder(keys, colours);
  for (const item of items) hashUnder(item, colours);
  return (outline.hash = combined(outline, true));
}

/** Adds to each member's signature a hash of every place where it stands, under the last colours if `isColoured`. */
export function addPlaces(outline: Outline, context: number, signatures: Int32Array, isColoured: boolean): void {
  const { member, keys, items } = outline;
  if (member !== NO_MEMBER) return void (signatures[member]! += scrambled(context));
  for (let at = 0; at < items.length; at++) {
    const item = items[at]!;
    const key = keys?.items[at];
    const entry = mixed(mixed(context, tagOf(outline, at, isColoured)), hashOf(item, isColoured));
    if (item.members.length > 0) addPlaces(item, mixed(entry, 1), signatures, isColoured);
    if (key && key.members.length > 0) addPlaces(key, mixed(entry, 2), signatures, isColoured);
  }
}

/** Whether the permutation makes the second value of the first. It is exact, and builds nothing. */
export function isImage(from: Outline, to: Outline, permutation: Permutation): boolean {
  if (from.shape !== to.shape) return false;
  if (from.members.length === 0) return from.code === to.code && to.members.length === 0;
  if (from.member !== NO_MEMBER) return permutation[from.member] === to.member;
  const { keys, items } = from;
  const { length } = items;
  if (length !== to.items.length || from.form !== to.form) return false;
  const isOrdered = !keys && from.form !== SET;
  const sources = keys?.items ?? items;
  const targets = to.keys?.items ?? to.items;
  for (let at = 0; at < length; at++) {
    let place = at;
    while (!isImage(sources[at]!, targets[place]!, permutation))
      if (isOrdered || (place = (place + 1) % length) === at) return false;
    if (keys && !isImage(items[at]!, to.items[place]!, permutation)) return false;
  }
  return true;
}

/** The same text for equal images, and for no others. It is slow, and only decides between two whose hashes collide. */
export function textUnder(store: ValueStore, outline: Outline, permutation: Permutation): string {
  const { member, keys, items, form } = outline;
  if (member !== NO_MEMBER) return `@${permutation[member]!}`;
  const value = store.decode(outline.code);
  const parts = items.map((item, at) =>
    [keys?.items[at] ?? [], item]
      .flat()
      .map((part) => textUnder(store, part, permutation))
      .join(':'),
  );
  const kind = typeof value === 'object' ? value.kind : '';
  return `${kind}${JSON.stringify(labelOf(value))}(${(keys || form === SET ? parts.sort() : parts).join()})`;
}
