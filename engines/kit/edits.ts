/** Edits to a copy of a user's file, and the way back from the copy's lines to the user's. */

/** Replaces the stretch between two offsets. Where they are equal, it inserts. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Lines are counted from 1. */
export interface EditedText {
  text: string;
  /** The user's line that a line of the copy stands for. The lines that an edit adds stand for the one where it starts. */
  originalLine: (line: number) => number;
  /** Whether an edit wrote a part of this line of the copy, so that its columns are not the user's. */
  isEdited: (line: number) => boolean;
}

/** The edits do not overlap. Insertions at one offset keep their order, and come before a replacement there. */
export function applyEdits(original: string, edits: Edit[]): EditedText {
  const origins = [1];
  const editedLines = new Set<number>();
  let [text, offset, line] = ['', 0, 1];
  const copyUpTo = (end: number): void => {
    const unchanged = original.slice(offset, end);
    lineBreaksIn(unchanged).forEach(() => origins.push(++line));
    text += unchanged;
  };
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    copyUpTo(edit.start);
    const firstLine = origins.length;
    lineBreaksIn(edit.text).forEach(() => origins.push(line));
    const lastLine = origins.length - Number(edit.text.endsWith('\n'));
    for (let each = firstLine; each <= lastLine; each++) editedLines.add(each);
    line += lineBreaksIn(original.slice(edit.start, edit.end)).length;
    // After an edit of whole lines, the next line is the user's own again.
    if (edit.text.endsWith('\n')) origins[origins.length - 1] = line;
    text += edit.text;
    offset = edit.end;
  }
  copyUpTo(original.length);
  return {
    text,
    originalLine: (each) => origins[each - 1] ?? each - origins.length + line,
    isEdited: (each) => editedLines.has(each),
  };
}

/** For edits whose texts are one line each. Every line keeps its number, so no way back is needed. */
export function withEdits(original: string, edits: Edit[]): string {
  const padded = edits.map(({ start, end, text }) => ({
    start,
    end,
    text: text + lineBreaksIn(original.slice(start, end)).join(''),
  }));
  return applyEdits(original, padded).text;
}

function lineBreaksIn(text: string): string[] {
  return text.match(/\n/g) ?? [];
}
