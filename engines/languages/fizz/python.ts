/** Questions about the Python inside a spec. */
import { parsePython, type PythonNode } from '../../kit/python-tree.js';

export function expressionOf(code: string): PythonNode | undefined {
  return parsePython(code).children[0]?.children[0];
}

export function everyNode(node: PythonNode): PythonNode[] {
  return [node, ...node.children.flatMap(everyNode)];
}

/** The children that are no bracket or other mark. */
export function operandsOf({ children }: PythonNode): PythonNode[] {
  return children.filter(({ kind }) => /^[A-Z]/.test(kind) && !kind.endsWith('Op'));
}

/** `b` of `a.b`. */
export function fieldOf({ kind, children }: PythonNode): string | undefined {
  return kind === 'MemberExpression' ? children.find((child) => child.kind === 'PropertyName')?.text : undefined;
}

/** `[i]` of `a[i]`, node by node. */
export function subscriptOf({ kind, children }: PythonNode): PythonNode[] {
  return (kind === 'MemberExpression' && children.find((child) => child.kind === 'Subscript')?.children) || [];
}

export function isSlice(node: PythonNode): boolean {
  return subscriptOf(node).some(({ kind }) => kind === 'Slice');
}

export interface Call {
  name: string;
  receiver: PythonNode | undefined;
  args: { keyword: string | undefined; value: PythonNode }[];
}

export function callOf({ kind, children: [callee, list] }: PythonNode): Call | undefined {
  if (kind !== 'CallExpression' || !callee || !list) return undefined;
  const items = list.children;
  const args = operandsOf(list).flatMap((value) => {
    const at = items.indexOf(value);
    if (items[at + 1]?.kind === 'AssignOp') return [];
    return { keyword: items[at - 1]?.kind === 'AssignOp' ? items[at - 2]?.text : undefined, value };
  });
  const method = fieldOf(callee);
  return { name: method ?? callee.text, receiver: method ? callee.children[0] : undefined, args };
}

export interface Assignment {
  targets: PythonNode[];
  values: PythonNode[];
  /** The targets take the elements of the values. */
  loops: boolean;
}

/** Those of an assignment, a `for` or a comprehension. */
export function assignmentsOf({ kind, children }: PythonNode): Assignment[] {
  const split = (nodes: PythonNode[], at: number, end: number, loops: boolean): Assignment => {
    const parts = (from: number, to: number): PythonNode[] =>
      operandsOf({ children: nodes.slice(from, to) } as PythonNode);
    const unpacked = (node: PythonNode): PythonNode[] =>
      /^(Tuple|Array|Parenthesized)Expression$/.test(node.kind) ? operandsOf(node).flatMap(unpacked) : [node];
    return { targets: parts(0, at).flatMap(unpacked), values: parts(at + 1, end), loops };
  };
  if (kind === 'AssignStatement' || kind === 'UpdateStatement') {
    const operator = children.findLastIndex((child) => child.kind === 'AssignOp' || child.kind === 'UpdateOp');
    return [split(children, operator, Infinity, false)];
  }
  return children.flatMap((child, index) => {
    if (child.kind !== 'for') return [];
    const rest = children.slice(index + 1);
    const end = rest.findIndex((each) => /^(for|if|Body)$/.test(each.kind));
    const keyword = rest.findIndex((each) => each.kind === 'in');
    return split(rest, keyword, end < 0 ? Infinity : end, true);
  });
}

const MUTATORS =
  /^(add|add_all|append|clear|discard|extend|insert|pop|popitem|remove|setdefault|update|\w+_update|put)$/;

/** The objects that a node changes in place, with the field where it sets one. */
export function changesOf(node: PythonNode): { object: PythonNode; field?: string }[] {
  const call = callOf(node);
  if (call) return call.receiver && MUTATORS.test(call.name) ? [{ object: call.receiver }] : [];
  return assignmentsOf(node)
    .flatMap(({ targets }) => targets)
    .flatMap((target) =>
      target.kind === 'MemberExpression' && target.children[0]
        ? { object: target.children[0], field: fieldOf(target) }
        : [],
    );
}
