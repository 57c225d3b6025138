/** FizzBee compares roles by address, and copies them for each state. So no role from before a step equals one after. */
import type { Edit } from '../../../kit/edits.js';
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import { assignmentsOf, callOf, everyNode, fieldOf, operandsOf } from '../../../languages/fizz/python.js';
import { transitionsOf } from '../ast.js';
import { codeOf, lineOf, pythonOf, sitesIn, type Code } from '../statements.js';
import type { Program } from './program.js';
import type { Finding, Rule } from './rule.js';
import type { ParsedText } from './parsed-text.js';

const SCALAR_CALLS = /^(len|str|repr|int|bool|type|any|all|sum|abs|range|index|count|hasattr)$/;
const LOOKUPS = /^(get|index|count|union|intersection|difference|symmetric_difference|issubset|issuperset)$/;
const DEEPEST = 4;

/** Starlark has no recursion, so each depth has a function of its own. */
function identityAt(depth: number): string {
  const inner = `rsm_ids${depth + 1}`;
  if (depth > DEEPEST)
    return `def rsm_ids${depth}(v):\n    fail("rsm cannot compare roles that are nested this deep")\n`;
  return `${identityAt(depth + 1)}def rsm_ids${depth}(v):
    t = type(v)
    if t == "role":
        return (t, v.__id__)
    if t in ("list", "tuple"):
        return (t, [${inner}(e) for e in v])
    if t in ("set", "genericset", "bag"):
        return (t, sorted([repr(${inner}(e)) for e in v]))
    if t in ("dict", "genericmap"):
        return (t, sorted([repr((${inner}(k), ${inner}(e))) for k, e in v.items()]))
    if t in ("record", "struct"):
        return (t, [(k, ${inner}(getattr(v, k))) for k in sorted(dir(v))])
    return v
`;
}

const HELPERS = `${identityAt(0)}def rsm_members(v):\n    return v if type(v) == "string" else [rsm_ids0(e) for e in v]\n`;

export const roleIdentity: Rule = (program, text) => {
  const { ast, routines } = program;
  const assertions = routines.filter(({ definition }) => transitionsOf(ast).some((each) => each === definition));
  if (!ast.roles || assertions.length === 0) return [];
  const holdsRole = roleHolders(program);
  const edits = new Map<string, Edit[]>();
  const findings: Finding[] = [];

  for (const assertion of assertions) {
    const reached = program.reachedFrom(assertion);
    const plain = (ast.stmts ?? []).filter((each) =>
      reached.some(({ name }) => pythonOf(each).startsWith(`def ${name}(`)),
    );
    const statements = reached.flatMap(({ definition = {} }) => sitesIn(definition)).map(({ statement }) => statement);
    for (const statement of [...statements, ...plain]) {
      for (const code of codeOf(statement)) {
        const pairs = everyNode(parsePython(code.pyExpr ?? '')).flatMap((node) =>
          byIdentity(node, code, holdsRole, text),
        );
        edits.set(String(text.startOf(code)), pairs);
      }
      if (!everyNode(parsePython(pythonOf(statement))).some((node) => looksUp(node, holdsRole))) continue;
      const doubt = {
        line: lineOf(statement),
        assertion: assertion.name,
        message: `line ${lineOf(statement)} looks a role up, and in FizzBee no role equals itself across a step`,
        advice: 'Store and look up role.__id__ in place of the role.',
      };
      findings.push({ doubt });
    }
  }
  const all = [...edits.values()].flat();
  const top = text.startOf(ast);
  return all.length > 0 ? [...findings, { edits: [{ start: top, end: top, text: HELPERS }, ...all] }] : findings;
};

type Test = (node: PythonNode | undefined) => boolean;

/** Makes `a == b` and `a in b` compare ids. Values that hold no role compare as before. */
function byIdentity({ kind, children }: PythonNode, code: Code, holdsRole: Test, text: ParsedText): Edit[] {
  const [left, right] = [children[0], children.at(-1)];
  const operator = children.at(-2)?.text ?? '';
  if (kind !== 'BinaryExpression' || !/^(==|!=|in)$/.test(operator) || !left || !right) return [];
  if (!holdsRole(left) || !holdsRole(right)) return [];
  const wrap = ({ from, to }: PythonNode, helper: string): Edit[] => {
    const [start, end] = [text.after(code, from + 1) - 1, text.after(code, to)];
    return [
      { start, end: start, text: ` ${helper}(` },
      { start: end, end, text: ')' },
    ];
  };
  return [...wrap(left, 'rsm_ids0'), ...wrap(right, operator === 'in' ? 'rsm_members' : 'rsm_ids0')];
}

/** A search for a role that no edit mends. Within one state, as in `after.votes.get(after.leader)`, it works. */
function looksUp(node: PythonNode, holdsRole: Test): boolean {
  const call = callOf(node);
  const isSetOperation = node.kind === 'BinaryExpression' && /^[-&|^]$/.test(node.children[1]?.text ?? '');
  const [container, key] = isSetOperation
    ? operandsOf(node)
    : LOOKUPS.test(call?.name ?? '')
      ? [call?.receiver, call?.args[0]?.value]
      : [];
  const stateOf = (side: PythonNode | undefined): string | undefined =>
    /^(?:set\()?(\w+)\./.exec(side?.text ?? '')?.[1];
  if (!container || !holdsRole(key) || (isSetOperation && !holdsRole(container))) return false;
  return stateOf(key) === undefined || stateOf(key) !== stateOf(container);
}

/** Tells whether a node may be a role or hold one. It goes by the names of variables and fields, whatever their scope. */
function roleHolders(program: Program): Test {
  const names = new Set(['self']);
  const holdsRole: Test = (node) => {
    if (!node || (/^(Binary|Unary)/.test(node.kind) && /^(CompareOp|in|not)$/.test(node.children.at(-2)?.kind ?? '')))
      return false;
    if (node.kind === 'VariableName') return names.has(node.text);
    const field = fieldOf(node);
    if (field) return names.has(field);
    const call = callOf(node);
    if (!call)
      return operandsOf(node)
        .slice(0, /Member|(Array|Set)Comprehension/.test(node.kind) ? 1 : Infinity)
        .some(holdsRole);
    if (program.isRole(call.name) || names.has(call.name)) return true;
    if (SCALAR_CALLS.test(call.name) || program.routines.some(({ name }) => name === call.name)) return false;
    return holdsRole(call.receiver) || call.args.some(({ value }) => holdsRole(value));
  };
  const mark = (target: PythonNode | undefined): void => {
    if (target?.kind === 'MemberExpression' && !fieldOf(target)) mark(target.children[0]);
    else if (target) names.add(fieldOf(target) ?? target.text);
  };
  for (let known = 0; known < names.size;) {
    known = names.size;
    for (const { name = '', nodes } of program.routines) {
      for (const node of nodes) {
        for (const { targets, values } of assignmentsOf(node)) {
          const isKeyed = (target: PythonNode): boolean =>
            target.children[1]?.kind === 'Subscript' && holdsRole(target.children[1]);
          targets.filter((target) => values.some(holdsRole) || isKeyed(target)).forEach(mark);
        }
        if (node.kind === 'ReturnStatement' && holdsRole(node)) names.add(name);
        const call = callOf(node);
        if (!call) continue;
        for (const { keyword, value } of call.args.filter((arg) => holdsRole(arg.value))) {
          if (keyword) names.add(keyword);
          if (/^(add|add_all|append|extend|insert|update|setdefault)$/.test(call.name)) mark(call.receiver);
          for (const each of program.passed(call)) if (each.value === value) names.add(each.param);
        }
      }
    }
  }
  return holdsRole;
}
