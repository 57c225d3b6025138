/** A small interpreter of Python expressions. */
import { BUILTINS, call, callableOf } from './builtins.js';
import { methodOf } from './methods.js';
import { isNumeric, signed } from './numbers.js';
import { binary, comparison, slice, subscript } from './operators.js';
import { LimitExceeded, PythonError, type Container, type Expression, type Loop } from './syntax.js';
import { freshBudget, isTruthy, iterate, Stream, Table, Tuple, typeError, weightOf, type Value } from './values.js';

interface Scope {
  names: Map<string, Value>;
  outer?: Scope;
}

export function evaluate(expression: Expression, names: Map<string, Value>): Value {
  try {
    return new Interpreter().value(expression, { names });
  } catch (error) {
    throw error instanceof RangeError ? new LimitExceeded('it recurses too deeply') : error;
  }
}

class Interpreter {
  private readonly budget = freshBudget();

  value(node: Expression, scope: Scope): Value {
    const { budget } = this;
    const of = (inner: Expression): Value => this.value(inner, scope);
    budget.spend();
    switch (node.kind) {
      case 'constant':
        return node.value;
      case 'name':
        return this.lookUp(node.name, scope);
      case 'unary':
        return this.unary(node.operator, of(node.operand));
      case 'binary':
        return binary(node.operator, of(node.left), of(node.right), budget);
      case 'logic': {
        let last: Value = null;
        for (const operand of node.operands) if (isTruthy((last = of(operand))) === (node.operator === 'or')) break;
        return last;
      }
      case 'comparison': {
        let left = of(node.first);
        return node.rest.every(({ operator, operand }) => comparison(operator, left, (left = of(operand)), budget));
      }
      case 'conditional':
        return of(isTruthy(of(node.condition)) ? node.then : node.otherwise);
      case 'call':
        return call(
          of(node.callee),
          this.spread(node.args, scope),
          new Map(node.keywords.map(([name, value]) => [name, of(value)])),
        );
      case 'attribute':
        return methodOf(of(node.owner), node.name, budget);
      case 'index':
        return subscript(of(node.owner), of(node.index), budget);
      case 'slice':
        return slice(
          of(node.owner),
          node.limits.map((limit) => (limit ? of(limit) : null)),
          budget,
        );
      case 'display':
        return this.collect(node.type, this.spread(node.items, scope));
      case 'comprehension': {
        // Python evaluates the first source at once, even for a generator.
        const first = iterate(node.loops[0] ? of(node.loops[0].source) : null, budget);
        const items = this.loop(node.item, node.loops, first, { names: new Map(), outer: scope });
        return node.type === 'generator' ? new Stream(items) : this.collect(node.type, items);
      }
      case 'lambda':
        return (args, keywords) => {
          if (args.length !== node.parameters.length || keywords.size > 0)
            throw typeError('wrong arguments for a lambda');
          return this.value(node.body, {
            names: new Map(node.parameters.map((name, at) => [name, args[at] ?? null])),
            outer: scope,
          });
        };
      case 'starred':
        throw new PythonError('SyntaxError', 'a starred expression cannot stand here');
    }
  }

  private lookUp(name: string, innermost: Scope): Value {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
      const value = scope.names.get(name);
      if (value !== undefined) return value;
    }
    const builtin = BUILTINS.get(name);
    if (builtin) return callableOf(name, builtin, this.budget);
    throw new PythonError('NameError', `name '${name}' is not defined`);
  }

  private unary(operator: string, operand: Value): Value {
    if (operator === 'not') return !isTruthy(operand);
    if (!isNumeric(operand)) throw typeError(`bad operand type for unary ${operator}:`, operand);
    this.budget.spend(weightOf(operand));
    return signed(operator, operand);
  }

  private spread(nodes: Expression[], scope: Scope): Value[] {
    return nodes.flatMap((node) =>
      node.kind === 'starred' ? [...iterate(this.value(node.operand, scope), this.budget)] : [this.value(node, scope)],
    );
  }

  private collect(type: Container, items: Iterable<Value>): Value {
    if (type === 'list' || type === 'tuple') return type === 'list' ? [...items] : new Tuple([...items]);
    const table = new Table(type);
    for (const item of items) {
      const [key = null, value = null] = type === 'dict' ? (item as Tuple).items : [item];
      table.put(key, value, this.budget);
    }
    return table;
  }

  private *loop(
    item: Expression,
    [loop, ...inner]: Loop[],
    source: Iterable<Value>,
    scope: Scope,
  ): Generator<Value, void> {
    if (!loop) return;
    for (const each of source) {
      this.bind(loop.target, each, scope);
      if (!loop.conditions.every((condition) => isTruthy(this.value(condition, scope)))) continue;
      if (inner[0]) yield* this.loop(item, inner, iterate(this.value(inner[0].source, scope), this.budget), scope);
      else yield this.value(item, scope);
    }
  }

  private bind(target: Expression, value: Value, scope: Scope): void {
    if (target.kind === 'name') return void scope.names.set(target.name, value);
    const targets = target.kind === 'display' ? target.items : [];
    const values = [...iterate(value, this.budget)];
    if (values.length !== targets.length) throw new PythonError('ValueError', `cannot unpack ${values.length} values`);
    targets.forEach((each, index) => this.bind(each, values[index] ?? null, scope));
  }
}
