/** Faults in how FizzBee reads a choice. */
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import { callOf, everyNode, expressionOf, operandsOf } from '../../../languages/fizz/python.js';
import { localForField } from '../picks.js';
import { lineOf, sitesIn, type Binding } from '../statements.js';
import type { Program } from './program.js';
import type { Finding, Rule } from './rule.js';
import { atomically } from './parallel.js';
import type { ParsedText } from './parsed-text.js';

const LITERAL = /^(Number|String|Boolean|None)$/;

function assignedChoices({ routines }: Program): { choice: Binding; flow: string | undefined }[] {
  const sites = routines.flatMap(({ definition = {} }) => sitesIn(definition));
  return sites.flatMap(({ statement: { anyStmt }, flow }) =>
    anyStmt && !anyStmt.block ? { choice: anyStmt, flow } : [],
  );
}

/** What stands between the target and the collection, such as `= fair oneof `. */
function keywordsOf(choice: Binding, text: ParsedText): string {
  const target = { ...choice, pyExpr: choice.loopVars?.join() };
  return text.whole.slice(text.after(target), text.startOf(choice.iterExpr ?? {}));
}

/** How `x = any(...)` was meant, where its argument tells. Undefined for any other choice. */
export function meaningOfAnyCall(choice: Binding, text: ParsedText): 'call' | 'unclear' | undefined {
  const source = choice.iterExpr?.pyExpr ?? '';
  if (!/^\s*=\s*any$/.test(keywordsOf(choice, text)) || choice.conditionExpr) return undefined;
  const whole = expressionOf(source);
  if (whole?.kind === 'TupleExpression' || !source.startsWith('(')) return undefined;
  const [argument] = whole?.kind === 'ParenthesizedExpression' ? operandsOf(whole) : [];
  if (!argument) return whole && isCondition(whole) ? 'call' : 'unclear';
  const elements = operandsOf(argument);
  if (argument.kind === 'ArrayComprehensionExpression' && elements.slice(0, 1).every(isCondition)) return 'call';
  if (argument.kind === 'ArrayExpression' && elements.some(isCondition)) return 'call';
  const listed = argument.kind === 'ArrayExpression' && elements.every(({ kind }) => LITERAL.test(kind));
  return listed || callOf(argument)?.name === 'range' ? undefined : 'unclear';
}

function isCondition({ kind, children }: PythonNode): boolean {
  if (kind === 'ParenthesizedExpression') return children.some(isCondition);
  return (
    /^(Binary|Unary)Expression$/.test(kind) && children.some((each) => /^(CompareOp|in|not|and|or)$/.test(each.kind))
  );
}

/** `x = any(xs)` is parsed as a choice from `xs`. In brackets it is Python's function. */
export const anyCall: Rule = (program, text) =>
  assignedChoices(program).flatMap(({ choice }): Finding[] => {
    const meaning = meaningOfAnyCall(choice, text);
    if (!meaning) return [];
    const { iterExpr = {}, loopVars: [target = ''] = [] } = choice;
    const source = iterExpr.pyExpr ?? '';
    const call = { start: text.startOf(iterExpr) - 'any'.length, end: text.after(iterExpr), text: `(any${source})` };
    const refusal = {
      line: lineOf(choice),
      message: `FizzBee reads "${target} = any(...)" as a choice of one element, not as Python's any()`,
      advice: `For the function, write "${target} = (any(...))". For a choice, write "${target} = oneof ...".`,
    };
    return [meaning === 'call' ? { edits: [call] } : { refusal }];
  });

/** `self.x = oneof xs` sets a local that is named "self.x". So choose into a local, and copy it in the same step. */
export const choiceIntoField: Rule = (program, text) =>
  assignedChoices(program).flatMap(({ choice, flow }): Finding[] => {
    const { loopVars: [target = '', ...others] = [], iterExpr = {}, conditionExpr } = choice;
    if (others.length > 0 || expressionOf(target)?.kind === 'VariableName' || meaningOfAnyCall(choice, text)) return [];
    const local = localForField(target);
    const condition = conditionExpr ? ` : ${renamed(conditionExpr.pyExpr ?? '', target)}` : '';
    const lines = [
      `${local}${keywordsOf(choice, text)}${iterExpr.pyExpr ?? ''}${condition}`,
      `${target} = ${local}`,
      `${local} = None`,
    ];
    return [
      { edits: [text.replacing(text.startOf(choice), text.after(conditionExpr ?? iterExpr), atomically(lines, flow))] },
    ];
  });

/** A choice's condition speaks of the candidate by the target's name. */
function renamed(condition: string, target: string): string {
  const spelling = (code: string): string => code.replace(/\s/g, '').replaceAll("'", '"');
  return everyNode(parsePython(condition))
    .filter(({ kind, text }) => kind === 'MemberExpression' && spelling(text) === spelling(target))
    .reduceRight((code, { from, to }) => code.slice(0, from) + localForField(target) + code.slice(to), condition);
}
