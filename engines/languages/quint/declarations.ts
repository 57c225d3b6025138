/** Finds modules and their declarations without Quint's parser, which is too slow to load for planning a check. */
import type { SourceFile } from '../../kit/source.js';

/** A word, a symbol, or a pair of brackets with all that is between them. */
export interface TokenTree {
  /** For brackets, the opening one. */
  text: string;
  start: number;
  end: number;
  inside: TokenTree[];
}

export interface Module {
  name: string;
  file: SourceFile;
  body: TokenTree;
  declarations: TokenTree[][];
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|^#!.*|("[^"]*"|\w+(?:::\w+)*|[=!<>]=|[=-]>|\S)/g;
const DEFINES = /^(pure|val|def|action|run|temporal|nondet|invariant|observation|assume)$/;
const DECLARES = /^(const|var|type|import|export)$/;
const INFIX = /^([-+*/%^<>.'=]|[=!<>]=|[=-]>|and|or|iff|implies|leadsTo|else)$/;
const PREFIX = /^(if|match|all|any)$/;

export function modulesIn(file: SourceFile): Module[] {
  return termsOf(file.text).flatMap(({ text }, index, terms) => {
    const [name, body] = terms.slice(index + 1, index + 3);
    if (text !== 'module' || !name || body?.text !== '{') return [];
    return { name: name.text, file, body, declarations: declarationsIn(body.inside) };
  });
}

/** On one line, and without comments. */
export function codeOf({ text }: SourceFile, start: number, end: number): string {
  return text
    .slice(start, end)
    .replace(TOKEN, (_, code?: string) => code ?? ' ')
    .replace(/("[^"]*")|\s+/g, (_, string?: string) => string ?? ' ');
}

function termsOf(source: string): TokenTree[] {
  const [top, open]: [TokenTree[], TokenTree[]] = [[], []];
  for (const { 1: text, index: start } of source.matchAll(TOKEN)) {
    if (!text) continue;
    const term = { text, start, end: start + text.length, inside: [] };
    const closed = /^[)\]}]$/.test(text) && open.pop();
    if (closed) closed.end = term.end;
    else (open.at(-1)?.inside ?? top).push(term);
    if (/^[([{]$/.test(text)) open.push(term);
  }
  return top;
}

function declarationsIn(terms: TokenTree[]): TokenTree[][] {
  const declarations: TokenTree[][] = [];
  for (let start = 0, end; start < terms.length; start = end) {
    end = DEFINES.test(terms[start]?.text ?? '')
      ? endOfDefinition(terms, start)
      : indexAfter(terms, start, (text) => DEFINES.test(text) || DECLARES.test(text));
    declarations.push(terms.slice(start, end));
  }
  return declarations;
}

function indexAfter(terms: TokenTree[], start: number, wanted: (text: string) => boolean): number {
  let index = start + 1;
  while (index < terms.length && !wanted(terms[index]?.text ?? '')) index++;
  return index;
}

/** Nothing marks the end: the value goes on while its terms join, and it may open with definitions of its own. */
function endOfDefinition(terms: TokenTree[], start: number): number {
  let index = indexAfter(terms, start, (text) => text === '=') + 1;
  for (let wantsOperand = true, matches = 0; index < terms.length;) {
    const text = terms[index]?.text ?? '';
    if (wantsOperand && DEFINES.test(text)) {
      index = endOfDefinition(terms, index);
      if (terms[index]?.text === ';') index++;
      continue;
    }
    const opensCases = !wantsOperand && text === '{' && matches-- > 0;
    if (!wantsOperand && !opensCases && !INFIX.test(text) && text !== '(' && text !== '[') break;
    if (text === 'match') matches++;
    wantsOperand = INFIX.test(text) || PREFIX.test(text) || terms[index - 1]?.text === 'if';
    index++;
  }
  return index;
}
