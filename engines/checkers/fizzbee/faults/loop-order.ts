/** Tells the loops whose outcome may depend on the order of their collection from those where it cannot. */
import type { PythonNode } from '../../../kit/python-tree.js';
import { assignmentsOf, callOf, changesOf, fieldOf, operandsOf, subscriptOf } from '../../../languages/fizz/python.js';
import type { Program, Routine } from './program.js';

export interface Loop {
  /** A `ForStatement`. */
  header: PythonNode;
  /** Every node of the body. */
  body: PythonNode[];
  /** Other actions can see it half done. */
  canPause: boolean;
}

const LITERAL = /^(Number|String|Boolean|None)$/;

/** Either the order may decide what the loop does, or it only becomes the order of these values, which the loop fills. */
export function effectOfOrder(loop: Loop, routine: Routine, program: Program): 'decisive' | PythonNode[] {
  const { header, body, canPause } = loop;
  const members = assignmentsOf(header).flatMap(({ targets }) => targets.map(({ text }) => text));
  const mentions = (nodes: PythonNode[], name: string): number =>
    nodes.filter(({ text, kind }) => text === name && kind === 'VariableName').length;
  const isTemporary = ({ kind, text }: PythonNode): boolean =>
    kind === 'VariableName' &&
    !program.variables.includes(text) &&
    mentions(routine.nodes, text) === mentions(body, text);
  // As in `status[node]`, which no other turn of the loop touches.
  const isOwnPlace = (node: PythonNode | undefined): boolean =>
    node !== undefined &&
    (node.text === members[0] ||
      (node.kind === 'MemberExpression' &&
        (subscriptOf(node)[1]?.text === members[0] || isOwnPlace(node.children[0]))));

  const changed: PythonNode[] = [];
  for (const node of body) {
    const call = callOf(node);
    if (node.kind === 'BreakStatement' || (call && program.mayChangeState(call))) return 'decisive';
    if (call) changed.push(...changesOf(node).map(({ object }) => object));
    for (const { targets, values, loops } of assignmentsOf(node)) {
      const outer = loops ? [] : targets.filter((target) => !isTemporary(target));
      const lastOneWins = node.kind === 'AssignStatement' && !values.every(({ kind }) => LITERAL.test(kind));
      if (lastOneWins && !outer.every(isOwnPlace)) return 'decisive';
      changed.push(...outer);
    }
  }
  const returned = body.filter(({ kind }) => kind === 'ReturnStatement').map((node) => operandsOf(node)[0]);
  const returnsAlike = returned.every(
    (value) => LITERAL.test(value?.kind ?? 'None') && value?.text === returned[0]?.text,
  );
  if (!returnsAlike || (changed.length > 0 && (canPause || returned.length > 0))) return 'decisive';

  const wholeOf = (node: PythonNode): PythonNode =>
    node.kind === 'MemberExpression' && !fieldOf(node) && node.children[0] ? node.children[0] : node;
  const filled = changed.map(wholeOf).filter((node) => !isOwnPlace(node));
  // A turn that reads what an earlier one changed, such as a budget, depends on which came first.
  const harmless = [...filled, ...body.filter(isOwnPlace).map(wholeOf)];
  const count = (nodes: PythonNode[], { kind, text }: PythonNode): number =>
    new Set(nodes.filter((node) => node.kind === kind && node.text === text)).size;
  const isOverwritten = (node: PythonNode): boolean =>
    body.filter((each) => each.kind === 'AssignStatement' && each.children[0]?.text === node.text).length > 1;
  return filled.some((node) => count(body, node) > count(harmless, node) || isOverwritten(node)) ? 'decisive' : filled;
}
