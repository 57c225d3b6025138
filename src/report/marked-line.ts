/** The line that an ERROR is about, with a mark under the place. */
import stringWidth from 'string-width';
import type { Result } from '../verdict/result.js';
import { printable } from './text.js';

/** `paint` colours the mark. A tab is shown as one space, so that the mark is in its place on any terminal. */
export function markedLines(
  { markedLine, location }: Pick<Result, 'markedLine' | 'location'>,
  paint = (mark: string) => mark,
): string[] {
  if (!markedLine || !location) return [];
  const { text, start, end } = markedLine;
  const widthOf = (part: string): number => stringWidth(printable(part));
  const number = String(location.line);
  const mark = '^'.repeat(Math.max(1, widthOf(text.slice(start, end))));
  return [
    `  ${number} | ${printable(text)}`,
    `  ${' '.repeat(number.length)} | ${' '.repeat(widthOf(text.slice(0, start)))}${paint(mark)}`,
  ];
}
