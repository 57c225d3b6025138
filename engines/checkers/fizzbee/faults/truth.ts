/** FizzBee takes whatever an assertion returns for its truth, so a message, a tuple or a list of conditions always passes. */
import type { Edit } from '../../../kit/edits.js';
import type { PythonNode } from '../../../kit/python-tree.js';
import { callOf, expressionOf, operandsOf } from '../../../languages/fizz/python.js';
import { claimsOf, returnedBy } from '../ast.js';
import { NO_TRUTH_VALUE } from '../diagnosis.js';
import type { Code } from '../statements.js';
import type { ParsedText } from './parsed-text.js';
import type { Rule } from './rule.js';
import type { ValueClass } from './value-class.js';

/** Stops the search where such a value is really returned. Tests of presence, as in `return owner`, keep their meaning. */
export const truthValue: Rule = (program, text, flow) => {
  const claims = claimsOf(program.ast);
  const edits = (program.ast.invariants ?? []).flatMap((assertion, index) => {
    const routine = program.routines.find(({ definition }) => definition === assertion);
    return returnedBy(assertion).flatMap((code) =>
      resultsOf(expressionOf(`(${code.pyExpr ?? ''})`))
        .filter((result) => routine && mayMislead(result, flow.classOf(result, routine)))
        .flatMap((result) => checked(result, code, claims[index]?.name ?? '', text)),
    );
  });
  return edits.length > 0 ? [{ edits }] : [];
};

/** The parts of an expression that can be its value and count as true. */
function resultsOf(node: PythonNode | undefined): PythonNode[] {
  if (!node) return [];
  const [first, , third] = operandsOf(node);
  if (node.kind === 'ParenthesizedExpression') return resultsOf(first);
  if (node.kind === 'ConditionalExpression') return [...resultsOf(first), ...resultsOf(third)];
  const words = logicIn(node);
  if (words.length === 1) return [node];
  return words.flatMap((word, index) =>
    isConnective(word) || words[index - 1]?.kind === 'not' || words[index + 1]?.kind === 'and' ? [] : resultsOf(word),
  );
}

/** The operands and connectives in a row, since the grammar binds `not` too loosely. */
function logicIn(node: PythonNode): PythonNode[] {
  const { kind, children } = node;
  const isLogic = kind === 'UnaryExpression' ? children[0]?.kind === 'not' : /^(and|or)$/.test(children[1]?.kind ?? '');
  return isLogic ? children.flatMap(logicIn) : [node];
}

function isConnective({ kind }: PythonNode): boolean {
  return /^(and|or|not)$/.test(kind);
}

function mayMislead(node: PythonNode, value: ValueClass): boolean {
  const testsPresence = value.mayBe('blank') && !value.mayBe('boolean');
  if (value.mayBe('string', 'tuple', 'function')) return !testsPresence;
  if (value.mayBe('number')) return !/^(len|count)$/.test(callOf(node)?.name ?? '');
  const isDisplay = /^(Array|Dictionary)Expression$/.test(node.kind);
  return (
    isDisplay ||
    (value.mayBe('list') && value.members.mayBe('boolean')) ||
    (value.mayBe('boolean') && value.mayBe('list', 'dict', 'set', 'record'))
  );
}

/** An entry of an `invariants:` block can call no function, so the check is a lambda. */
function checked({ from, to }: PythonNode, code: Code, name: string, text: ParsedText): Edit[] {
  const { pyExpr = '' } = code;
  const keywords = /^((always|eventually)\b\s*)*/.exec(text.whole.slice(text.startOf(code)))?.[0] ?? '';
  const placed = { ...code, pyExpr: keywords + pyExpr };
  // The offsets count the brackets that the expression was parsed in, which a bare tuple takes for its own.
  const start = text.after(placed, keywords.length + Math.max(from, 1)) - 1;
  const end = text.after(placed, keywords.length + to - 1);
  const failure = `fail(${JSON.stringify(`${name} returns`)}, repr(v) + ${JSON.stringify(`, ${NO_TRUTH_VALUE}`)})`;
  const check = `lambda v: v if not v or type(v) == "bool" or (type(v) == "int" and v > 0) else ${failure}`;
  return [
    { start, end: start, text: ` (${check})((` },
    { start: end, end, text: '))' },
  ];
}
