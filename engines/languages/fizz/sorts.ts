/** Guesses what an expression holds, since `+` and `-` mean something else for each sort of value. */
import type { ModelStatement } from './model.js';
import type { PythonNode } from '../../kit/python-tree.js';
import { assignmentsOf, callOf, fieldOf, isSlice, operandsOf } from './python.js';

/** A sequence is a string, a list or a tuple. */
export type Sort = 'set' | 'sequence';

export type Sorter = (node: PythonNode | undefined) => Sort | undefined;

const SEQUENCE = /^(String|ContinuedString|(Array|ArrayComprehension|Tuple)Expression)$/;

/** It goes by the names of variables and fields, whatever their scope. */
export function sorterOf(sites: ModelStatement[]): Sorter {
  const known = new Map<string, Sort>();
  const sortOf: Sorter = (node) => {
    if (!node) return undefined;
    if (SEQUENCE.test(node.kind) || isSlice(node)) return 'sequence';
    const call = callOf(node)?.name ?? '';
    if (/^(set|genericset|union|difference|intersection)$/.test(call)) return 'set';
    if (/^(str|repr|list|tuple|sorted|join|format)$/.test(call)) return 'sequence';
    if (/^(Binary|Parenthesized)Expression$/.test(node.kind)) return operandsOf(node).map(sortOf).find(Boolean);
    return known.get(keyOf(node));
  };
  const note = (key: string, value: PythonNode | undefined): void => {
    const sort = sortOf(value);
    if (sort) known.set(key, sort);
    // The value in `{k: v for ...}`, and the first one in `{k: v}`.
    if (value?.kind.startsWith('Dictionary')) note(`${key}[]`, operandsOf(value)[1]);
    if (value?.kind.startsWith('Array')) note(`${key}[]`, operandsOf(value)[0]);
  };
  for (const { targets, values, loops } of sites.flatMap(({ nodes }) => nodes).flatMap(assignmentsOf)) {
    if (!loops) targets.forEach((target, index) => note(keyOf(target), values[index]));
  }
  return sortOf;
}

/** `x` for `x` and `self.x`, and `x[]` for any element of those. */
function keyOf(node: PythonNode): string {
  const [object] = node.children;
  return fieldOf(node) ?? (node.kind === 'MemberExpression' && object ? `${keyOf(object)}[]` : node.text);
}
