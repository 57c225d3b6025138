/** Finds a part of a definition by its position or its label, as in `Inv!2` and `Next!send`. */
import { fieldOf, nodesIn, type Node } from '../syntax.js';

/** Their operands see the names that they see themselves. */
const BINDS_NOTHING =
  /^(conj_list|disj_list|bound_\w+|if_then_else|finite_set_literal|tuple_literal|step_expr_\w+|fairness|parentheses|label|(conj|disj)_item)$/;

/** Undefined for a part that lies under a bound name, or that does not exist. */
export function subexpression(definition: Node, selectors: Node[]): Node | undefined {
  const body = fieldOf(definition, 'definition') ?? fieldOf(definition, 'statement') ?? definition.children.at(-1);
  return selectors.reduce<Node | undefined>((node, selector) => node && selected(node, selector), body);
}

function selected(node: Node, selector: Node): Node | undefined {
  if (selector.type === 'identifier_ref') return labelled(node, selector.text);
  const { type, text } = selector.children[0] ?? selector;
  if (type === 'colon') return node;
  if (node.type === 'parentheses' || node.type === 'label')
    return node.children.slice(-1).map((inner) => selected(inner, selector))[0];
  if (!BINDS_NOTHING.test(node.type)) return undefined;
  const operands = node.children
    .flatMap((child) => (child.type.endsWith('_item') ? child.children.slice(-1) : child))
    .filter(({ field, type: kind }) => field !== 'symbol' && field !== 'name' && !kind.includes('angle_bracket'));
  return operands[type === 'child_id' ? Number(text) - 1 : ['langle_bracket', 'rangle_bracket'].indexOf(type)];
}

function labelled(root: Node, name: string): Node | undefined {
  const label = nodesIn(root).find((node) => node.type === 'label' && fieldOf(node, 'name')?.text === name);
  const isFree =
    label &&
    nodesIn(root).every((node) => BINDS_NOTHING.test(node.type) || node.start > label.start || node.end < label.end);
  return isFree ? fieldOf(label, 'expression') : undefined;
}
