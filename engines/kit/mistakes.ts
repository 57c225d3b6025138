/** What every language needs to put a mistake in a spec into plain words. */
import { distance } from 'fastest-levenshtein';
import type { Problem } from '../evidence.js';
import type { Piece } from './source.js';

/** A cause, and where in the file's text to mark it. */
export interface Mistake {
  message: string;
  offset: number;
  advice?: string;
}

export const NESTED_TOO_DEEPLY = {
  reason: 'unsupported',
  message: 'an expression is nested too deeply',
  advice: 'Split the longest expression into several definitions.',
} satisfies Problem;

const MOST_LISTED = 12;

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes('call stack');
}

/** The name that was probably meant: one that differs in case, by a swap, or in about one letter of three. */
export function nearestName(written: string, names: Iterable<string>): string | undefined {
  const lower = written.toLowerCase();
  const lettersOf = (name: string): string => name.split('').sort().join('');
  let [nearest, least] = [undefined as string | undefined, Math.floor((written.length + 1) / 3) + 1];
  for (const name of names) {
    if (name === written || Math.abs(name.length - written.length) >= least) continue;
    const edits = distance(lower, name.toLowerCase());
    const apart = edits === 2 && lettersOf(lower) === lettersOf(name.toLowerCase()) ? 1 : edits;
    if (apart < least && apart < Math.min(name.length, written.length)) [nearest, least] = [name, apart];
  }
  return nearest;
}

/** The end of a message, which is empty if no name is near. */
export function didYouMean(written: string, names: Iterable<string>): string {
  const nearest = nearestName(written, names);
  return nearest === undefined ? '' : `; did you mean ${nearest}?`;
}

/** As in "a, b and c". */
export function inWords(items: string[], conjunction = 'and'): string {
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `${items.length - MOST_LISTED} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.slice(-1).join()}` : shown.join();
}

/** The start of the advice for a spec that has no property. */
export function candidatesNote(names: string[]): string {
  return `${names.length === 1 ? 'The candidate is' : 'The candidates are'} ${inWords(names)}.`;
}

/**
 * The bracket that has no partner. `closers` gives the closing token of each opening one. Counting alone would blame
 * the outermost pair, so a pair whose lines are not indented alike is blamed first.
 */
export function unpairedBracket(text: string, tokens: Piece[], closers: Map<string, string>): Mistake | undefined {
  const closing = new Set(closers.values());
  const open: Piece[] = [];
  const pairs: [opener: Piece, closer: Piece][] = [];
  const marginOf = ({ offset }: Piece): string => text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const indentOf = (token: Piece): number => marginOf(token).search(/\S|$/);
  const neverClosed = ({ text: bracket, offset }: Piece): Mistake => ({
    message: `this "${bracket}" is never closed: a "${String(closers.get(bracket))}" is missing`,
    offset,
  });
  const unclosed = (last: Piece): Mistake => {
    const stolen = pairs.find(
      ([opener, closer]) =>
        opener.offset > last.offset &&
        opener.text === last.text &&
        indentOf(closer) < indentOf(opener) &&
        marginOf(closer).trim() === '',
    );
    return neverClosed(stolen?.[0] ?? last);
  };
  for (const token of tokens) {
    if (closers.has(token.text)) open.push(token);
    if (!closing.has(token.text)) continue;
    const opener = open.pop();
    if (opener && closers.get(opener.text) === token.text) {
      pairs.push([opener, token]);
    } else if (opener && open.some((each) => closers.get(each.text) === token.text)) {
      return unclosed(opener);
    } else if (opener && isOnOneLine(text, opener, token)) {
      return { message: `this "${token.text}" does not close the "${opener.text}" before it`, offset: token.offset };
    } else {
      const early = opener
        ? undefined
        : pairs.find(
            ([first, last]) =>
              last.text === token.text && indentOf(first) === 0 && indentOf(last) > 0 && indentOf(token) === 0,
          );
      return { message: `this "${token.text}" closes nothing`, offset: (early?.[1] ?? token).offset };
    }
  }
  const last = open.at(-1);
  return last && unclosed(last);
}

function isOnOneLine(text: string, first: Piece, second: Piece): boolean {
  return !text.slice(first.offset, second.offset).includes('\n');
}
