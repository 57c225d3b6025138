/** Finds a file's algorithm and its translation. */
import { tokenise } from '../lexer.js';
import { ALGORITHM, type Span } from '../syntax.js';

export interface Located {
  /** From the word `--algorithm` to the end of its comment. */
  source: Span;
  /** The first in the file, which the official translator takes even from a note above the module. */
  firstSource: Span;
  /** From the words BEGIN TRANSLATION to END TRANSLATION. */
  translation: Span | undefined;
}

interface Comment extends Span {
  /** Counts the file's modules. Undefined for the text around them. */
  module: number | undefined;
}

/** What tells an algorithm from prose that speaks of one. */
const OPENING = /^- - (fair )?algorithm \w+ (\{|variables?|define|macro|procedure|fair|process|begin)( |$)/;
const OPENING_WORDS = 6;
/** Code follows the line of the one marker, and comes before that of the other. Prose may speak of both. */
const BEGIN = [/BEGIN(?<=(?:^|\n)\W*BEGIN)\s+TRANSLATION.*$/, /BEGIN\s+TRANSLATION.*$/];
const END = [/END(?<=^[^\w\n]*END)\s+TRANSLATION/, /END(?<=^.*END)\s+TRANSLATION/];

export function locate(text: string): Located | undefined {
  if (text.search(ALGORITHM) < 0) return undefined;
  const span = (start: number, end: number): Span => ({ start, end, text: text.slice(start, end) });
  const comments = commentsIn(text);
  const [opening, start] = markerIn(comments, BEGIN);
  const [, end] = markerIn(comments.slice(opening ? comments.indexOf(opening) : 0), END);

  const mentions = comments.flatMap((comment) =>
    [...comment.text.matchAll(ALGORITHM)].map(({ index }) => ({
      ...comment,
      ...span(comment.start + index, comment.end),
    })),
  );
  const algorithms = mentions.filter(isAlgorithm);
  const isOwn = ({ module }: Comment): boolean => module !== undefined && module === (opening?.module ?? module);
  // Markers show that there is an algorithm, so one that starts oddly is mistyped.
  const source = algorithms.find(isOwn) ?? (opening && (algorithms[0] ?? mentions.find(isOwn) ?? mentions[0]));
  if (!source) return undefined;
  return {
    source: span(source.start, source.end),
    firstSource: algorithms[0] ?? source,
    translation: start === undefined ? undefined : span(start, end ?? text.length),
  };
}

function isAlgorithm({ text }: Span): boolean {
  const words: string[] = [];
  for (const token of tokenise(text)) if (words.push(token.text) === OPENING_WORDS) break;
  return OPENING.test(words.join(' '));
}

function markerIn(comments: Comment[], spellings: RegExp[]): [Comment, number] | [] {
  for (const marker of spellings) {
    const comment = comments.find(({ module, text }) => module !== undefined && marker.test(text));
    if (comment) return [comment, comment.start + comment.text.search(marker)];
  }
  return [];
}

function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  const add = (start: number, end: number, module?: number): void =>
    void comments.push({ start, end, module, text: text.slice(start, end) });
  const headers = /-{4,}\s*MODULE\s+\w+/g;
  let [offset, module] = [0, 0];
  for (let header = headers.exec(text); header; header = headers.exec(text), module++) {
    add(offset, header.index);
    offset = header.index;
    let depth = 0;
    for (const token of tokenise(text, offset)) {
      for (const [start, end] of splitGap(text.slice(offset, token.offset))) add(offset + start, offset + end, module);
      offset = token.offset + token.text.length;
      if (token.text === 'MODULE') depth++;
      if (token.text.startsWith('====') && --depth === 0) break;
    }
    headers.lastIndex = offset;
  }
  add(offset, text.length);
  return comments;
}

/** The start and the end of each comment between two tokens. */
function splitGap(gap: string): [number, number][] {
  const found: [number, number][] = [];
  let [start, depth, end] = [0, 0, 0];
  for (const { 0: sign, index } of gap.matchAll(/\(\*|\*\)|\\(?=\*)/g)) {
    if (index < end) continue;
    if (depth === 0) start = index;
    if (sign !== '\\') depth += sign === '(*' ? 1 : -1;
    if (depth > 0) continue;
    end = sign === '\\' ? `${gap}\n`.indexOf('\n', index) : index + sign.length;
    found.push([start, end]);
  }
  return found;
}
