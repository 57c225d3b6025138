/** Lowers TLA+ expressions and definitions, checking each name and each number of arguments. */
import type { Builder, SpecificationTables } from '../../../core/ir/builder.js';
import type { Expression } from '../../../core/ir/specification.js';
import { IDLE_EXCEPT } from '../../../core/ir/slips.js';
import { counted } from '../../../kit/text.js';
import { fieldOf, nameOf, type Node } from '../syntax.js';
import { fieldsOf } from '../terms.js';
import { Binders } from './binders.js';
import { excerptIn } from './excerpts.js';
import { declared, symbolic, type Meaning, type NamedInstance, type Operator, type Scope } from './meanings.js';
import { asSet, fieldOfRecord, LANGUAGE, unsupported } from './operators.js';
import { clashingOperator } from './precedence.js';
import { subexpression } from './subexpressions.js';
import { undefinedName } from './undefined-name.js';

const PUNCTUATION =
  /^(bullet_(conj|disj)|[lr]angle_bracket(_sub)?|(all_map|maps)_to|case_(arrow|box)|def_eq|gets|set_in|label_as)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', f: '\f' };
const NUMBER_SETS: Record<string, string> = { nat_number_set: 'Nat', int_number_set: 'Int', real_number_set: 'Real' };
const RADIXES: Record<string, string> = { binary_number: '0b', octal_number: '0o', hex_number: '0x' };

/** A node's children, without its punctuation. */
export function operandsOf({ children }: Node): Node[] {
  return children.filter(({ type }) => !PUNCTUATION.test(type));
}

export class ExpressionLowering {
  /** The expressions that were written `[A]_v` or `<<A>>_v`, with their actions. */
  readonly subscripted = new Map<Expression, { allowsStuttering: boolean; action: Expression }>();
  private readonly binders: Binders;

  constructor(
    readonly tables: SpecificationTables,
    /** Lowers what a LET holds. */
    private readonly define: (unit: Node, scope: Scope) => void,
  ) {
    this.binders = new Binders(this);
  }

  at(node: Node, scope: Scope): Builder {
    const location = scope.source.locate(node.start);
    return this.tables.at(location, location && excerptIn(scope.source.module, node));
  }

  /** A definition that belongs to this scope. */
  symbolIn(scope: Scope, name: string, body?: Expression): number {
    const symbol = this.tables.symbol({ name, qualifiedName: scope.instance.prefix + name, body });
    scope.symbols?.push(symbol);
    return symbol;
  }

  /** Declares them in the scope. */
  parameters(nodes: Node[], scope: Scope): { params: number[]; arities: number[] } {
    const params = nodes.map((node) => {
      const { name, arities } = declared(node);
      const symbol = this.tables.symbol({ name });
      scope.declare(name, { ...symbolic(symbol, arities), isDeclared: true }, node);
      return symbol;
    });
    return { params, arities: nodes.map((node) => declared(node).arities.length) };
  }

  /** Declares it in the scope, and gives its name. */
  definition(unit: Node, scope: Scope): string {
    const [nameNode, bodyNode] = [fieldOf(unit, 'name') ?? unit, fieldOf(unit, 'definition') ?? unit];
    const name = NUMBER_SETS[nameNode.type] ?? nameOf(nameNode);
    const known = scope.names.get(name);
    const awaited = known?.kind === 'operator' && known.isAwaited ? known : undefined;
    const symbol = awaited?.symbol ?? this.symbolIn(scope, name);
    const inner = scope.child();
    const { params, arities } = this.parameters(fieldsOf(unit, 'parameter'), inner);
    if (awaited && awaited.arities.length !== arities.length)
      throw scope.fault(nameNode, `${nameNode.text} was declared with ${counted(awaited.arities.length, 'parameter')}`);
    const meaning: Operator = { ...symbolic(symbol, arities), origin: { node: unit, scope } };
    const declare = (): void =>
      awaited ? void scope.names.set(name, meaning) : scope.declare(name, meaning, nameNode);
    const setBody = (of: number, body: Expression): void => void Object.assign(this.tables.symbols[of] ?? {}, { body });

    const write = this.at(unit, scope);
    const isRecursive = unit.type === 'function_definition';
    if (isRecursive || (bodyNode.type === 'function_literal' && params.length === 0)) {
      // As in TLC, applying it works out one value, so its domain may be endless and it may use itself.
      meaning.valueAt = this.symbolIn(scope, name);
      if (isRecursive) declare();
      const holder = isRecursive ? unit : bodyNode;
      const { whole, valueAt } = this.binders.namedFunction(
        holder,
        isRecursive ? bodyNode : (operandsOf(holder).at(-1) ?? holder),
        scope,
        write,
      );
      setBody(meaning.valueAt, valueAt);
      setBody(symbol, whole(isRecursive ? meaning.valueAt : undefined));
      if (!isRecursive) declare();
      return name;
    }
    const body = this.lower(bodyNode, inner);
    setBody(symbol, params.length > 0 ? { kind: 'lambda', params, body, site: write.site } : body);
    declare();
    return name;
  }

  assertNoneAwaited(scope: Scope): void {
    for (const meaning of scope.names.values()) {
      const node = meaning.kind === 'operator' && meaning.isAwaited && meaning.origin?.node;
      if (node) throw scope.fault(node, `${node.text} is declared RECURSIVE, and never defined`);
    }
  }

  lower(node: Node, scope: Scope): Expression {
    const write = this.at(node, scope);
    const operands = operandsOf(node);
    const [first = node, second = node] = operands;
    const part = (each: Node | undefined): Expression => this.lower(each ?? node, scope);
    const all = (nodes: Node[]): Expression[] => nodes.map(part);
    const fields = (value: (each: Node) => Expression): Expression[] => {
      const names = operands.filter((_, at) => at % 2 === 0).map(({ text }) => text);
      const repeated = names.find((name, at) => names.indexOf(name) < at);
      if (repeated) throw scope.fault(node, `the field ${repeated} is given twice`);
      return operands.map((each, at) => (at % 2 === 0 ? write.literal(each.text) : value(each)));
    };

    switch (node.type) {
      case 'nat_number':
      case 'binary_number':
      case 'octal_number':
      case 'hex_number': {
        const value = BigInt(node.type === 'nat_number' ? node.text : `${String(RADIXES[node.type])}${second.text}`);
        return value < 2n ** 31n ? write.integer(value) : write.primitive('within32Bits', write.integer(value));
      }
      case 'string':
        return write.literal(stringIn(node));
      case 'boolean':
        return write.literal(node.text === 'TRUE');
      case 'parentheses':
        return part(first);
      case 'label':
        return part(fieldOf(node, 'expression'));
      case 'conj_list':
      case 'disj_list':
        return write[node.type === 'conj_list' ? 'and' : 'or'](...all(operands.flatMap(operandsOf)));
      case 'if_then_else':
        return write.if(part(first), part(second), part(operands[2]));
      case 'case':
        return operands
          .map((arm) => all(operandsOf(arm)) as [Expression, Expression?])
          .reduceRight(
            (rest, [condition, value]) => (value ? write.if(condition, value, rest) : condition),
            write.primitive('undefined', write.literal('no arm of the CASE applies')),
          );
      case 'let_in': {
        const symbols: number[] = [];
        const inner = scope.child(symbols);
        for (const unit of fieldsOf(node, 'definitions')) this.define(unit, inner);
        this.assertNoneAwaited(inner);
        return { kind: 'let', symbols, body: this.lower(fieldOf(node, 'expression') ?? node, inner), site: write.site };
      }

      case 'finite_set_literal':
        return write.primitive('set', ...all(operands));
      case 'tuple_literal':
        return write.primitive('list', ...all(operands));
      case 'record_literal':
        return write.primitive('mapping', ...fields(part));
      case 'set_of_records':
        return write.primitive('functionsWith', ...fields((each) => asSet(write, part(each))));
      case 'set_of_functions':
        return write.primitive('functionsBetween', asSet(write, part(first)), asSet(write, part(second)));
      case 'record_value':
        return fieldOfRecord(write, part(first), second.text);
      case 'function_evaluation': {
        const key = this.key(operands.slice(1), scope, write);
        if (first.type === 'function_literal') {
          const { valueAt: body } = this.binders.namedFunction(first, operandsOf(first).at(-1) ?? first, scope, write);
          const valueAt = this.tables.symbol({ name: 'function', body });
          return write.let(valueAt, write.name(valueAt, key));
        }
        const named = first.type === 'identifier_ref' ? scope.get(first.text) : undefined;
        return named?.kind === 'operator' && named.valueAt !== undefined
          ? write.name(named.valueAt, key)
          : write.primitive('valueAt', part(first), key);
      }
      case 'except':
        return operands.slice(1).reduce((f, update) => this.updated(f, update, scope), part(first));

      case 'step_expr_or_stutter':
      case 'step_expr_no_stutter':
        return this.withSubscript(node.type === 'step_expr_or_stutter', part(first), part(second), write);
      case 'fairness': {
        const action = this.withSubscript(false, part(second), part(first), write);
        return {
          kind: 'fair',
          strong: node.text.startsWith('S'),
          action,
          variables: scope.instance.variables,
          site: write.site,
        };
      }

      case 'prefixed_op':
      case 'subexpression':
        return this.prefixed(node, scope, 0);
      case 'real_number':
        return unsupported(write, 'a real number');
      case 'assume_prove':
      case 'proof_step_ref':
        return unsupported(write, 'a part of a proof');
      default:
        return this.binders.lower(node, scope, write) ?? this.application(node, scope, write);
    }
  }

  /** An expression or, for a parameter that takes arguments, an operator. */
  argument(node: Node, arity: number, scope: Scope): Expression {
    const wanted = arity === 0 ? 'a value' : `an operator of ${counted(arity, 'parameter')}`;
    if (arity === 0) {
      if (/^lambda$|_op_symbol$/.test(node.type))
        throw scope.fault(node, `an operator is given where ${wanted} is needed`);
      return this.lower(node, scope);
    }
    const write = this.at(node, scope);
    if (node.type === 'lambda') {
      const inner = scope.child();
      const { params } = this.parameters(node.children.slice(0, -1), inner);
      if (params.length !== arity) throw scope.fault(node, `${wanted} is needed here`);
      return { kind: 'lambda', params, body: this.lower(node.children.at(-1) ?? node, inner), site: write.site };
    }
    if (node.type === 'prefixed_op' || node.type === 'subexpression') return this.prefixed(node, scope, arity);
    const meaning = /^identifier_ref$|_op_symbol$/.test(node.type) ? this.meaningOf(node, scope) : undefined;
    if (meaning?.kind !== 'operator' || meaning.arities.length !== arity)
      throw scope.fault(node, `${wanted} is needed here`);
    return this.asLambda(arity, write, (args) => meaning.apply(write, args));
  }

  private asLambda(arity: number, write: Builder, apply: (args: Expression[]) => Expression): Expression {
    const params = Array.from({ length: arity }, () => this.tables.symbol({ name: '_' }));
    return { kind: 'lambda', params, body: apply(params.map((param) => write.name(param))), site: write.site };
  }

  private application(node: Node, scope: Scope, write: Builder): Expression {
    const { head, args } = headOf(node);
    if (node.type === 'bound_infix_op') {
      const other = clashingOperator(node);
      if (other) throw scope.fault(head, `${other.text} and ${head.text} need parentheses to say which comes first`);
      if (head.type === 'times')
        return this.binders.product(
          factorsOf(node).map((factor) => this.lower(factor, scope)),
          write,
        );
    }
    const meaning = this.meaningOf(head, scope);
    if (meaning.kind !== 'operator')
      throw scope.fault(head, `${head.text} is a module or an instance, and has no value`);
    const applied = meaning.apply(write, this.arguments(head, args, meaning.arities, scope));
    return head.type === 'enabled' && applied.kind === 'enabled'
      ? { ...applied, variables: scope.instance.variables }
      : applied;
  }

  private arguments(head: Node, args: Node[], arities: number[], scope: Scope): Expression[] {
    if (args.length !== arities.length)
      throw scope.fault(head, `${head.text} takes ${counted(arities.length, 'argument')}, and is given ${args.length}`);
    return args.map((arg, at) => this.argument(arg, arities[at] ?? 0, scope));
  }

  private meaningOf(head: Node, scope: Scope, within: Pick<Scope, 'get'> = scope): Meaning {
    const name = NUMBER_SETS[head.type] ?? nameOf(head);
    const meaning = within.get(name) ?? LANGUAGE.get(name);
    if (meaning) return meaning;
    if (head.type === 'prev_func_val') throw scope.fault(head, '@ has a meaning only in an EXCEPT');
    throw undefinedName(head, scope);
  }

  /** `Inner(a)!Op(b)`, or a part of a definition, as `Inv!2` is. With an arity, it is an operator that is an argument. */
  private prefixed(node: Node, scope: Scope, arity: number): Expression {
    const write = this.at(node, scope);
    const steps = node.children
      .flatMap((child) => (child.type === 'subexpr_prefix' ? child.children : child))
      .map((step) => (step.type === 'subexpr_component' ? (step.children[0] ?? step) : step));
    const resolve = ([step = node, ...rest]: Node[], within: Pick<Scope, 'get'>, given?: Expression[]): Expression => {
      const { head, args } = headOf(step);
      const meaning = this.meaningOf(head, scope, within);
      if (meaning.kind === 'module' || (meaning.kind === 'instance' && rest.length === 0))
        throw scope.fault(head, `${head.text} has no value`);
      if (meaning.kind === 'instance')
        return this.underInstance(
          meaning,
          this.arguments(head, args, meaning.arities, scope),
          resolve(rest, meaning.members, given),
          write,
        );
      if (rest.length > 0) {
        const found = meaning.arities.length === 0 && meaning.origin && subexpression(meaning.origin.node, rest);
        return found && meaning.origin
          ? this.lower(found, meaning.origin.scope.without(found))
          : unsupported(write, `the subexpression ${node.text}`);
      }
      if (given && given.length !== meaning.arities.length)
        throw scope.fault(head, `an operator of ${counted(arity, 'parameter')} is needed here`);
      return meaning.apply(write, given ?? this.arguments(head, args, meaning.arities, scope));
    };
    return arity === 0 ? resolve(steps, scope) : this.asLambda(arity, write, (args) => resolve(steps, scope, args));
  }

  private underInstance(
    { params, inner }: NamedInstance,
    args: Expression[],
    use: Expression,
    write: Builder,
  ): Expression {
    if (params.length === 0) return use;
    const body: Expression = { kind: 'let', symbols: inner, body: use, site: write.site };
    const operator = this.tables.symbol({ name: 'instance', body: { kind: 'lambda', params, body, site: write.site } });
    return write.let(operator, write.name(operator, ...args));
  }

  private key(nodes: Node[], scope: Scope, write: Builder): Expression {
    const [only, ...more] = nodes.map((node) => this.lower(node, scope));
    return only && more.length === 0 ? only : write.primitive('list', ...(only ? [only] : []), ...more);
  }

  /** Outside the domain, EXCEPT changes nothing. */
  private updated(start: Expression, update: Node, scope: Scope): Expression {
    const write = this.at(update, scope);
    const local = (name: string, body: Expression): number => this.tables.symbol({ name, body });
    const along = (value: Expression, [step, ...rest]: Node[]): Expression => {
      const old = local('@', value);
      if (!step) {
        const inner = scope.child();
        inner.names.set('(prev_func_val)', symbolic(old));
        return write.let(old, this.lower(fieldOf(update, 'new_val') ?? update, inner));
      }
      const key =
        step.type === 'except_update_fn_appl'
          ? this.key(step.children, scope, write)
          : write.literal(step.children[0]?.text ?? '');
      const place = local('place', write.primitive('position', write.name(old), key));
      const [f, at] = [write.name(old), write.name(place)];
      const changed = write.primitive('withPosition', f, at, along(write.primitive('atPosition', f, at), rest));
      const idle = write.primitive('suspect', f, write.literal(IDLE_EXCEPT));
      return write.let(old, write.let(place, write.if(write.primitive('less', at, write.integer(0)), idle, changed)));
    };
    return along(
      start,
      fieldsOf(update, 'update_specifier').flatMap(({ children }) => children),
    );
  }

  private withSubscript(
    allowsStuttering: boolean,
    action: Expression,
    subscript: Expression,
    write: Builder,
  ): Expression {
    const unchanged: Expression = { kind: 'unchanged', body: subscript, site: write.site };
    const whole = allowsStuttering ? write.or(unchanged, action) : write.and(action, write.not(unchanged));
    this.subscripted.set(whole, { allowsStuttering, action });
    return whole;
  }
}

/** The name or the symbol of an application, and its arguments. */
function headOf(node: Node): { head: Node; args: Node[] } {
  const head = node.type.startsWith('bound_') ? (fieldOf(node, 'symbol') ?? fieldOf(node, 'name') ?? node) : node;
  return { head, args: head === node ? [] : node.children.filter((child) => child !== head) };
}

/** `A \X B \X C` is one product of three. */
function factorsOf(node: Node): Node[] {
  const { head, args } = headOf(node);
  const [left, right] = args;
  return node.type === 'bound_infix_op' && head.type === 'times' && left && right
    ? [...factorsOf(left), right]
    : [node];
}

export function stringIn({ text }: Pick<Node, 'text'>): string {
  return text.slice(1, -1).replace(/\\(.)/gs, (_, character: string) => ESCAPES[character] ?? character);
}
