/** Parses one Python expression with Lezer's grammar. Nothing here, or anywhere, runs the text as code. */
import { parsePython, type PythonNode } from '../../engines/kit/python-tree.js';
import { numberLiteral, stringLiteral } from './literals.js';
import { Rejection, type Container, type Expression, type Loop } from './syntax.js';

const LONGEST_SOURCE = 20_000;
const DEEPEST_NESTING = 250;

const CONTAINERS: Record<string, Container | 'generator'> = {
  Array: 'list',
  Tuple: 'tuple',
  Set: 'set',
  Dictionary: 'dict',
  '': 'generator',
};
const REFUSED: Record<string, string> = {
  FormatString: 'an f-string',
  NamedExpression: 'the operator :=',
  AssignStatement: 'an assignment (equality is ==)',
  ImportStatement: 'import',
};
const TEST_OPERATORS = new Set(['or', 'and', 'not', 'in', 'is', 'CompareOp']);

export function parseExpression(source: string): Expression {
  if (source.length > LONGEST_SOURCE) throw new Rejection(`it is longer than ${LONGEST_SOURCE} characters`);
  const text = source.replace(/\r\n?/g, '\n').trim();
  let statements: PythonNode[];
  try {
    statements = parsePython(text, { strict: true }).children;
  } catch (error) {
    const offset = /\d+$/.exec((error as Error).message)?.[0];
    throw new Rejection(`invalid syntax${offset ? ` at column ${Number(offset) + 1}` : ''}`);
  }
  const [statement, second] = statements;
  if (!statement || second) throw new Rejection('it must be exactly one expression');
  if (statement.kind !== 'ExpressionStatement') throw unsupported(statement);
  return new Builder().itemOrTuple(statement.children);
}

function splitAt(nodes: PythonNode[], ...separators: string[]): PythonNode[][] {
  const groups: PythonNode[][] = [[]];
  for (const node of nodes) {
    if (separators.includes(node.kind)) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}

function commaSeparated(nodes: PythonNode[]): PythonNode[][] {
  return splitAt(nodes, ',').filter((group) => group.length > 0);
}

function unsupported(node: PythonNode | undefined): Rejection {
  const name = node?.kind ?? 'this syntax';
  return new Rejection(`${REFUSED[name] ?? name.replace(/\B[A-Z]/g, ' $&').toLowerCase()} is not supported`);
}

class Builder {
  private depth = 0;

  itemOrTuple(nodes: PythonNode[]): Expression {
    if (!nodes.some(({ kind }) => kind === ',')) return this.item(nodes);
    return { kind: 'display', type: 'tuple', items: commaSeparated(nodes).map((group) => this.item(group)) };
  }

  /** One element of a list: `a`, `*a`, or a dict's `a: b`. */
  private item(nodes: PythonNode[]): Expression {
    const [first, second, third] = nodes;
    if (!second) return this.build(first);
    if (first?.text === '*' && !third) return { kind: 'starred', operand: this.build(second) };
    if (second.kind !== ':') throw new Rejection(`${nodes.map((node) => node.text).join('')} is not supported`);
    return { kind: 'display', type: 'tuple', items: [this.build(first), this.build(third)] };
  }

  private build(node: PythonNode | undefined): Expression {
    if (!node) throw unsupported(node);
    if (++this.depth > DEEPEST_NESTING) throw new Rejection(`it is nested more than ${DEEPEST_NESTING} deep`);
    const expression = this.isTest(node) ? logicOf(this.flatten(node), 'or') : this.convert(node, node.children);
    this.depth--;
    return expression;
  }

  private convert(node: PythonNode, parts: PythonNode[]): Expression {
    const [first, second, third] = parts;
    const inner = parts.slice(1, -1);
    switch (node.kind) {
      case 'Number':
        return { kind: 'constant', value: numberLiteral(node.text) };
      case 'String':
        return { kind: 'constant', value: this.string(node) };
      case 'ContinuedString':
        return { kind: 'constant', value: parts.map((part) => this.string(part)).join('') };
      case 'Boolean':
      case 'None':
        return { kind: 'constant', value: node.kind === 'None' ? null : node.text === 'True' };
      case 'VariableName':
        return { kind: 'name', name: node.text };
      case 'ParenthesizedExpression':
        return this.item(inner);
      case 'UnaryExpression':
        return { kind: 'unary', operator: first?.text ?? '', operand: this.build(second) };
      case 'BinaryExpression':
        return { kind: 'binary', operator: second?.text ?? '', left: this.build(first), right: this.build(third) };
      case 'ConditionalExpression':
        return {
          kind: 'conditional',
          then: this.build(first),
          condition: this.build(third),
          otherwise: this.build(parts[4]),
        };
      case 'CallExpression':
        return this.call(this.build(first), second ? second.children.slice(1, -1) : []);
      case 'MemberExpression':
        return this.member(this.build(first), parts.slice(1));
      case 'LambdaExpression':
        return this.lambda(parts);
    }
    const [, container = 'none', comprehension] = /^(\w*?)(Comprehension)?Expression$/.exec(node.kind) ?? [];
    const type = CONTAINERS[container];
    if (!type) throw unsupported(node);
    if (comprehension || type === 'generator') return this.comprehension(type, inner);
    return { kind: 'display', type, items: commaSeparated(inner).map((group) => this.item(group)) };
  }

  private string(node: PythonNode): string {
    if (node.kind !== 'String') throw unsupported(node);
    return stringLiteral(node.text);
  }

  private call(callee: Expression, nodes: PythonNode[]): Expression {
    if (nodes.some(({ kind }) => kind === 'for')) {
      return { kind: 'call', callee, args: [this.comprehension('generator', nodes)], keywords: [] };
    }
    const groups = commaSeparated(nodes);
    const isKeyword = (group: PythonNode[]): boolean => group[1]?.text === '=';
    return {
      kind: 'call',
      callee,
      args: groups.filter((group) => !isKeyword(group)).map((group) => this.item(group)),
      keywords: groups.filter(isKeyword).map(([name, , value]) => [name?.text ?? '', this.build(value)]),
    };
  }

  private member(owner: Expression, [first, name]: PythonNode[]): Expression {
    if (first?.kind !== 'Subscript') return { kind: 'attribute', owner, name: name?.text ?? '' };
    const inner = first.children.slice(1, -1);
    const [slice] = inner;
    if (slice?.kind !== 'Slice' || inner.length > 1) return { kind: 'index', owner, index: this.itemOrTuple(inner) };
    return {
      kind: 'slice',
      owner,
      limits: splitAt(slice.children, ':').map(([limit]) => limit && this.build(limit)),
    };
  }

  private lambda(parts: PythonNode[]): Expression {
    const list = parts.find(({ kind }) => kind === 'ParamList');
    const parameters = commaSeparated(list?.children ?? []).map(([name, more]) => {
      if (more) throw new Rejection('a lambda takes only plain parameters');
      return name?.text ?? '';
    });
    return { kind: 'lambda', parameters, body: this.build(parts.at(-1)) };
  }

  private comprehension(type: Container | 'generator', nodes: PythonNode[]): Expression {
    const [item = [], ...clauses] = splitAt(nodes, 'for');
    const loops = clauses.map((clause): Loop => {
      const [target = [], source = [], ...conditions] = splitAt(clause, 'in', 'if');
      return {
        target: this.itemOrTuple(target),
        source: this.item(source),
        conditions: conditions.map((each) => this.item(each)),
      };
    });
    return { kind: 'comprehension', type, item: this.item(item), loops };
  }

  private isTest(node: PythonNode): boolean {
    return /^(Bi|U)naryExpression$/.test(node.kind) && node.children.some(({ kind }) => TEST_OPERATORS.has(kind));
  }

  /** The grammar is made for highlighting, and binds `not` too loosely. So tests are laid flat, and grouped again. */
  private flatten(node: PythonNode): Test {
    return node.children.flatMap((child) => {
      if (TEST_OPERATORS.has(child.kind)) return child.text;
      return this.isTest(child) ? this.flatten(child) : this.build(child);
    });
  }
}

/** Operands, and the words and signs between them. */
type Test = (Expression | string)[];

function logicOf(test: Test, operator: 'and' | 'or'): Expression {
  const groups: Test[] = [[]];
  for (const part of test) {
    if (part === operator) groups.push([]);
    else groups.at(-1)?.push(part);
  }
  const operands = groups.map((group) => (operator === 'or' ? logicOf(group, 'and') : comparisonOf(group)));
  return operands.length === 1 && operands[0] ? operands[0] : { kind: 'logic', operator, operands };
}

function comparisonOf([first, ...others]: Test): Expression {
  if (first === 'not') return { kind: 'unary', operator: 'not', operand: comparisonOf(others) };
  const rest: { operator: string; operand: Expression }[] = [];
  let words: string[] = [];
  for (const part of others) {
    if (typeof part === 'string') {
      words.push(part);
      continue;
    }
    rest.push({ operator: words.join(' '), operand: part });
    words = [];
  }
  const odd = rest.find(({ operator }) => !/^([<>]=?|[=!]=|(not )?in|is( not)?)$/.test(operator));
  if (odd ?? typeof first !== 'object') throw new Rejection(`invalid syntax at "${odd?.operator ?? ''}"`);
  return rest.length > 0 ? { kind: 'comparison', first, rest } : first;
}
