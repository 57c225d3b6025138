/** Finds the text that the author wrote for a node. */
import type { Excerpt } from '../../../core/ir/builder.js';
import type { Module } from '../model.js';
import { TERMINATING } from '../pluscal/translate.js';
import type { Span } from '../syntax.js';

/** What the translator puts after a variable of an algorithm. */
const ADDED = /^(?:'|\[self\])/;

/** In a PlusCal translation, that is the algorithm's own text, where it has the same but for what the translator adds. */
export function excerptIn({ file, pluscal, translated }: Module, { start, end }: Span): Excerpt | undefined {
  const inTranslation = { source: file.text, start, end };
  if (!translated) return inTranslation;
  if (isInTerminating(file.text, pluscal?.translation, start)) return undefined;
  const [source, origin] = [translated.written.text, translated.origin(start)];
  let [here, there] = [start, origin];
  while (here < end) {
    const isAdded = file.text.startsWith('[self]', here) && !source.startsWith('[self]', there);
    if (file.text[here] === source[there] && !isAdded) [here, there] = [here + 1, there + 1];
    else if (/\s/.test(file.text.charAt(here))) here++;
    else {
      const added = ADDED.exec(file.text.slice(here, end))?.[0];
      if (added) here += added.length;
      else if (/\s/.test(source.charAt(there))) there++;
      else return inTranslation;
    }
  }
  return { source, start: origin, end: there };
}

/** The translator adds that action only so that the end of an algorithm is no deadlock, and leaves a blank line after it. */
function isInTerminating(text: string, translation: Span | undefined, offset: number): boolean {
  if (!translation || offset < translation.start || offset >= translation.end) return false;
  const start = text.lastIndexOf(`\n${TERMINATING} ==`, offset);
  return start >= translation.start && !/\n\s*\n/.test(text.slice(start + 1, offset));
}
