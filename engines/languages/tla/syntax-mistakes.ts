/** Finds the cause of a syntax error. The grammar says only where it gave up, which is seldom the place to mend. */
import { unpairedBracket, type Mistake } from '../../kit/mistakes.js';
import type { Token } from './lexer.js';

/** A declaration or a definition. */
interface Unit {
  text: string;
  tokens: Token[];
  word: (index: number) => string;
  mark: (index: number, message: string) => Mistake;
  /** The index of the first token that passes, or undefined. */
  find: (test: (word: string, index: number) => boolean) => number | undefined;
}

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}', '<<': '>>' }));
const CLOSING = new Set(CLOSERS.values());
const LIST_HEAD = /^(EXTENDS|VARIABLES?|CONSTANTS?)$/;
const PROOF_HEAD = /^(THEOREM|LEMMA|PROPOSITION|COROLLARY|PROOF|BY|USE|HIDE)$/;
const KEYWORD =
  /^(EXTENDS|VARIABLES?|CONSTANTS?|ASSUME|ASSUMPTION|AXIOM|INSTANCE|WITH|LOCAL|RECURSIVE|MODULE|IF|THEN|ELSE|CASE|OTHER|LET|IN|CHOOSE|LAMBDA|EXCEPT|DOMAIN|SUBSET|UNION|UNCHANGED|ENABLED)$/;
/** The lexer gives most symbols a character at a time. */
const LONGER_SYMBOL = /\|->|->|=>|=<|[<>/!:]=|:>|::/y;

const RULES: ((unit: Unit) => Mistake | undefined)[] = [
  foreignToken,
  ({ text, tokens }) => unpairedBracket(text, tokens, CLOSERS),
  wrongEquals,
  incompleteKeyword,
  incompleteBinding,
  missingSeparator,
  missingOperand,
];

/** `tokens` are those of the module's body. Undefined if no common mistake is near the offset. */
export function syntaxMistake(text: string, tokens: Token[], offset: number): Mistake | undefined {
  const units = unitsIn(text, joined(text, tokens));
  const at = Math.max(
    0,
    units.findLastIndex(([first]) => first !== undefined && first.offset <= offset),
  );
  // What is left open in one definition is noticed in the next.
  for (const each of [units[at - 1], units[at]]) {
    if (!each || PROOF_HEAD.test(each[0]?.text ?? '')) continue;
    const unit: Unit = {
      text,
      tokens: each,
      word: (index) => each[index]?.text ?? '',
      mark: (index, message) => ({ message, offset: each[index]?.offset ?? offset }),
      find(test) {
        const index = each.findIndex((token, place) => test(token.text, place));
        return index < 0 ? undefined : index;
      },
    };
    const mistake = RULES.reduce<Mistake | undefined>((found, rule) => found ?? rule(unit), undefined);
    if (mistake) return mistake;
  }
  return undefined;
}

function joined(text: string, tokens: Token[]): Token[] {
  let end = 0;
  return tokens.flatMap((token) => {
    if (token.offset < end || /^-{4,}$/.test(token.text)) return [];
    LONGER_SYMBOL.lastIndex = token.offset;
    const whole = LONGER_SYMBOL.exec(text)?.[0] ?? token.text;
    end = token.offset + whole.length;
    return { ...token, text: whole };
  });
}

/** By custom each begins with a name at the left margin. */
function unitsIn(text: string, tokens: Token[]): Token[][] {
  const units: Token[][] = [];
  let margin = Infinity;
  for (const token of tokens) {
    const column = token.offset - text.lastIndexOf('\n', token.offset) - 1;
    const begins = token.kind === 'name' && column <= margin && !/^(IF|THEN|ELSE|LET|IN|CASE)$/.test(token.text);
    if (begins) margin = column;
    if (begins || units.length === 0) units.push([]);
    units.at(-1)?.push(token);
  }
  return units;
}

function foreignToken({ word, mark, find }: Unit): Mistake | undefined {
  const causeOf = (token: string, index: number): string | undefined => {
    const followsValue = endsValue(word(index - 1));
    if (token === '"') return 'this string is never closed';
    if (token === ';') return 'a ";" cannot stand here: conditions are joined with /\\';
    if (token === '!=' && followsValue) return 'TLA+ has no "!=": write # or /=';
    if (token === "'" && !followsValue && !/^[@\w]/.test(word(index - 1)))
      return 'a string is written in double quotes';
    if (token === '!' && !followsValue && /^[\w(]/.test(word(index + 1)))
      return 'TLA+ has no "!" for negation: write ~';
    if (token === 'if' && find((each) => each === 'then'))
      return 'keywords are written in capitals: IF ... THEN ... ELSE';
    if (token === 'let' && find((each) => each === 'in')) return 'keywords are written in capitals: LET ... IN';
    const startsValue = /^(\w|<<)/.test(word(index + 1)) && !KEYWORD.test(word(index + 1));
    const isKeyword = /^[A-Za-z]+$/.test(token) && !KEYWORD.test(token) && KEYWORD.test(token.toUpperCase());
    return isKeyword && startsValue && token !== 'in'
      ? `keywords are written in capitals: ${token.toUpperCase()}`
      : undefined;
  };
  const index = find((token, place) => causeOf(token, place) !== undefined);
  return index === undefined ? undefined : mark(index, causeOf(word(index), index) ?? '');
}

function wrongEquals(unit: Unit): Mistake | undefined {
  const { tokens, word, mark, find } = unit;
  const head = word(1) === '(' ? closerOf(unit, 1) + 1 : 1;
  if (/^:?=$/.test(word(head)) && !KEYWORD.test(word(0)))
    return mark(head, `a definition is written with "==", as in ${word(0)} == ...`);
  const first = find((token) => token === '==') ?? Infinity;
  const startsLine = (index: number): boolean =>
    index >= 0 && unit.text.slice(tokens[index - 1]?.offset, tokens[index]?.offset).includes('\n');
  const nameBefore = (index: number): number =>
    (CLOSING.has(word(index - 1)) ? openerAround(unit, index - 1) : index) - 1;
  // A definition that is indented falls into the unit of the one before it.
  const again = find((token, index) => token === '==' && index > first && !startsLine(nameBefore(index)));
  if (again !== undefined && !tokens.slice(0, again).some(({ text }) => text === 'LET'))
    return mark(again, '"==" only defines; did you mean =?');
  const field = find((token, index) => {
    if (!/^(=|->|:=)$/.test(token) || !/^[[,]$/.test(word(index - 2)) || !/^\w+$/.test(word(index - 1))) return false;
    const opener = openerAround(unit, index);
    const closer = closerOf(unit, opener);
    const hasSeveral = tokens
      .slice(opener, closer)
      .some(({ text }, at) => text === ',' && openerAround(unit, opener + at) === opener);
    return (
      word(opener) === '[' &&
      !endsValue(word(opener - 1)) &&
      !word(closer + 1).startsWith('_') &&
      (hasSeveral || token !== '->')
    );
  });
  return field === undefined
    ? undefined
    : mark(field, `a record's field is written with "|->", as in [${word(field - 1)} |-> ...]`);
}

function incompleteKeyword({ tokens, mark }: Unit): Mistake | undefined {
  for (const [opener, closer] of [
    ['IF', 'THEN'],
    ['IF', 'ELSE'],
    ['LET', 'IN'],
  ] as const) {
    const waiting: number[] = [];
    for (const [index, { text }] of tokens.entries()) {
      if (text === opener) waiting.push(index);
      if (text === closer) waiting.pop();
    }
    const open = waiting.at(-1);
    if (open !== undefined) return mark(open, `this ${opener} has no ${closer}`);
  }
  return undefined;
}

function incompleteBinding({ tokens, word, mark, find }: Unit): Mistake | undefined {
  const plainIn = find((token, index) => token === 'in' && endsValue(word(index - 1)));
  if (plainIn !== undefined) return mark(plainIn, 'membership is written \\in');
  const except = find((token, index) => token === 'EXCEPT' && word(index + 1) !== '!');
  if (except !== undefined && word(except + 1))
    return mark(except + 1, 'a "!" is missing after EXCEPT, as in [f EXCEPT ![k] = v]');
  const waiting: number[] = [];
  for (const [index, { text }] of tokens.entries()) {
    if (/^(\\[AE]|CHOOSE)$/.test(text)) waiting.push(index);
    if (text === ':') waiting.pop();
  }
  const open = waiting.at(-1);
  return open === undefined ? undefined : mark(open, `this ${word(open)} has no ":" before its condition`);
}

function missingSeparator(unit: Unit): Mistake | undefined {
  const { text, tokens, word, mark, find } = unit;
  const isOnNewLine = (index: number): boolean =>
    text.slice(tokens[index - 1]?.offset, tokens[index]?.offset).includes('\n');
  const defines = (index: number): boolean =>
    word(CLOSERS.has(word(index + 1)) ? closerOf(unit, index + 1) + 1 : index + 1) === '==';
  const index = find(
    (token, at) =>
      /^[A-Za-z\d"]/.test(token) &&
      (!KEYWORD.test(token) || token === 'UNCHANGED') &&
      endsValue(word(at - 1)) &&
      !defines(at),
  );
  if (index === undefined) return undefined;
  if (
    LIST_HEAD.test(word(0)) ||
    /^(\[|\{|<<)$/.test(word(openerAround(unit, index))) ||
    endsValue(word(openerAround(unit, index) - 1))
  ) {
    const { offset } = mark(index - 1, '');
    return { message: `a comma is missing before ${word(index)}`, offset: offset + word(index - 1).length };
  }
  return mark(index, `${isOnNewLine(index) ? 'a /\\ or a \\/' : 'an operator'} is missing before ${word(index)}`);
}

function missingOperand({ tokens, word, mark, find }: Unit): Mistake | undefined {
  const index = find((token, at) => {
    if (token === ',') return at === tokens.length - 1 || CLOSING.has(word(at + 1));
    return (
      at === tokens.length - 1 &&
      /^([-+*%<>=#:]|==|=>|[<>/]=|\/\\|\\\/|\\[a-z]+|THEN|ELSE|IN)$/.test(token) &&
      word(at - 1) !== '^'
    );
  });
  if (index === undefined) return undefined;
  return mark(
    index,
    word(index) === ',' ? 'nothing follows this comma' : `an expression is missing after "${word(index)}"`,
  );
}

function endsValue(token: string): boolean {
  return (/^[^\\]*[\w"']$|^".*"$/.test(token) && !KEYWORD.test(token)) || CLOSING.has(token);
}

function depthChange(token: string): number {
  return Number(CLOSERS.has(token)) - Number(CLOSING.has(token));
}

function closerOf({ tokens, word }: Unit, opener: number): number {
  let index = opener;
  for (let depth = 1; depth > 0 && index < tokens.length;) depth += depthChange(word(++index));
  return index;
}

/** The index of the bracket that is open at this token, or -1. */
function openerAround({ word }: Unit, index: number): number {
  let before = index;
  for (let depth = 0; depth < 1 && before >= 0;) depth += depthChange(word(--before));
  return before;
}
