/** What an expression is at its top, however it is written. */
import { fieldOf, nodesIn, type Node } from './syntax.js';

export const LISTS: Record<string, string> = { conj_list: 'land', disj_list: 'lor' };

/** The grammar's name for its operator or quantifier, or else its type. A bulleted list is `land` or `lor`. */
export function operatorOf(node: Node): string {
  return LISTS[node.type] ?? (fieldOf(node, 'symbol') ?? fieldOf(node, 'quantifier'))?.type ?? node.type;
}

/** The operands and the symbols of a bulleted list, or of a chain of one infix operator. */
export function junctionOf(node: Node): { operands: Node[]; symbols: Node[] } {
  if (LISTS[node.type]) {
    return {
      operands: node.children.flatMap(({ children }) => children.slice(-1)),
      symbols: node.children.flatMap(({ children }) => children.slice(0, 1)),
    };
  }
  const [operands, symbols]: [Node[], Node[]] = [[], []];
  let left: Node | undefined = node;
  for (; left?.type === 'bound_infix_op' && operatorOf(left) === operatorOf(node); left = left.children[0]) {
    symbols.unshift(...left.children.slice(1, 2));
    operands.unshift(...left.children.slice(2));
  }
  return { operands: left ? [left, ...operands] : operands, symbols };
}

/** The parts of an IF, a CASE or a quantifier that give it its value, as opposed to those that choose among them. */
export function branchesOf(node: Node): Node[] {
  if (node.type === 'if_then_else') return node.children.slice(1);
  if (node.type === 'bounded_quantification') return node.children.slice(-1);
  return node.type === 'case' ? node.children.flatMap(({ children }) => children.slice(-1)) : [];
}

export function conjunctsIn(node: Node): Node[] {
  if (node.type === 'parentheses') return node.children.flatMap(conjunctsIn);
  return operatorOf(node) === 'land' ? junctionOf(node).operands.flatMap(conjunctsIn) : [node];
}

/**
 * Whether it is `\A x : Op(x) \in BOOLEAN` over infinitely many values, which is how a module says that a constant is
 * a predicate. No checker can evaluate it, but each stops with an error where it needs a Boolean and gets something else.
 */
export function declaresPredicate(claim: Node): boolean {
  const saysIsBoolean = (node: Node): boolean =>
    operatorOf(node) === 'forall'
      ? node.children.slice(-1).flatMap(conjunctsIn).every(saysIsBoolean)
      : operatorOf(node) === 'in' && node.children[0]?.type === 'bound_op' && node.children.at(-1)?.text === 'BOOLEAN';
  const isInfinite = ({ type, text }: Node): boolean =>
    type === 'unbounded_quantification' || /^(Nat|Int|STRING|Seq)$/.test(text);
  return saysIsBoolean(claim) && nodesIn(claim).some(isInfinite);
}
