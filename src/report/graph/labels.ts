/** The lines in a diagram's boxes and on its arrows. However large the states, no two get the same label. */
import type { GraphResult } from '../../conform/types.js';
import { dialectOf } from '../story/changes.js';
import { without } from '../story/index.js';
import { printable } from '../text.js';
import { abridged, wrapped } from './abridge.js';
import { UNEXPLORED } from './caveats.js';
import type { Arrow, Drawing } from './drawing.js';
import { partsOf, type Column } from './parts.js';

const WIDTH = 48;
const LONGEST = 3 * WIDTH;
/** A box has more only where these would not tell it from another. */
const MOST_FACTS = 8;
const MOST_CALLS = 4;

export interface Labels {
  /** By state. */
  boxes: string[][];
  initial: number[];
  arrows: (Arrow & { lines: string[] })[];
  /** The parts of values that every state has, and that no box repeats. */
  shared: string[];
}

export function labelsOf({ spec, states, initial, frontier }: GraphResult, { constant, arrows }: Drawing): Labels {
  const varying = states.map((values) => without(values, constant));
  const { columns, shared } = partsOf(varying, WIDTH, dialectOf(spec).firstIndex);
  const boxes = fitted(telling(columns, states.length));
  for (const state of frontier) boxes[state]?.push(UNEXPLORED);
  const calls = fitted(
    arrows.map(({ calls: all }) => ({
      shown: all.length > MOST_CALLS ? all.slice(0, MOST_CALLS - 1) : all,
      of: all.length,
    })),
  );
  return { boxes, initial, arrows: arrows.map((arrow, at) => ({ ...arrow, lines: calls[at] ?? [] })), shared };
}

interface Selection {
  shown: string[];
  of: number;
}

function fitted(selections: Selection[]): string[][] {
  const short = abridged(
    selections.flatMap(({ shown }) => shown.map(printable)),
    LONGEST,
  );
  return selections.map(({ shown, of }) => [
    ...shown.flatMap((text) => wrapped(short.get(printable(text)) ?? '', WIDTH)),
    ...(of > shown.length ? [`and ${of - shown.length} more`] : []),
  ]);
}

/** Of a state with many facts, those that tell it from each other state, and then its rarest. */
function telling(columns: Column[], count: number): Selection[] {
  const states = Array.from({ length: count }, (_, state) => state);
  const facts = states.map((): { column: Column; text: string; sharers: number }[] => []);
  for (const column of columns) {
    const sharers = new Map<string, number>();
    for (const text of column.values()) sharers.set(text, (sharers.get(text) ?? 0) + 1);
    for (const [state, text] of column) facts[state]?.push({ column, text, sharers: sharers.get(text) ?? 0 });
  }
  return facts.map((own) => {
    if (own.length <= MOST_FACTS) return { shown: own.map(({ text }) => text), of: own.length };
    const rarest = own.toSorted((a, b) => a.sharers - b.sharers);
    const chosen = new Set<(typeof own)[number]>();
    let rivals = states;
    for (const fact of rarest) {
      const alike = rivals.filter((rival) => fact.column.get(rival) === fact.text);
      if (alike.length < rivals.length) chosen.add(fact);
      rivals = alike;
    }
    for (const fact of rarest) if (chosen.size < MOST_FACTS - 1) chosen.add(fact);
    return { shown: own.filter((fact) => chosen.has(fact)).map(({ text }) => text), of: own.length };
  });
}
