/** Works out, without running a spec, what each of its names may hold, and where the order of a collection is used. */
import { parsePython, type PythonNode } from '../../../kit/python-tree.js';
import {
  assignmentsOf,
  callOf,
  expressionOf,
  fieldOf,
  isSlice,
  operandsOf,
  subscriptOf,
  type Call,
} from '../../../languages/fizz/python.js';
import { pythonOf, sitesIn } from '../statements.js';
import { resultOfBuiltIn } from './built-ins.js';
import { effectOfOrder, type Loop } from './loop-order.js';
import { OrderUses } from './order-uses.js';
import { nodesAt, type Program, type Routine } from './program.js';
import { tupleOf, ValueClass } from './value-class.js';

const SPELLS_A_VALUE = /^\w*["']+([-\d(%{]|True|False|None)/;
const TOP_LEVEL: Routine = { name: undefined, params: [], nodes: [] };

export class ValueFlow {
  readonly variables = new Map<string, ValueClass>();
  /** A field goes by its name alone, whatever role or record it belongs to. */
  readonly fields = new Map<string, ValueClass>();
  readonly order = new OrderUses();
  private readonly scopes = new Map<Routine, Map<string, ValueClass>>();

  constructor(private readonly program: Program) {
    const routines = program.routines.filter(({ name }) => !name?.startsWith('rsm_'));
    for (const code of [program.ast.states?.code ?? '', ...(program.ast.stmts ?? []).map(pythonOf)]) {
      if (!code.startsWith('def ')) this.classOf(parsePython(code), TOP_LEVEL);
    }
    for (const routine of routines) this.follow(routine);
  }

  classOf(node: PythonNode | undefined, routine: Routine): ValueClass {
    if (!node) return new ValueClass();
    const of = (each: PythonNode | undefined): ValueClass => this.classOf(each, routine);
    const operands = operandsOf(node);
    const call = callOf(node);
    const loops = this.bindTargets(node, routine);
    if (call) return this.resultOf(call, routine);
    switch (node.kind) {
      case 'VariableName':
        return this.named(node.text, routine);
      case 'Number':
        return new ValueClass('number');
      case 'Boolean':
        return new ValueClass('boolean');
      case 'None':
        return new ValueClass('blank');
      case 'String':
      case 'ContinuedString':
        if (/^["']{2}$/.test(node.text)) return new ValueClass('blank');
        return SPELLS_A_VALUE.test(node.text) ? new ValueClass('string', 'numeral') : new ValueClass('string');
      case 'LambdaExpression':
        of(operands.at(-1));
        return new ValueClass('function');
      case 'MemberExpression':
        return this.partOf(node, routine);
      case 'ParenthesizedExpression':
        return of(operands[0]);
      case 'ConditionalExpression':
        this.test(operands[1], routine);
        return of(operands[0]).join(of(operands[2]));
      case 'UnaryExpression':
        if (node.children[0]?.kind !== 'not') return of(operands[0]);
        this.test(operands[0], routine);
        return new ValueClass('boolean');
      case 'BinaryExpression':
        return this.operation(node, routine);
      case 'TupleExpression':
        return tupleOf(operands.map(of));
      case 'ArrayExpression':
      case 'ArrayComprehensionExpression':
      case 'DictionaryExpression':
      case 'DictionaryComprehensionExpression':
        return this.order.derive(this.display(node, routine), ...loops);
      case 'ReturnStatement':
        if (this.program.isAssertion(routine)) operands.forEach((each) => this.test(each, routine));
        else this.named('return', routine).join(oneOrTuple(operands.map(of)));
        return new ValueClass();
      case 'AssignStatement':
      case 'UpdateStatement':
        return new ValueClass();
      default:
        for (const each of operands) this.test(each, routine);
        return new ValueClass();
    }
  }

  private follow(routine: Routine): void {
    const { definition, nodes } = routine;
    if (!definition) {
      this.classOf(nodes[0]?.children.at(-1), routine);
      for (const loop of nodes.filter(({ kind }) => kind === 'ForStatement')) {
        const inside = nodes.filter(({ from, to }) => from >= (loop.children.at(-1)?.from ?? 0) && to <= loop.to);
        this.noteLoop({ header: loop, body: inside, canPause: false }, routine);
      }
      return;
    }
    for (const { statement, flow } of sitesIn(definition)) {
      const { anyStmt, forStmt } = statement;
      const python = parsePython(pythonOf(statement));
      const [node] = python.children;
      if (anyStmt) {
        const collection = this.classOf(expressionOf(`(${anyStmt.iterExpr?.pyExpr ?? ''})`), routine);
        this.assign(expressionOf(anyStmt.loopVars?.[0] ?? ''), collection.members, routine);
        this.test(expressionOf(anyStmt.conditionExpr?.pyExpr ?? ''), routine);
      } else this.classOf(python, routine);
      // A parallel loop takes its members in every order.
      const loopFlow = forStmt?.flow ?? flow;
      if (!forStmt || !node || loopFlow === 'FLOW_PARALLEL') continue;
      const canPause = loopFlow !== 'FLOW_ATOMIC' && !this.program.isAssertion(routine);
      this.noteLoop({ header: node, body: nodesAt(sitesIn(forStmt)), canPause }, routine);
    }
  }

  private noteLoop(loop: Loop, routine: Routine): void {
    const collection = this.classOf(assignmentsOf(loop.header)[0]?.values[0], routine);
    const effect = effectOfOrder(loop, routine, this.program);
    if (effect === 'decisive') this.order.useOrder(collection);
    else for (const filled of effect) this.order.derive(this.classOf(filled, routine), collection);
  }

  /** Follows an assignment, or the loops of a `for` or a comprehension. Returns the collections that it loops over. */
  private bindTargets(node: PythonNode, routine: Routine): ValueClass[] {
    return assignmentsOf(node).flatMap(({ targets, values, loops }) => {
      const source = oneOrTuple(values.map((value) => this.classOf(value, routine)));
      const value = loops ? source.members : source;
      if (targets.length > 1) this.order.usePosition(value);
      // In `a = b = []`, each target takes the whole value.
      const unpacks = targets.length > 1 && node.children.filter(({ kind }) => kind === 'AssignOp').length < 2;
      targets.forEach((target, index) => this.assign(target, unpacks ? value.itemAt(String(index)) : value, routine));
      return loops ? source : [];
    });
  }

  private assign(target: PythonNode | undefined, value: ValueClass, routine: Routine): void {
    this.classOf(target, routine).join(value);
    const key = target && subscriptOf(target)[1];
    if (key) this.classOf(target.children[0], routine).keys.join(this.classOf(key, routine));
  }

  /** Only the truth of a condition is used, so the operands of its `and` and `or` do not meet. */
  private test(node: PythonNode | undefined, routine: Routine): void {
    const isLogic = node?.kind === 'ParenthesizedExpression' || /^(and|or)$/.test(node?.children[1]?.kind ?? '');
    if (node && isLogic) for (const each of operandsOf(node)) this.test(each, routine);
    else this.classOf(node, routine);
  }

  private operation(node: PythonNode, routine: Routine): ValueClass {
    const [left = new ValueClass(), right = new ValueClass()] = operandsOf(node).map((each) =>
      this.classOf(each, routine),
    );
    const operator = node.children.at(-2);
    if (operator?.kind === 'CompareOp') this.order.usePosition(left, right);
    if (/^(CompareOp|in|not|is)$/.test(operator?.kind ?? '')) return new ValueClass('boolean');
    if (operator?.text === 'and') return right;
    return /^(or|[-+|&^])$/.test(operator?.text ?? '') ? left.join(right) : left;
  }

  private partOf(node: PythonNode, routine: Routine): ValueClass {
    const whole = this.classOf(node.children[0], routine);
    const field = fieldOf(node);
    const isState =
      this.program.isAssertion(routine) &&
      [...routine.params, 'before', 'after'].includes(node.children[0]?.text ?? '');
    if (field) return classIn(isState ? this.variables : this.fields, field);
    const key = subscriptOf(node)[1];
    this.order.usePosition(whole);
    this.test(key, routine);
    if (isSlice(node)) return whole;
    return key && /^(String|Number)$/.test(key.kind) ? whole.itemAt(key.text) : whole.items;
  }

  private display(node: PythonNode, routine: Routine): ValueClass {
    const firstLoop = node.children.find(({ kind }) => kind === 'for')?.from ?? Infinity;
    const operands = operandsOf(node);
    const entries = operands.filter(({ to }) => to <= firstLoop);
    for (const clause of operands.slice(entries.length)) this.test(clause, routine);
    const isList = node.kind.startsWith('Array');
    const whole = new ValueClass(isList ? 'list' : 'dict');
    for (const [index, entry] of entries.entries()) {
      const key = entries[index - 1];
      const item = key?.kind === 'String' ? () => whole.itemAt(key.text) : () => whole.items;
      (isList ? whole.members : index % 2 === 0 ? whole.keys : item()).join(this.classOf(entry, routine));
    }
    return whole;
  }

  private resultOf(call: Call, routine: Routine): ValueClass {
    const { program } = this;
    const { name, receiver } = call;
    const args = call.args.map(({ keyword, value }) => ({ keyword, value: this.classOf(value, routine) }));
    const callees = program.routines.filter((each) => each.name === name);
    for (const callee of callees) {
      args.forEach(({ keyword, value }, index) =>
        this.named(keyword ?? callee.params[index] ?? '', callee).join(value),
      );
    }
    const result = new ValueClass().join(...callees.map((callee) => this.named('return', callee)));
    if (callees.length > 0 && !receiver) return result;

    if (program.isRole(name) || /^(record|struct)$/.test(name)) {
      for (const { keyword, value } of args) if (keyword) classIn(this.fields, keyword).join(value);
      return program.isRole(name) ? result : new ValueClass('record');
    }
    const builtIn = resultOfBuiltIn(name, receiver && this.classOf(receiver, routine), args, this.order);
    if (!builtIn && callees.length === 0) this.order.useOrder(...args.map(({ value }) => value));
    return builtIn ? result.join(builtIn) : result;
  }

  private named(name: string, routine: Routine): ValueClass {
    const { variables, constants, routines } = this.program;
    const isParam = routine.params.includes(name);
    if (!isParam && variables.includes(name)) return classIn(this.variables, name);
    if (!isParam && routines.some((each) => each.name === name && !each.definition)) return new ValueClass('function');
    const owner = !isParam && constants.includes(name) ? TOP_LEVEL : routine;
    const scope = this.scopes.get(owner) ?? new Map<string, ValueClass>();
    this.scopes.set(owner, scope);
    return classIn(scope, name);
  }
}

function classIn(scope: Map<string, ValueClass>, name: string): ValueClass {
  const known = scope.get(name) ?? new ValueClass();
  scope.set(name, known);
  return known;
}

function oneOrTuple(values: ValueClass[]): ValueClass {
  return values.length > 1 ? tupleOf(values) : (values[0] ?? new ValueClass('blank'));
}
