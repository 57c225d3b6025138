/** Cuts a JSON value down to a size, and says exactly what is missing. */

/** Items of an array, characters of a string or members of an object that were left out. */
export interface Gap {
  /** A JSON Pointer into the whole value. */
  pointer: string;
  from: number;
  count: number;
}

export interface Excerpt {
  value: unknown;
  /** Outermost first. */
  gaps: Gap[];
  /** Of the value and its gaps, at most. */
  size: number;
}

type Member = [key: string, value: unknown];

/** A part that is cut to less than this tells nothing. */
const LEAST_SHARE = 2500;
/** For the brackets, and a trace's own `omitted`. */
const SLACK = 150;
/** A trace matters at its end, where the violation is. */
const TRACE = /\/(states|counterexample|trap_trace)$/;

/** The characters that MCP spends on a value: it goes once as JSON, and once as a string of JSON. Counts only to `most`. */
export function sizeOf(value: unknown, most = Infinity): number {
  if (typeof value !== 'object' || value === null) {
    const json = JSON.stringify(value ?? null);
    return json.length + JSON.stringify(json).length;
  }
  let size = 6;
  for (const part of Array.isArray(value) ? (value as unknown[]) : membersOf(value).flat()) {
    if ((size += sizeOf(part, most - size)) > most) break;
  }
  return size;
}

/** Undefined if there is no room even to say what is missing. */
export function excerpt(value: unknown, room: number, pointer = ''): Excerpt | undefined {
  const size = sizeOf(value, room);
  if (size <= room) return { value, gaps: [], size };
  if (typeof value === 'string') return ofText(value, room, pointer, 0);
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) {
    const share = (left: number): number => Math.max(left / 3, LEAST_SHARE);
    return ofMembers(value, room, pointer, { share, wholeBelow: LEAST_SHARE, bothEnds: TRACE.test(pointer) });
  }
  const sizes = membersOf(value).map((member) => sizeOf(member, room));
  const most = Math.max(fairShare(sizes, room - reserveAt(pointer)), Math.min(LEAST_SHARE, room / 2));
  const shown = ofMembers(value, room, pointer, { share: () => most });
  return shown && withOmitted(shown, pointer);
}

/** What follows `from`, in order. Only a first part that cannot fit is cut inside. */
export function page(value: unknown, room: number, pointer: string, from: number): Excerpt | undefined {
  if (typeof value === 'string') return ofText(value, room, pointer, from);
  if (typeof value !== 'object' || value === null || (from === 0 && !Array.isArray(value)))
    return excerpt(value, room, pointer);
  return ofMembers(value, room, pointer, { share: (left) => left, wholeBelow: Infinity, from });
}

/** Undefined if the pointer leads nowhere. */
export function partAt(value: unknown, pointer: string): unknown {
  const [first, ...tokens] = pointer.split('/');
  return tokens
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>(
      (holder, key) =>
        typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key)
          ? (holder as Record<string, unknown>)[key]
          : undefined,
      first === '' ? value : undefined,
    );
}

function ofText(text: string, room: number, pointer: string, from: number): Excerpt | undefined {
  const reserve = reserveAt(pointer);
  if (room < reserve + SLACK) return undefined;
  let shown = text.slice(from, from + room);
  while (sizeOf(shown) > room - reserve) shown = shown.slice(0, Math.floor(0.9 * shown.length));
  if (from + shown.length < text.length) {
    const lineEnd = shown.lastIndexOf('\n') + 1;
    shown = lineEnd > shown.length / 2 ? shown.slice(0, lineEnd) : shown.replace(/[\uD800-\uDBFF]$/, '');
  }
  return { value: shown, gaps: gapOf(pointer, from + shown.length, text.length), size: sizeOf(shown) + reserve };
}

interface Taking {
  /** The room for the next member. */
  share: (left: number) => number;
  /** With less room than this left, a member after the first comes whole or not at all. */
  wholeBelow?: number;
  bothEnds?: boolean;
  from?: number;
}

function ofMembers(holder: object, room: number, pointer: string, taking: Taking): Excerpt | undefined {
  const { share, wholeBelow = 0, bothEnds = false, from = 0 } = taking;
  const members = membersOf(holder);
  const [head, tail, gaps]: [Member[], Member[], Gap[]] = [[], [], []];
  let left = room - reserveAt(pointer);
  if (left < 0) return undefined;
  for (let taken = 0; from + taken < members.length; taken++) {
    const atEnd = bothEnds && taken % 2 === 0;
    const [key, value] = members.at(atEnd ? -1 - tail.length : from + head.length) as Member;
    const keySize = Array.isArray(holder) ? 0 : sizeOf(key);
    if (left < wholeBelow && taken > 0 && keySize + sizeOf(value, left) > left) break;
    const allowed = Math.min(left, share(left));
    const part = excerpt(value, allowed - keySize, `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`);
    if (!part) break;
    (atEnd ? tail : head).push([key, part.value]);
    gaps.push(...part.gaps);
    left -= keySize + part.size;
  }
  const shown = [...head, ...tail.reverse()];
  return {
    value: Array.isArray(holder) ? shown.map(([, value]) => value) : Object.fromEntries(shown),
    gaps: [...gapOf(pointer, from + head.length, members.length - tail.length), ...gaps],
    size: room - left,
  };
}

/** The most that any one may have, so that the small stay whole and the large share the rest. */
function fairShare(sizes: number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return share;
    left -= size;
  }
  return room;
}

/** A trace of rsm's own says by itself which of its states are missing, and must stay true. */
function withOmitted(shown: Excerpt, pointer: string): Excerpt {
  const trace = shown.value as { omitted?: { count: number } };
  const gap = shown.gaps.find((each) => each.pointer === `${pointer}/states`);
  if (!gap || !pointer.endsWith('/trace')) return shown;
  return { ...shown, value: { ...trace, omitted: { from: gap.from, count: gap.count + (trace.omitted?.count ?? 0) } } };
}

function membersOf(holder: object): Member[] {
  return Object.entries(holder).filter(([, value]) => Array.isArray(holder) || value !== undefined);
}

function gapOf(pointer: string, from: number, end: number): Gap[] {
  return from < end ? [{ pointer, from, count: end - from }] : [];
}

function reserveAt(pointer: string): number {
  return sizeOf({ pointer, from: 2 ** 32, count: 2 ** 32 }) + SLACK;
}
