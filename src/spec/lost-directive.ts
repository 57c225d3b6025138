/** Tells a directive that is misspelt or misplaced from prose that only resembles one. */
import { distance } from 'fastest-levenshtein';
import {
  commentLines,
  DIRECTIVES,
  HEADER_LINES,
  type CommentLine,
  type CommentSyntax,
  type Directive,
  type DirectiveName,
} from '../../engines/kit/header.js';
import { LANGUAGES } from '../../engines/registry.js';

/** The directive that the author meant. */
export interface LostDirective extends Directive {
  why: string;
}

const MOST_TYPOS = 2;
/** Too many words, such as "each", lie within two letters of it. */
const LIKE_REACH = /^(EXPECT|MUST)?R[EA]{1,3}CH(ABLE|E[SD])?$/;
const FLAG = /^--?[a-z]/i;
const CHECKERS = new Set(['builtin', ...LANGUAGES.flatMap(({ checkers }) => checkers.map(({ name }) => name))]);

/** Whether a text could be the directive's value. Prose seldom could. */
const COULD_TAKE: Record<DirectiveName, (value: string) => boolean> = {
  'CHECK-ARGS': (value) => FLAG.test(value),
  'VERIFY-ARGS': (value) => FLAG.test(value),
  EXPECT: (value) => /^(PASS|UNPROVEN|VIOLATION( +\S+| +claim \d+)?)$/i.test(value),
  'EXPECT-STATES': (value) => /^\d[\d,]*$/.test(value),
  ENGINE: (value) => value.split(',').every((name) => CHECKERS.has(name.trim().toLowerCase())),
  REACH: (value) => /^\S+$|[=<>#(]|\\in\b/.test(value) && !/\w \w+ \w+ \w|\.$/.test(value),
};

/** A label of one or two words, then a colon or an equals sign; or a label, then a space. */
const PUNCTUATED = /^[@!]?\s*([a-z]+(?:[\p{Pd}_. ]{1,3}[a-z]+)?)\s*[:=：]\s*(.*)/iu;
const SPACED = /^[@!]?\s*([a-z]+(?:[\p{Pd}_][a-z]+| ARGS| STATES)?)\s+(.*)/iu;
/** What stands before it has no quote, so it is not in a string. */
const AMONG_CODE = new RegExp(`^[^"'\`]*?\\b(${DIRECTIVES.join('|')}):(.*)`);
const COMMENT_END = /(\*\)|\*\/|-\/|\|#)$/;

export function firstLostDirective(
  source: string,
  comments: CommentLine[],
  directives: Directive[],
): LostDirective | undefined {
  const isAt = (line: number) => (each: { line: number }) => each.line === line;
  for (const comment of comments.filter(({ line }) => !directives.some(isAt(line)))) {
    const lost = misspelt(comment) ?? continuing(comment, directives.find(isAt(comment.line - 1)));
    if (lost) return lost;
  }
  return source
    .split('\n', HEADER_LINES)
    .flatMap((text, index) => (comments.some(isAt(index + 1)) ? [] : (outsideComment(text, index + 1) ?? [])))
    .at(0);
}

function misspelt({ line, text }: CommentLine): LostDirective | undefined {
  const punctuated = PUNCTUATED.exec(text);
  const [, label, value = ''] = punctuated ?? SPACED.exec(text) ?? [];
  if (label === undefined) return undefined;
  const name = meantBy({ label, value, hasColon: punctuated !== null, isInHeader: line <= HEADER_LINES });
  if (!name) return undefined;
  const why = text.startsWith(`${name}:`)
    ? `it stands below line ${HEADER_LINES}`
    : `it is written "${text.slice(0, text.length - value.length).trim()}"`;
  return { name, value: respelt(name, value), line, why };
}

interface Labelled {
  label: string;
  value: string;
  hasColon: boolean;
  isInHeader: boolean;
}

function meantBy({ label, value, hasColon, isInHeader }: Labelled): DirectiveName | undefined {
  const letters = (text: string): string => text.toUpperCase().replace(/[^A-Z]/g, '');
  const typos = (name: DirectiveName): number => distance(letters(label), letters(name));
  const isInCapitals = label === label.toUpperCase();
  const isShaped = isInCapitals && hasColon && isInHeader;
  const name = DIRECTIVES.find((each) =>
    each === 'REACH' ? LIKE_REACH.test(letters(label)) : typos(each) <= MOST_TYPOS,
  );
  if (!name) {
    // Such as "VERIFY-FLAGS:" or "ARGS:".
    if (!isShaped || !FLAG.test(value) || !/CHECK|VERIFY|ARG/.test(label)) return undefined;
    return label.includes('CHECK') ? 'CHECK-ARGS' : 'VERIFY-ARGS';
  }
  if (name.includes('-')) return isShaped || COULD_TAKE[name](value) ? name : undefined;

  if (name === 'REACH' && isShaped) return name;

  // "Expect", "engine" and "reach" are everyday words, so it takes more to make a directive of one.
  if (!COULD_TAKE[name](value)) return undefined;
  if (!isInHeader) return label === name && hasColon ? name : undefined;
  return isInCapitals || (hasColon && (typos(name) === 0 || value.startsWith('VIOLATION'))) ? name : undefined;
}

function respelt(name: DirectiveName, value: string): string {
  if (name === 'ENGINE') return value.toLowerCase();
  return name === 'EXPECT' ? value.replace(/^\w+/, (verdict) => verdict.toUpperCase()) : value;
}

/** Flags on the line after a list of arguments. Two words in a row that are no flags make it prose. */
function continuing({ line, text }: CommentLine, above: Directive | undefined): LostDirective | undefined {
  if (!above?.name.endsWith('-ARGS') || !FLAG.test(text) || /(\s[^\s-]\S*){2}|:(\s|$)/.test(text)) return undefined;
  return { name: above.name, value: text, line, why: 'a directive does not go on to a second line' };
}

function outsideComment(text: string, line: number): LostDirective | undefined {
  const [, written, rest = ''] = AMONG_CODE.exec(text) ?? [];
  const name = DIRECTIVES.find((each) => each === written);
  const value = rest.trim().replace(COMMENT_END, '').trim();
  return name && COULD_TAKE[name](value)
    ? { name, value, line, why: 'it is not in a comment on a line of its own' }
    : undefined;
}

/** For a configuration that nothing uses: the comment that was meant to name its module. */
export function lostSpecLine(source: string, syntax: CommentSyntax): { line: number; module: string } | undefined {
  for (const { line, text } of commentLines(source, syntax)) {
    const [, label = '', module = ''] = PUNCTUATED.exec(text) ?? /^(SPEC)\s+(.*)/.exec(text) ?? [];
    const isNear = /^s.*p/i.test(label) && distance(label.toUpperCase(), 'SPEC') <= MOST_TYPOS;
    if (isNear && /^\S+\.tla$/.test(module)) return { line, module };
  }
  return undefined;
}
