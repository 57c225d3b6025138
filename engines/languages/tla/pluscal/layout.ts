/** Writes TLA+ so that every bulleted list keeps its meaning, and notes where each piece came from. */
import type { Word } from './words.js';

export type Layout =
  | string
  | Layout[]
  /** Each starts a line, in the column of the first. */
  | { lines: Layout[] }
  /** It comes from that offset in the user's file. */
  | { origin: number; content: Layout }
  /** The user's words, each with what stands in its place. */
  | { words: Word[]; contents: Layout[] };

/** From `offset` on, a text comes from `origin` in the user's file. */
export interface Mark {
  offset: number;
  origin: number;
}

export interface Written {
  text: string;
  /** In the order of the text. */
  marks: Mark[];
}

export const lines = (...all: Layout[]): Layout => ({ lines: all });
export const from = ({ offset }: { offset: number }, ...content: Layout[]): Layout => ({ origin: offset, content });
export const joined = (items: Layout[], separator: string): Layout =>
  items.map((item, index) => (index > 0 ? [separator, item] : item));
export const commaLines = (items: Layout[]): Layout => ({
  lines: items.map((item, index) => (index < items.length - 1 ? [item, ','] : item)),
});
export const bulleted = (bullet: '/\\' | '\\/', items: Layout[]): Layout => ({
  lines: items.map((item) =>
    isMarked(item) ? { ...item, content: [bullet, ' ', item.content] } : [bullet, ' ', item],
  ),
});

function isMarked(layout: Layout): layout is { origin: number; content: Layout } {
  return typeof layout === 'object' && 'origin' in layout;
}

export function write(layout: Layout, origin: number): Written {
  const writer = new Writer();
  writer.write(layout, origin);
  return { text: writer.text, marks: writer.marks };
}

export function originIn(marks: Mark[], offset: number): number {
  return (marks.findLast((mark) => mark.offset <= offset) ?? marks[0])?.origin ?? 0;
}

class Writer {
  text = '';
  readonly marks: Mark[] = [];
  private column = 0;

  write(layout: Layout, origin: number): void {
    if (typeof layout === 'string') {
      if (this.marks.at(-1)?.origin !== origin) this.marks.push({ offset: this.text.length, origin });
      this.text += layout;
      this.column += Array.from(layout).length;
    } else if (Array.isArray(layout)) {
      for (const part of layout) this.write(part, origin);
    } else if ('origin' in layout) {
      this.write(layout.content, layout.origin);
    } else if ('words' in layout) {
      this.writeWords(layout.words, layout.contents);
    } else {
      const { column } = this;
      for (const [index, line] of layout.lines.entries()) {
        if (index > 0) this.breakLine();
        if (line !== '') this.padTo(column);
        this.write(line, origin);
      }
    }
  }

  /**
   * A word may have become longer. So a line starts as far to the right of the last word that does not stand to its
   * right as it did in the user's text, which keeps bullets under each other.
   */
  private writeWords(words: Word[], contents: Layout[]): void {
    const leftmost = words.reduce((least, { column }) => Math.min(least, column), Infinity);
    const margin = this.column - leftmost;
    const isOneLine = words[0]?.line === words.at(-1)?.line;
    /** How far each word has moved. */
    const shifts: number[] = [];
    for (const [index, word] of words.entries()) {
      const before = words[index - 1];
      if (before?.line === word.line) {
        this.padTo(this.column + word.column - before.column - Array.from(before.text).length);
        if (!isOneLine) this.padTo(word.column + (shifts.at(-1) ?? margin));
      } else {
        if (before) this.breakLine();
        let above = index - 1;
        while ((words[above]?.column ?? 0) > word.column) above--;
        this.padTo(word.column + (shifts[above] ?? margin));
      }
      shifts.push(this.column - word.column);
      this.write(contents[index] ?? word.text, word.offset);
    }
  }

  private breakLine(): void {
    this.text += '\n';
    this.column = 0;
  }

  private padTo(column: number): void {
    this.text += ' '.repeat(Math.max(0, column - this.column));
    this.column = Math.max(column, this.column);
  }
}
