/** Python's syntax tree, from Lezer's grammar, as plain objects with no comments. Nothing here runs the code. */
import { parser } from '@lezer/python';

export interface PythonNode {
  /** The grammar's name for it, such as `CallExpression`, `for` or `,`. */
  kind: string;
  text: string;
  from: number;
  to: number;
  children: PythonNode[];
}

interface ParseOptions {
  /** Where the code stands in its file. */
  offset?: number;
  /** Throws at a syntax error, where the parser would otherwise recover. */
  strict?: boolean;
}

export function parsePython(code: string, { offset = 0, strict = false }: ParseOptions = {}): PythonNode {
  const script: PythonNode = { kind: 'Script', text: code, from: offset, to: offset + code.length, children: [] };
  // A stack in place of recursion, since a long sum is a deep tree.
  const open = [script];
  (strict ? parser.configure({ strict }) : parser).parse(code).iterate({
    enter({ name, from, to, type }) {
      if (name === 'Comment') return false;
      if (type.isTop) return true;
      const node = { kind: name, text: code.slice(from, to), from: offset + from, to: offset + to, children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
      return true;
    },
    leave: () => open.pop(),
  });
  return script;
}
