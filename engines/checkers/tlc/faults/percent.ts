/** Newer TLC takes a syntax error's text for a format string, and so loses any that quotes a `%`. */
import type { Problem, SourceLocation } from '../../../evidence.js';
import { locationOf } from '../../../kit/source.js';
import { tokenise } from '../../../languages/tla/lexer.js';
import type { TlaModel, Module } from '../../../languages/tla/model.js';
import { operatorOf } from '../../../languages/tla/shapes.js';
import { fieldOf, nodesIn, type Node } from '../../../languages/tla/syntax.js';

const FORMAT_CRASH = /^java\.util\.\w*Format\w*Exception/m;
/** The operators whose range of precedence overlaps that of `%`. */
const RIVALS = ['mod', 'modmod', 'plus', 'plusplus', 'minus', 'minusminus', 'oplus', 'ominus', 'vert', 'vertvert'];

export function errorAtPercent(diagnostics: string, { modules }: TlaModel): Problem | undefined {
  if (!FORMAT_CRASH.test(diagnostics)) return undefined;
  const clash = modules.map(clashIn).find(Boolean);
  if (clash) {
    const message = 'a precedence conflict: % needs parentheses beside +, - or another %';
    return { reason: 'parse-error', message, advice: 'Write (a + b) % c, or a + (b % c).', location: clash };
  }
  const [only, another] = modules.filter(({ tree }) => !tree).flatMap(percentsIn);
  const message = 'a syntax error at a %, of which TLC loses the details';
  return { reason: 'parse-error', message, location: another ? undefined : only };
}

function clashIn({ tree, file }: Module): SourceLocation | undefined {
  const isRival = (node: Node): boolean => node.type === 'bound_infix_op' && RIVALS.includes(operatorOf(node));
  const percent = (tree ? nodesIn(tree) : [])
    .filter(isRival)
    .flatMap((node) => node.children.filter(isRival).flatMap((operand) => [node, operand]))
    .find((node) => operatorOf(node) === 'mod');
  const symbol = percent && fieldOf(percent, 'symbol');
  return symbol && locationOf(file, symbol.start);
}

function percentsIn({ file }: Module): SourceLocation[] {
  return [...tokenise(file.text)].filter(({ text }) => text === '%').map(({ offset }) => locationOf(file, offset));
}
