/** Lowers Quint's syntax trees to a specification. Names are resolved from the modules as written, never flattened. */
import { SpecificationTables, type Builder } from '../../../core/ir/builder.js';
import { Unsupported } from '../../../core/ir/failure.js';
import type { Expression, Roots, Specification } from '../../../core/ir/specification.js';
import type { App } from '../expressions.js';
import type { Member, Namespace } from '../instances.js';
import type { QuintEx } from '../library.js';
import type { ParsedSpec } from '../parse.js';
import { BINDERS, FORMS, PRIMITIVES } from './operators.js';

/** The module in which an expression is written, and the symbols of the local names around it. */
interface Scope {
  home: Namespace;
  locals: ReadonlyMap<string, number>;
}

type VariableUse = Extract<Expression, { kind: 'variable' }>;

export class UnsetConstant extends Unsupported {}

export class Lowering {
  readonly tables = new SpecificationTables();
  private readonly symbols = new Map<Member, number>();
  /** The variables that have been met, with their uses. */
  private readonly variables = new Map<Member, VariableUse[]>();

  constructor(private readonly spec: ParsedSpec) {}

  /** Throws Unsupported for what the core cannot check. */
  lower(expression: QuintEx, home: Namespace): Expression {
    return this.expression(expression, { home, locals: new Map() });
  }

  /** The state has the variables that these roots use, in the order of their declarations. */
  specification(roots: Roots<Expression> & Pick<Specification, 'symmetry'>): Specification & { members: Member[] } {
    const members = [...this.variables.keys()].sort(
      (a, b) =>
        a.home.instance.prefix.localeCompare(b.home.instance.prefix) || Number(a.definition.id - b.definition.id),
    );
    for (const [index, member] of members.entries())
      for (const use of this.variables.get(member) ?? []) use.index = index;
    const names = members.map(spellingOf);
    const variables = members.map((member, at) =>
      names.indexOf(names[at] ?? '') === names.lastIndexOf(names[at] ?? '') ? spellingOf(member) : fullNameOf(member),
    );
    return { ...roots, variables, members, symbols: this.tables.symbols, ...this.tables.sites };
  }

  private expression(expression: QuintEx, scope: Scope): Expression {
    const write = this.tables.at(this.spec.locate(expression.id), this.spec.excerptOf(expression.id));
    switch (expression.kind) {
      case 'bool':
      case 'str':
        return write.literal(expression.value);
      case 'int':
        return write.integer(expression.value);
      case 'name':
        return this.use({ ...expression, kind: 'app', opcode: expression.name, args: [] }, scope, write);
      case 'app':
        return this.use(expression, scope, write);
      case 'lambda': {
        const { symbols: params, inner } = this.binding(scope, ...expression.params.map(({ name }) => name));
        return { kind: 'lambda', params, body: this.expression(expression.expr, inner), site: write.site };
      }
      case 'let':
        return this.let(expression, scope, write);
    }
  }

  private let({ opdef, expr }: Extract<QuintEx, { kind: 'let' }>, scope: Scope, write: Builder): Expression {
    const symbol = this.tables.symbol({ name: opdef.name });
    const inner = { ...scope, locals: new Map(scope.locals).set(opdef.name, symbol) };
    if (opdef.qualifier === 'nondet' && opdef.expr.kind === 'app') {
      const [from] = opdef.expr.args;
      // `apalache::generate` stands for any value of its type.
      const set = opdef.expr.opcode === 'oneOf' && from ? this.expression(from, scope) : write.primitive('integers');
      const body = this.expression(expr, inner);
      return { kind: 'binder', binder: 'exists', symbol, set, body, thorough: true, site: write.site };
    }
    this.tables.symbols[symbol] = { name: opdef.name, body: this.expression(opdef.expr, scope) };
    return write.let(symbol, this.expression(expr, inner));
  }

  private use(use: App, scope: Scope, write: Builder): Expression {
    const [local, member] = [scope.locals.get(use.opcode), scope.home.members.get(use.opcode)];
    if (local === undefined && member?.definition.kind === 'var') {
      const variable: VariableUse = { kind: 'variable', index: -1, site: write.site };
      if (!this.variables.get(member)?.push(variable)) this.variables.set(member, [variable]);
      return variable;
    }
    const symbol = local ?? (member && this.symbolOf(member, write));
    if (symbol === undefined) return this.builtIn(use, scope, write);
    return write.name(symbol, ...use.args.map((arg) => this.expression(arg, scope)));
  }

  private symbolOf(member: Member, { site }: Builder): number {
    const known = this.symbols.get(member);
    if (known !== undefined) return known;
    const { definition, home } = member;
    const { name } = definition;
    const given = definition.kind === 'const' ? home.instance.valueOf(definition.id) : undefined;
    const expr =
      definition.kind === 'def' ? definition.expr : definition.kind === 'assume' ? definition.assumption : given?.expr;
    if (!expr) throw new UnsetConstant(`the constant ${name}, which has no value`, site);
    const qualifiedName = spellingOf(member) === name ? fullNameOf(member) : spellingOf(member);
    const body = this.lower(expr, given?.home ?? home);
    const symbol = this.tables.symbol({
      name,
      qualifiedName: home.instance.root.members.get(name) === member && !home.instance.prefix ? name : qualifiedName,
      body,
    });
    this.symbols.set(member, symbol);
    return symbol;
  }

  private builtIn({ opcode, args }: App, scope: Scope, write: Builder): Expression {
    const { site } = write;
    const [first, second] = args as [QuintEx, QuintEx];
    const binder = BINDERS.get(opcode);
    if (binder && args.length > 0) {
      const set = this.expression(first, scope);
      // Quint's evaluator goes through every member.
      return { kind: 'binder', binder, set, ...this.applied(second, scope, write), thorough: true, site };
    }
    if (opcode === 'reps' && args.length > 0) {
      const count = this.expression(first, scope);
      const { symbol, body } = this.applied(second, scope, write);
      return { kind: 'repeat', count, symbol, action: body, site };
    }
    if (opcode === 'matchVariant') return this.match(args, scope, write);

    // Only a variable can be assigned, so in `x' = x` a pick that is called x too hides it on the right alone.
    const assignsVariable =
      opcode === 'assign' && first.kind === 'name' && scope.home.members.get(first.name)?.definition.kind === 'var';
    const operands = args.map((arg, at) =>
      assignsVariable && at === 0 ? this.lower(arg, scope.home) : this.expression(arg, scope),
    );
    const [primitive, form] = [PRIMITIVES.get(opcode), FORMS.get(opcode)];
    const isBare = args.length === 0 && !/^(Int|Nat|Bool|Set|List|Map|Tup|Rec|and|or)$/.test(opcode);
    if (primitive && !isBare) return write.primitive(primitive, ...operands);
    if (form && !isBare) return form(write, ...operands);
    throw new Unsupported(`${opcode} in this place`, site);
  }

  private match([subject, ...cases]: QuintEx[], scope: Scope, write: Builder): Expression {
    const variant = this.tables.symbol({ name: 'match', body: subject && this.expression(subject, scope) });
    const part = (name: 'variantLabel' | 'variantValue'): Expression => write.primitive(name, write.name(variant));
    const casesFrom = (at: number): Expression => {
      const [label, handler] = cases.slice(at);
      if (!label || !handler) return write.primitive('undefined', write.literal('no case matches'));
      if (label.kind !== 'str') throw new Unsupported('matchVariant in this form', write.site);
      const { symbol, body } = this.applied(handler, scope, write);
      this.tables.symbols[symbol] = { name: this.tables.symbols[symbol]?.name ?? '_', body: part('variantValue') };
      const arm = write.let(symbol, body);
      if (label.value === '_') return arm;
      return write.if(
        write.primitive('equal', part('variantLabel'), write.literal(label.value)),
        arm,
        casesFrom(at + 2),
      );
    };
    return write.let(variant, casesFrom(0));
  }

  /** An operator of one parameter, applied to a new symbol. */
  private applied(operator: QuintEx, scope: Scope, write: Builder): { symbol: number; body: Expression } {
    const lowered = this.expression(operator, scope);
    if (lowered.kind === 'lambda') return { symbol: lowered.params[0] ?? -1, body: lowered.body };
    const symbol = this.tables.symbol({ name: '_' });
    const named = this.tables.symbol({ name: 'operator', body: lowered });
    return { symbol, body: write.let(named, write.name(named, write.name(symbol))) };
  }

  private binding(scope: Scope, ...names: string[]): { symbols: number[]; inner: Scope } {
    const locals = new Map(scope.locals);
    const symbols = names.map((name) => {
      // Quint makes up a name for a parameter that the author took apart as a tuple.
      const symbol = this.tables.symbol({ name: name.startsWith('quintTupledLambdaParam') ? '_' : name });
      locals.set(name, symbol);
      return symbol;
    });
    return { symbols, inner: { ...scope, locals } };
  }
}

/** The shortest name that its instance has for it, after that instance's own. */
function spellingOf(member: Member): string {
  const { prefix, root } = member.home.instance;
  const spellings = [...root.members].flatMap(([name, each]) => (each === member ? name : []));
  return prefix + (spellings.sort((a, b) => a.length - b.length)[0] ?? member.definition.name);
}

function fullNameOf({ home, definition }: Member): string {
  return `${home.instance.prefix}${home.module.name}::${definition.name}`;
}
