/** Makes long texts fit a box of a diagram, without losing what tells them apart. */

/** In characters, for the start of a text, and on each side of a place where it parts from another. */
const HEAD = 24;
const CONTEXT = 14;

/** Breaks at spaces where it can, and indents the lines after the first. */
export function wrapped(text: string, width: number, indent = '  '): string[] {
  if (text.length <= width) return [text];
  const most = width - indent.length;
  // A comma is the better place, unless it leaves the line half empty.
  const line = new RegExp(
    `.{1,${most}}$|.{${most >> 1},${most - 1}},(?= )|.{${most >> 2},${most}}(?= )|.{1,${most}}`,
    'gsu',
  );
  return (text.match(line) ?? []).map((each, at) => (at === 0 ? each : indent + each.replace(/^ /, '')));
}

/** Of each text that is longer than `longest`, keeps the start and each place where it parts from the others. */
export function abridged(texts: Iterable<string>, longest: number): Map<string, string> {
  const all = [...new Set(texts)].sort();
  const shared = all.map((text, at) => sharedLength(text, all[at + 1] ?? ''));
  const shorten = (text: string, at: number, gap: (length: number) => string): string =>
    text.length <= longest ? text : excerpt(text, partingsOf(shared, at), gap);
  const plain = all.map((text, at) => shorten(text, at, () => '…'));
  // In a text that repeats itself, only the place of a difference may differ.
  const isAmbiguous = new Set(plain).size < plain.length;
  const short = isAmbiguous ? all.map((text, at) => shorten(text, at, (length) => `…(${length})…`)) : plain;
  return new Map(all.map((text, at) => [text, short[at] ?? text]));
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** In sorted texts, two share as much as the least that neighbours between them do. */
function partingsOf(shared: number[], at: number): number[] {
  const places = new Set<number>();
  for (const side of [shared.slice(at), shared.slice(0, at).reverse()]) {
    let least = Infinity;
    for (const length of side) if (length < least) places.add((least = length));
  }
  return [...places].sort((a, b) => a - b);
}

function excerpt(text: string, places: number[], gap: (length: number) => string): string {
  const pieces: [start: number, end: number][] = [[0, HEAD]];
  for (const place of [...places, text.length]) {
    const last = pieces.at(-1) as [number, number];
    if (place - CONTEXT <= last[1] + 3) last[1] = Math.max(last[1], place + CONTEXT);
    else pieces.push([place - CONTEXT, place + CONTEXT]);
  }
  return pieces
    .map(([start, end], at) => {
      const before = pieces[at - 1];
      // A cut may halve a character.
      return (before ? gap(start - before[1]) : '') + text.slice(start, end).replace(/\p{Cs}/gu, '');
    })
    .join('');
}
