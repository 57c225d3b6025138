/** Finds the cause of a syntax error. Quint's parser says only where it gave up, which may be well before or after it. */
import { didYouMean, inWords, unpairedBracket, type Mistake } from '../../../kit/mistakes.js';
import type { Piece } from '../../../kit/source.js';
import { clipped, codePointOf } from '../../../kit/text.js';

/** A file that the parser refused. */
interface Refused {
  text: string;
  tokens: Piece[];
  /** The index of the token at which the parser gave up. */
  at: number;
  /** The parser's own words. */
  complaint: string;
  /** The token so many places after that one. */
  word: (ahead: number) => string;
  mark: (ahead: number, message: string) => Mistake;
}

const TOKEN =
  /\s+|\/\/.*|\/\*[^]*?\*\/|^#!.*|(?<token>"[^"]*"|\w+|[=!<>:/]=|=>|->|::|&&|\|\||\/\\|\\\/|\.\.\.?|\/\*|[^])/gu;
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const DECLARATIONS = 'const var assume val pure type def action run temporal nondet invariant import export'.split(' ');
const KEYWORDS = new Set([...DECLARATIONS, ...'module if else and or iff implies all any match from as'.split(' ')]);

/** What other languages write, and what Quint has in its place. */
const FOREIGN = new Map(
  Object.entries({
    '&&': 'and',
    '/\\': 'and',
    '||': 'or',
    '\\/': 'or',
    '!': 'not(...)',
    '/=': '!=',
    ':=': "x' = ...",
    '..': 'a.to(b)',
    '#': '// for a comment',
    let: 'val',
    fn: 'def',
    function: 'def',
  }),
);

const RULES: ((refused: Refused) => Mistake | undefined)[] = [
  unclosedText,
  singleEquals,
  ({ text, tokens }) => unpairedBracket(text, tokens, CLOSERS),
  misplacedPrime,
  incompleteForm,
  foreignToken,
  missingComma,
];

export function syntaxMistake(text: string, offset: number, complaint: string): Mistake {
  const tokens = [...text.matchAll(TOKEN)].flatMap(({ groups, index }) =>
    groups?.token ? { text: groups.token, offset: index } : [],
  );
  const found = tokens.findIndex((token) => token.offset + token.text.length > offset);
  const at = found < 0 ? tokens.length : found;
  const refused: Refused = {
    text,
    tokens,
    at,
    complaint,
    word: (ahead) => tokens[at + ahead]?.text ?? '',
    mark: (ahead, message) => ({ message, offset: tokens[at + ahead]?.offset ?? text.trimEnd().length }),
  };
  for (const rule of RULES) {
    const mistake = rule(refused);
    if (mistake) return mistake;
  }
  return unexpected(refused);
}

function unclosedText({ tokens }: Refused): Mistake | undefined {
  const open = tokens.find(({ text }) => text === '"' || text === '/*');
  if (open?.text === '/*') return { message: 'this comment is never closed', offset: open.offset };
  // A string may span lines, so the quotation mark that is left over is the file's last, and not the one at fault.
  const first = open && (tokens.find(({ text }) => text.includes('\n')) ?? open);
  return first && { message: 'this string is never closed', offset: first.offset };
}

function singleEquals({ tokens, at, complaint, word, mark }: Refused): Mistake | undefined {
  if (!complaint.startsWith("unexpected '='")) return undefined;
  const ahead =
    tokens.findLastIndex(({ text }, index) => index <= at && text === '=' && word(index - at - 1) !== "'") - at;
  const name = word(ahead - 1);
  const startsItem = /^[{,]$/.test(word(ahead - 2));
  if (startsItem && tokens.some(({ text }, index) => text === 'var' && tokens[index + 1]?.text === name))
    return mark(ahead, `"=" neither assigns nor compares: write ${name}' = to assign, or == to compare`);
  const opener = openerAround(tokens, at + ahead) - at;
  return startsItem && word(opener) === '{' && !/^(all|any|and|or)$/.test(word(opener - 1))
    ? mark(ahead, `"=" cannot stand here: write "${name}:" for a record's field, or == to compare`)
    : mark(ahead, '"=" does not compare; did you mean ==?');
}

function misplacedPrime({ word, mark }: Refused): Mistake | undefined {
  const prime = [0, -1, 1].find((ahead) => word(ahead) === "'");
  if (prime === undefined) return undefined;
  if (word(prime + 1) === '=' && (word(prime - 2) === '.' || /^[)\]]$/.test(word(prime - 1))))
    return mark(prime, `only a whole variable can be assigned, as in r' = r.with("field", v) or m' = m.set(k, v)`);
  if (word(prime + 1) === '==') return mark(prime + 1, 'an assignment is written with one "=", as in x\' = 1');
  if (!endsValue(word(prime - 1))) return mark(prime, 'a string is written in double quotes');
  if (word(prime + 1) === '=' || word(prime + 1) === ':=') return undefined;
  return mark(prime, "a prime can stand only on the left of an assignment, as in x' = 1");
}

function incompleteForm({ tokens, at, complaint, word, mark }: Refused): Mistake | undefined {
  if (word(-1) === 'if' && word(0) !== '(')
    return mark(0, 'the condition of an "if" needs parentheses: if (c) a else b');
  const then = [-1, 0, 1].find((ahead) => word(ahead) === 'then' && word(ahead - 1) === ')');
  if (then !== undefined) return mark(then, 'an "if" has no "then": write if (c) a else b');
  if (/missing 'else'|expecting 'else'/.test(complaint)) {
    const waiting: number[] = [];
    for (const [index, { text }] of tokens.slice(0, at).entries()) {
      if (text === 'if') waiting.push(index - at);
      if (text === 'else') waiting.pop();
    }
    return mark(waiting.pop() ?? 0, 'this "if" has no "else", which Quint always needs');
  }
  if (/^(var|const)$/.test(word(-2)) && word(0) !== ':')
    return mark(-1, `${word(-1)} needs a type, as in "${word(-2)} ${word(-1)}: int"`);
  if (word(0) === '=' && word(-1) === ')' && complaint.includes("':'"))
    return mark(0, 'a definition whose parameters have types needs the type of its result too, as in "): bool ="');
  if (word(-1) === '.' && /^\d+$/.test(word(0)) && /^\d+$/.test(word(-2)))
    return mark(-2, 'Quint has only whole numbers');
  if (word(0) === ',' && word(openerAround(tokens, at) - at) === '{' && complaint.includes("'}'")) {
    const message = 'braces alone hold one expression: write all { a, b } for actions, or Set(a, b) for a set';
    return mark(openerAround(tokens, at) - at, message);
  }
  return undefined;
}

/** The parser may give up at a call's opening parenthesis for anything that is wrong inside it. */
function suspects({ tokens, at, word }: Refused): number[] {
  const places = [0];
  for (let depth = Number(CLOSERS.has(word(0))); depth > 0 && at + places.length < tokens.length;) {
    const token = word(places.length);
    depth += Number(CLOSERS.has(token)) - Number(/^[)\]}]$/.test(token));
    places.push(places.length);
  }
  return places;
}

function foreignToken(refused: Refused): Mistake | undefined {
  const { word, mark } = refused;
  const ahead = [...suspects(refused), -1].find((each) => FOREIGN.has(word(each)));
  if (ahead !== undefined)
    return mark(ahead, `Quint has no "${word(ahead)}": write ${String(FOREIGN.get(word(ahead)))}`);
  return word(0) === ';' ? mark(0, 'a ";" cannot stand here: the parts of a list are separated by commas') : undefined;
}

function missingComma(refused: Refused): Mistake | undefined {
  const { tokens, at, complaint, word } = refused;
  const startsValue = (token: string): boolean =>
    /^[\w"]/.test(token) && (!KEYWORDS.has(token) || /^(all|any|if|match)$/.test(token));
  const followsCondition = (ahead: number): boolean =>
    word(ahead - 1) === ')' && tokens[openerAround(tokens, at + ahead - 1) - 1]?.text === 'if';
  const places = suspects(refused);
  const opener = openerAround(tokens, at);
  // A local definition is followed by its scope with nothing between them.
  const declares = (from: number, to: number): boolean =>
    tokens.slice(from, to).some(({ text }) => DECLARATIONS.includes(text));
  const isInList = complaint.includes("','") || (opener >= 0 && !declares(opener, at));
  const ahead = places.find(
    (each) =>
      (each > 0 ? !declares(at, at + each) : isInList) &&
      endsValue(word(each - 1)) &&
      startsValue(word(each)) &&
      !followsCondition(each),
  );
  const before = ahead === undefined ? undefined : tokens[at + ahead - 1];
  return (
    before && {
      message: `a comma is missing before ${clipped(word(ahead ?? 0), 40)}`,
      offset: before.offset + before.text.length,
    }
  );
}

function unexpected({ tokens, complaint, word, mark }: Refused): Mistake {
  const found = word(0);
  if (!tokens.some(({ text }) => text === 'module')) return mark(0, 'a spec must stand inside "module name { ... }"');
  if (!found) return mark(0, 'the file ends too soon');
  if (/^[^!-~]/.test(found)) return mark(0, `the character ${codePointOf(found)} cannot stand here`);
  if (complaint.includes("'const'") && /^\w/.test(found) && !KEYWORDS.has(found))
    return mark(
      0,
      `a declaration cannot begin with ${found}${didYouMean(found, DECLARATIONS) || ': it needs val, def, action or the like'}`,
    );
  if (
    /^([-+*/%^<>=]|[=!<>]=|=>|and|or|implies|iff|else)$/.test(word(-1)) &&
    (/^[,)\]}]$/.test(found) || DECLARATIONS.includes(found))
  )
    return mark(-1, `an expression is missing after "${word(-1)}"`);
  // The parser's other messages are sentences already.
  if (!/^(mismatched|extraneous|missing|no viable|token recognition)/.test(complaint))
    return mark(0, complaint.trim().split('\n', 1).join());
  const wanted = /(?:expecting|^missing) (.*?)(?: at '.*)?$/.exec(complaint)?.[1] ?? '';
  const expected = /_ID\b/.test(wanted)
    ? []
    : Array.from(wanted.matchAll(/'(\S+?)'/g), ([, token]) => `"${String(token)}"`);
  const hint = expected.length > 0 && expected.length <= 4 ? `; expected ${inWords(expected, 'or')}` : '';
  return mark(0, `"${clipped(found, 40)}" cannot stand here${hint}`);
}

function endsValue(token: string): boolean {
  return /[\w")\]}]$/.test(token) && !KEYWORDS.has(token);
}

/** The index of the bracket that is open at this token. */
function openerAround(tokens: Piece[], index: number): number {
  let depth = 0;
  for (let before = index - 1; before >= 0; before--) {
    const text = tokens[before]?.text ?? '';
    depth += Number(/^[)\]}]$/.test(text)) - Number(CLOSERS.has(text));
    if (depth < 0) return before;
  }
  return -1;
}
