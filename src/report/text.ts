/** Small helpers for text that people read. */
import type { Phase } from '../../engines/evidence.js';
import type { Progress } from '../../engines/host.js';
import { clipped, counted } from '../../engines/kit/text.js';

const LONGEST_VALUE = 2000;
const AFTER_COUNT: Record<Phase, string> = {
  states: ' so far',
  loops: ', searching for a loop',
  audit: ', auditing',
  runs: ' so far',
};

export function progressText({ states, phase = 'states' }: Progress): string {
  return counted(states, phase === 'runs' ? 'step' : 'state') + AFTER_COUNT[phase];
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/**
 * Text from a spec or an engine, made harmless for one line of a terminal: it can neither move the cursor, nor
 * reorder what is shown, nor start a line of its own.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) => {
    if (character === '\t') return ' ';
    return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** The same for a value, or a line that holds one. */
export function readable(text: string): string {
  return printable(abridged(text, LONGEST_VALUE));
}

/** Of a longer text, it keeps the start, and says where the whole is. */
export function abridged(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${clipped(text, longest / 2)} (cut from ${counted(text.length, 'character')}; --json has the whole)`;
}

/** Each line of the text, made printable, behind a prefix. */
export function block(prefix: string, text: string): string[] {
  return text.split('\n').map((line) => prefix + readable(line));
}

/** As much as fits in a box of a diagram. */
export function fewLines(lines: string[], most = 8, longest = 80): string[] {
  const shown = lines.length > most ? [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`] : lines;
  return shown.map((line) => clipped(line, longest));
}
