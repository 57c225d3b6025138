/** The tokens of an algorithm, each with the line and column that give a bulleted list its meaning. */
import { tokenise, type Token } from '../lexer.js';

export interface Word extends Token {
  line: number;
  column: number;
}

/** The lexer splits these, and their pieces mean something else to PlusCal. */
const LONG_SYMBOL = /\|->|\|\||::=|::|:=|:>|<:|\.\.\.?|=>|=</y;
const TAB_STOP = 8;

export const OPENING = new Set(['(', '[', '{', '<<', '⟨', '〈', 'LET']);
export const CLOSING = new Set([')', ']', '}', '>>', '⟩', '〉', 'IN']);
/** Each starts a list of bound names, which a colon ends. */
export const BINDER = /^(\\(AA?|EE?|forall|exists)|∀|∃|CHOOSE|LAMBDA)$/;
export const MEMBERSHIP = /^(\\in|∈)$/;

export function wordsIn(text: string, start: number, end: number): Word[] {
  const words: Word[] = [];
  let [line, column, counted] = [0, 0, text.lastIndexOf('\n', start) + 1];
  let taken = start;
  for (const token of tokenise(text.slice(0, end), start)) {
    if (token.offset < taken) continue;
    for (const character of text.slice(counted, token.offset)) {
      if (character === '\n') [line, column] = [line + 1, 0];
      else column += character === '\t' ? TAB_STOP - (column % TAB_STOP) : 1;
    }
    counted = LONG_SYMBOL.lastIndex = token.offset;
    const word = { ...token, text: LONG_SYMBOL.exec(text)?.[0] ?? token.text, line, column };
    words.push(word);
    taken = word.offset + word.text.length;
  }
  return words;
}

/** False for the name of a record's field, and for a definition of an instance. */
export function isReference(words: Word[], index: number): boolean {
  const [before = '', after = ''] = [words[index - 1]?.text, words[index + 1]?.text];
  if (words[index]?.kind !== 'name' || before === '.' || before === '!') return false;
  return !(/^[[,]$/.test(before) && /^(\|->|↦|:)$/.test(after));
}

/** The names that an expression binds for itself, with a quantifier, a constructor or a LET. */
export function boundIn(words: Word[]): string[] {
  // Each name becomes `n`, so that a pattern can tell its part from the symbols around it.
  const shapes = words.map(({ kind, text }) => {
    if (BINDER.test(text)) return 'Q';
    if (MEMBERSHIP.test(text)) return 'e';
    if (/^(\|->|↦)$/.test(text)) return '>';
    if (/^(==|≜)$/.test(text)) return 'D';
    return /^[()[\]{},:]$/.test(text) ? text : kind === 'name' ? 'n' : '_';
  });
  const isBound = (index: number): boolean => {
    const [before, after] = [outermost(shapes.slice(0, index)), outermost(shapes.slice(index + 1))];
    const isListed = /^(,n)*e/.test(after);
    return (
      /Q([^:]*,)?$/.test(before.replace(/^.*[([{]/, '')) ||
      after.startsWith('D') ||
      (before.endsWith('{') && /^e[^,}]*:/.test(after)) ||
      (isListed && /\{[^([{]*:([^([{]*,)?$/.test(before)) ||
      (isListed && /\[([^([{>]*,)?$/.test(before) && /^[^\]]*>/.test(after))
    );
  };
  return words.filter((_, index) => shapes[index] === 'n' && isBound(index)).map(({ text }) => text);
}

/** Without what stands in closed brackets. */
function outermost(shapes: string[]): string {
  let text = shapes.join('');
  for (let last = ''; last !== text;) [last, text] = [text, text.replace(/[([{][^()[\]{}]*[)\]}]/g, '')];
  return text;
}
