/** Reads an algorithm's statements, in the C-syntax or the P-syntax. */
import type { Action, Assignment, Binding, Expression, Label, Statement } from './ast.js';
import { AlgorithmError } from './ast.js';
import type { Reader } from './reader.js';
import { MEMBERSHIP } from './words.js';

/** Statements up to the word that closes them, which is left to the caller. */
export function block(reader: Reader): Statement[] {
  const closers = reader.isCSyntax ? ['}'] : ['end', 'else', 'elsif', 'or'];
  const statements: Statement[] = [];
  for (;;) {
    statements.push(...labelled(reader));
    const isSeparated = reader.takes(';') || (reader.isCSyntax && reader.peek(-1).text === '}');
    if (reader.sees(...closers)) break;
    if (isSeparated) continue;
    const { text, offset } = reader.peek(-1);
    throw new AlgorithmError({ offset: offset + text.length }, reader.expected('";"').message);
  }

  return statements.flatMap((statement, index) => {
    const [before, after] = [statements[index - 1], statements[index + 1]];
    if (before?.kind === 'call' && continuation(statement)) return [];
    return statement.kind === 'call' ? { ...statement, followedBy: after && continuation(after) } : statement;
  });
}

function continuation(statement: Statement): 'return' | Label | undefined {
  if (statement.label) return undefined;
  if (statement.kind === 'goto') return statement.target;
  return statement.kind === 'return' ? 'return' : undefined;
}

export function seesBinding(reader: Reader): boolean {
  return reader.peek(1).text === '=' || MEMBERSHIP.test(reader.peek(1).text);
}

export function binding(reader: Reader): Binding {
  const isBinding = seesBinding(reader);
  const name = reader.name('a name');
  if (!isBinding) throw reader.expected('"=" or "\\in"');
  return { name, isChoice: reader.next().text !== '=', value: reader.expression() };
}

/** One statement, or those in a pair of braces. */
function labelled(reader: Reader): Statement[] {
  const label = reader.seesName() && reader.peek(1).text === ':' ? labelOf(reader) : undefined;
  const { offset } = reader.peek();
  const isCompound = reader.isCSyntax && reader.takes('{');
  const statements = isCompound ? block(reader) : [{ ...action(reader), offset }];
  if (isCompound) reader.expect('}');
  const [first] = statements;
  if (label && first?.label) throw new AlgorithmError(first.label, 'a statement can have only one label');
  return label && first ? statements.with(0, { ...first, label }) : statements;
}

function labelOf(reader: Reader): Label {
  const name = reader.name('a label');
  reader.expect(':');
  if (reader.takes('+')) return { ...name, modifier: '+' };
  return reader.takes('-') ? { ...name, modifier: '-' } : name;
}

function action(reader: Reader): Action {
  if (reader.takes('if')) return closed(reader, 'if', conditional(reader));
  if (reader.takes('while')) {
    const condition = heading(reader, 'do', () => reader.expression());
    return closed(reader, 'while', { kind: 'while', condition, body: branch(reader) });
  }
  if (reader.takes('either')) {
    const branches = [branch(reader)];
    while (takesNextBranch(reader, 'or')) branches.push(branch(reader));
    return closed(reader, 'either', { kind: 'either', branches });
  }
  if (reader.takes('with')) return closed(reader, 'with', withStatement(reader));
  if (reader.takes('await', 'when')) return { kind: 'await', value: reader.expression() };
  for (const kind of ['print', 'assert'] as const) if (reader.takes(kind)) return { kind, value: reader.expression() };
  for (const kind of ['skip', 'return'] as const) if (reader.takes(kind)) return { kind };
  if (reader.takes('goto')) return { kind: 'goto', target: target(reader) };
  const isCall = reader.takes('call');
  if (isCall || (reader.seesName() && reader.peek(1).text === '(')) {
    const callee = reader.name("a procedure's name");
    return { kind: isCall ? 'call' : 'macro', callee, values: reader.list(() => reader.expression()) };
  }
  if (!reader.seesName()) throw reader.expected('a statement');
  const assignments = [assignment(reader)];
  while (reader.takes('||', '‖')) assignments.push(assignment(reader));
  return { kind: 'assign', assignments };
}

/** The official translator also takes a label in quotes, as in `goto "Done"`. */
function target(reader: Reader): Label {
  if (reader.peek().kind !== 'string') return reader.name('a label');
  const { text, offset } = reader.next();
  return { text: text.slice(1, -1), offset };
}

function conditional(reader: Reader): Action {
  const condition = heading(reader, 'then', () => reader.expression());
  const then = branch(reader);
  const { offset } = reader.peek();
  if (!reader.isCSyntax && reader.takes('elsif'))
    return { kind: 'if', condition, branches: [then, [{ ...conditional(reader), offset }]] };
  return { kind: 'if', condition, branches: [then, takesNextBranch(reader, 'else') ? branch(reader) : []] };
}

/** Several bindings are short for nested statements. */
function withStatement(reader: Reader): Action {
  const [first, ...others] = heading(reader, 'do', () => {
    const bindings: [Binding, ...Binding[]] = [binding(reader)];
    while (reader.takes(';', ',') && reader.seesName()) bindings.push(binding(reader));
    return bindings;
  });
  const body = others.reduceRight(
    (inner, each): Statement[] => [{ kind: 'with', binding: each, body: inner, offset: each.name.offset }],
    branch(reader),
  );
  return { kind: 'with', binding: first, body };
}

function assignment(reader: Reader): Assignment {
  const variable = reader.name("a variable's name");
  const selector: Expression = reader.wordsOf(() => {
    while (reader.takes('.') || reader.sees('[')) reader.group();
  });
  if (!reader.takes(':=', '≔')) throw reader.expected('":="');
  return { variable, selectors: [selector], value: reader.expression() };
}

/** What stands in parentheses in the C-syntax, and before a keyword in the P-syntax. */
function heading<Content>(reader: Reader, keyword: string, read: () => Content): Content {
  const isEnclosed = reader.isCSyntax || (reader.peek(-1).text === 'with' && reader.sees('('));
  if (isEnclosed) reader.expect('(');
  const content = read();
  if (isEnclosed) reader.expect(')');
  if (!reader.isCSyntax) reader.expect(keyword);
  return content;
}

function branch(reader: Reader): Statement[] {
  return reader.isCSyntax ? labelled(reader) : block(reader);
}

function takesNextBranch(reader: Reader, keyword: string): boolean {
  if (reader.peek(1).text === keyword) reader.takes(';');
  return reader.takes(keyword);
}

function closed(reader: Reader, keyword: string, read: Action): Action {
  if (!reader.isCSyntax) reader.expect('end', keyword);
  return read;
}
