/** The statements of a `.fizz` or `.star` file as a tree, read without FizzBee. The Python in them is still tokens. */
import { withoutFrontMatter } from './source.js';

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  text: string;
  /** How many brackets are open around it. */
  depth: number;
}

/** Its span takes in its body, but not its label. */
export interface SourceStatement extends Span {
  /** Of a compound statement, those before the colon. */
  tokens: Token[];
  /** Such as `action`, `role`, `assertion`, `if` or `atomic`. Undefined for a simple statement. */
  keyword: string | undefined;
  /** That of an action, a role, a function or an assertion. */
  name: string | undefined;
  body: SourceStatement[];
}

const TOKEN =
  /#.*|\\\n|[^\S\n]+|`[^`\n]*`|(("""|''')(?:\\[^]|[^\\])*?\2|(["'])(?:\\[^]|[^\\\n])*?\3|[\p{L}\w]+|[=!<>]=|[^])/gu;
const MODIFIERS =
  /^((atomic|serial|parallel|oneof|symmetric|exists|always|eventually|transition|fair( < \w+ >)?) )*(?=(\w+) )/;
const NAMED = /^(action|role|func|def|assertion)$/;
const UNNAMED = /^(if|elif|else|for|while|init|invariants|compose|refine|atomic|serial|parallel|oneof|any)$/;

export function statementsIn(source: string): SourceStatement[] {
  const top: SourceStatement[] = [];
  const open: { indent: number; statement: SourceStatement }[] = [];
  const code = withoutFrontMatter(source);
  for (const line of linesIn(code)) {
    const start = line[0]?.start ?? 0;
    const indent = code.slice(code.lastIndexOf('\n', start) + 1, start).search(/\S|$/);
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    const statements = statementsOn(line);
    (open.at(-1)?.statement.body ?? top).push(...statements);
    for (const { statement } of open) statement.end = line.at(-1)?.end ?? statement.end;
    if (statements[0]?.keyword) open.push({ indent, statement: statements[0] });
  }
  return top;
}

export function everyStatement(statements: SourceStatement[]): SourceStatement[] {
  return statements.flatMap((statement) => [statement, ...everyStatement(statement.body)]);
}

export function isInit({ keyword, name }: SourceStatement): boolean {
  return keyword === 'init' || (keyword === 'action' && name === 'Init');
}

/** The state variables: the names that `Init` assigns outside any block. */
export function variablesOf(source: string): string[] {
  const assigned = ({ keyword, tokens }: SourceStatement): string[] => {
    const targets = tokens.slice(0, indexOf(tokens, '=')).map(({ text }) => text);
    const isPlain = !keyword && targets.length < tokens.length && /^[\p{L}\w,]+$/u.test(targets.join(''));
    return isPlain ? targets.filter((text) => text !== ',') : [];
  };
  return [
    ...new Set(
      statementsIn(source)
        .filter(isInit)
        .flatMap(({ body }) => body.flatMap(assigned)),
    ),
  ];
}

export function spanOf(tokens: Span[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}

/** The index of the first token outside brackets that is one of `texts`, or else the number of tokens. */
export function indexOf(tokens: Token[], ...texts: string[]): number {
  const index = tokens.findIndex(({ text, depth }) => depth === 0 && texts.includes(text));
  return index < 0 ? tokens.length : index;
}

/** A line goes on while a bracket is open. */
function linesIn(code: string): Token[][] {
  const lines: Token[][] = [[]];
  let depth = 0;
  for (const { 1: text, index: start } of code.matchAll(TOKEN)) {
    if (!text) continue;
    if (/^[)\]}]$/.test(text)) depth = Math.max(0, depth - 1);
    if (text !== '\n') lines.at(-1)?.push({ text, start, end: start + text.length, depth });
    else if (depth === 0) lines.push([]);
    if (/^[([{]$/.test(text)) depth++;
  }
  return lines.filter(({ length }) => length > 0);
}

function statementsOn(line: Token[]): SourceStatement[] {
  const colon = indexOf(line, ':');
  const head = line.slice(0, colon);
  const words = head.map(({ text }) => `${text} `).join('');
  const modifiers = MODIFIERS.exec(words);
  const keyword = modifiers?.[4] ?? '';
  const isNamed = NAMED.test(keyword);
  // In `oneof x in xs:`, the keyword has passed for a modifier.
  const unnamed = [keyword, ...(modifiers?.[0].split(' ') ?? [])].find((word) => UNNAMED.test(word));
  if (colon < line.length && (isNamed || unnamed)) {
    const name = isNamed ? head[indexOf(head, keyword) + 1]?.text : undefined;
    const body = simpleStatementsOn(line.slice(colon + 1));
    return [{ ...spanOf(line), tokens: head, keyword: isNamed ? keyword : unnamed, name, body }];
  }
  return simpleStatementsOn(line);
}

function simpleStatementsOn(line: Token[]): SourceStatement[] {
  if (line.length === 0) return [];
  const tokens = line.slice(0, indexOf(line, ';'));
  const first = { ...spanOf(tokens), tokens, keyword: undefined, name: undefined, body: [] };
  return [...(tokens.length > 0 ? [first] : []), ...simpleStatementsOn(line.slice(tokens.length + 1))];
}
