/** A module's syntax tree, as plain data. Types and fields are named as in tree-sitter-tlaplus. */
import type { TreeCursor } from 'web-tree-sitter';
import { blank } from '../../kit/source.js';
import { loadedParser } from './grammar.js';
import { tokenise } from './lexer.js';
import { withoutTabs } from './tabs.js';

export interface Span {
  /** Offsets in the file's text. */
  start: number;
  end: number;
  text: string;
}

export interface Node extends Span {
  type: string;
  /** What it is to its parent. */
  field: string | undefined;
  /** Without keywords, punctuation and comments. */
  children: Node[];
}

export interface Syntax {
  module: Node;
  /** With the text before and after the module. A PlusCal algorithm is the child of its comment. */
  comments: Node[];
}

export const ALGORITHM = /--(fair\s+)?algorithm\b/g;
const COMMENTS = ['comment', 'block_comment', 'extramodular_text'];
/** The grammar's time grows with the square of a line's length. This much takes about a second. */
const MAX_SQUARED_LENGTHS = 15_000 ** 2;
/** The parser copies all that it is given each time that it goes back, which it does at most words. */
const CHUNK = 100;

/** Undefined if the grammar refuses the module, which TLC may still accept. */
export function parse(text: string): Syntax | undefined {
  if (isTooWide(text)) return undefined;
  // To TLC an algorithm is a comment, so a fault in one does not spoil the module.
  return (
    parseAs(text, text) ?? (text.search(ALGORITHM) < 0 ? undefined : parseAs(text.replace(ALGORITHM, blank), text))
  );
}

export function isTooWide(text: string): boolean {
  return text.split('\n').reduce((sum, { length }) => sum + length ** 2, 0) > MAX_SQUARED_LENGTHS;
}

function parseAs(parsed: string, text: string): Syntax | undefined {
  const parser = loadedParser();
  parser.reset();
  // Recovery from an error is slow, and what it yields is a guess.
  const { spaced, originOf } = withoutTabs(parsed);
  const tree = parser.parse((at) => spaced.slice(at, at + CHUNK), null, {
    progressCallback: ({ hasError }) => hasError,
  });
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? undefined : copy(cursor, text, originOf);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** A loop, since a long chain of operators makes a tree deeper than the call stack. */
function copy(cursor: TreeCursor, text: string, originOf: (offset: number) => number): Syntax | undefined {
  const comments: Node[] = [];
  const top: Node[] = [];
  const open: Node[][] = [];
  for (let siblings: Node[] | undefined = top; siblings;) {
    if (cursor.nodeIsNamed) {
      const { nodeType: type, startIndex, endIndex, currentFieldName: field } = cursor;
      const [start, end] = [originOf(startIndex), originOf(endIndex)];
      const node: Node = { type, field: field ?? undefined, start, end, text: text.slice(start, end), children: [] };
      (COMMENTS.includes(type) ? comments : siblings).push(node);
      if (cursor.gotoFirstChild()) {
        open.push(siblings);
        siblings = node.children;
        continue;
      }
    }
    while (siblings && !cursor.gotoNextSibling()) siblings = cursor.gotoParent() ? open.pop() : undefined;
  }
  const module = top[0]?.children.find(({ type }) => type === 'module');
  return module && { module, comments };
}

/** The grammar lets a bulleted list run on over the space and the comments after it. */
export function endOfCode({ start, text }: Span): number {
  const last = [...tokenise(text)].at(-1);
  return start + (last ? last.offset + last.text.length : text.length);
}

export function fieldOf(node: Node, name: string): Node | undefined {
  return node.children.find(({ field }) => field === name);
}

/** The node and all below it, in the order of the text. */
export function nodesIn(root: Node): Node[] {
  const nodes: Node[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (const child of node.children.toReversed()) waiting.push(child);
  }
  return nodes;
}

/** A name is its text. A symbol is its type in brackets, the same in every spelling: `[]` and `□` are `(always)`. */
export function nameOf(node: Node): string {
  if (/^identifier|_number_set$/.test(node.type)) return node.text;
  return `(${(node.type.endsWith('_op_symbol') ? (node.children[0] ?? node) : node).type})`;
}

/** The names and symbols that are used in a node. */
export function usedIn(node: Node): string[] {
  return nodesIn(node)
    .filter(
      ({ type, field }) => field === 'symbol' || /^(identifier_ref|fairness)$|_(op_symbol|number_set)$/.test(type),
    )
    .map(nameOf);
}
