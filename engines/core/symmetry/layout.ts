/** What a program with types says of its symmetry. It is plain JSON. */

/** A string, an integer, or a variant that carries nothing. */
export type Member = string | { integer: string } | { label: string };

/** Where in a value members can stand. A part that can hold none has no layout. */
export interface Layout {
  /** The value itself may be a member of these sets. Anything else that stands there, such as "none", stays as it is. */
  sets: number[];
  /** Of a map. */
  keys?: Layout;
  /** Of a set, a list or a map. */
  items?: Layout;
  /** By a field's name, a variant's label or a tuple's index from 1. */
  named: [name: string, layout: Layout][];
}

export interface Interchangeable {
  /** The members of each, in ascending order. */
  sets: Member[][];
  /** By variable. */
  layouts: (Layout | null)[];
}

/** Those whose members can stand anywhere within a value. */
export function setsIn(layout: Layout | null | undefined): number[] {
  if (!layout) return [];
  const { sets, keys, items, named } = layout;
  return [...sets, ...[keys, items, ...named.map(([, part]) => part)].flatMap(setsIn)];
}
