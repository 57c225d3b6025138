/**
 * Finds the literals that a model keeps, or compares, where it has the members of some set, as it does the "none" of a
 * lock that nobody holds. It infers types by unification, with the set's members as a type of their own. Where it does
 * not know an operator, it joins nothing, so it may miss such a literal but hardly finds a wrong one.
 */
import { partsOfExpression, type Expression, type Specification } from '../ir/specification.js';

export type LiteralExpression = Extract<Expression, { kind: 'literal' }>;

/** A call is unfolded each time, since a helper may serve values of several types. */
const MOST_EXPRESSIONS = 500_000;
const [MEMBER, KEY, VALUE] = ['member', 'key', 'value'];

/** Of the values that may stand in one another's place. */
class Type {
  private same: Type | undefined;
  private readonly parts = new Map<string, Type>();

  get root(): Type {
    let root = this.same ?? this;
    while (root.same) root = root.same;
    if (this.same) this.same = root;
    return root;
  }

  part(name: string): Type {
    const { parts } = this.root;
    const part = parts.get(name) ?? new Type();
    parts.set(name, part);
    return part;
  }

  join(other: Type | undefined): this {
    const [kept, merged] = [this.root, other?.root];
    if (!merged || merged === kept) return this;
    merged.same = kept;
    for (const [name, part] of merged.parts) kept.part(name).join(part);
    return this;
  }

  with(name: string, ...parts: (Type | undefined)[]): this {
    for (const part of parts) this.part(name).join(part);
    return this;
  }
}

/** What an expression or a name stands for. */
interface Typed {
  type: Type;
  /** If it is one, such as the name of a field. */
  literal?: LiteralExpression;
  apply?: (args: Typed[]) => Typed;
}

type Scope = ReadonlyMap<number, Typed>;

export interface Namesake {
  literal: LiteralExpression;
  /** The step asks whether something is this value. */
  isTested: boolean;
}

/** `sets` are expressions of the specification. */
export function literalsAmong(sets: Expression[], specification: Specification): Namesake[] {
  const inference = new Inference(specification, new Set(sets));
  inference.of(specification.init.body, new Map());
  inference.tested.clear();
  inference.of(specification.step.body, new Map());
  return inference.literals
    .filter(([, type]) => type.root === inference.member.root)
    .map(([literal, type]) => ({ literal, isTested: inference.tested.has(type) }));
}

class Inference {
  readonly member = new Type();
  readonly literals: [LiteralExpression, Type][] = [];
  /** The operands of its comparisons, as they were before any was joined. */
  readonly tested = new Set<Type>();
  private readonly variables = new Type();
  private readonly open = new Set<number>();
  private expressions = 0;

  constructor(
    private readonly specification: Specification,
    private readonly sets: ReadonlySet<Expression>,
  ) {}

  of(expression: Expression, scope: Scope): Typed {
    const typeOf = (part: Expression): Type => this.of(part, scope).type;
    if (this.sets.has(expression)) return { type: new Type().with(MEMBER, this.member) };
    if (this.expressions++ > MOST_EXPRESSIONS) return { type: new Type() };
    switch (expression.kind) {
      case 'literal': {
        const type = new Type();
        this.literals.push([expression, type]);
        return { type, literal: expression };
      }
      case 'variable':
        return { type: this.variables.part(String(expression.index)) };
      case 'name':
        return this.use(expression.symbol, expression.args, scope);
      case 'let':
      case 'prime':
        return this.of(expression.body, scope);
      case 'lambda': {
        const { params, body } = expression;
        const given = (args: Typed[]): [number, Typed][] => params.map((param, at) => [param, args[at] ?? unknown()]);
        return { type: new Type(), apply: (args) => this.of(body, new Map([...scope, ...given(args)])) };
      }
      case 'if':
        typeOf(expression.condition);
        return { type: typeOf(expression.whenTrue).join(typeOf(expression.whenFalse)) };
      case 'assign': {
        const [target, value] = [typeOf(expression.target), typeOf(expression.value)];
        target.join(expression.isMember ? value.part(MEMBER) : value);
        if (expression.target.kind !== 'prime') this.tested.add(target).add(value);
        return unknown();
      }
      case 'binder': {
        const { binder, symbol, body } = expression;
        const set = typeOf(expression.set);
        const member = set.part(MEMBER);
        const { type } = this.of(body, new Map([...scope, [symbol, { type: member }]]));
        if (binder === 'tabulate') return { type: new Type().with(KEY, member).with(VALUE, type) };
        if (binder === 'image') return { type: new Type().with(MEMBER, type) };
        return { type: binder === 'filter' ? set : binder === 'choose' ? member : new Type() };
      }
      case 'primitive': {
        const args = expression.args.map((each) => this.of(each, scope));
        if (expression.name === 'equal') for (const { type } of args) this.tested.add(type);
        // A position in a function stands for its key.
        const literal = expression.name === 'position' ? args[1]?.literal : undefined;
        return { type: resultOf(expression.name, args) ?? new Type(), literal };
      }
      default:
        partsOfExpression(expression).forEach(typeOf);
        return unknown();
    }
  }

  private use(symbol: number, given: Expression[], scope: Scope): Typed {
    const args = given.map((each) => this.of(each, scope));
    const { body } = this.specification.symbols[symbol] ?? {};
    if (this.open.has(symbol)) return unknown();
    this.open.add(symbol);
    const named = scope.get(symbol) ?? (body ? this.of(body, scope) : unknown());
    const result = args.length > 0 ? (named.apply?.(args) ?? unknown()) : named;
    this.open.delete(symbol);
    return result;
  }
}

function unknown(): Typed {
  return { type: new Type() };
}

function resultOf(primitive: string, args: Typed[]): Type | undefined {
  const types = args.map(({ type }) => type);
  const [first = new Type(), second, third] = types;
  /** Each field of a record, and each place of a tuple, has a type of its own. */
  const field = (at: number): string => {
    const key = args[at]?.literal?.value;
    return key === undefined ? VALUE : typeof key === 'object' && 'integer' in key ? key.integer : JSON.stringify(key);
  };
  switch (primitive) {
    case 'equal':
    case 'subset':
      return void first.join(second);
    case 'contains':
      return void first.with(MEMBER, second);
    case 'union':
    case 'intersection':
    case 'difference':
    case 'lazyUnion':
    case 'lazyIntersection':
    case 'lazyDifference':
    case 'concat':
    case 'sequenceConcat':
    case 'merge':
      return first.join(second);
    case 'asInteger':
    case 'asSequence':
    case 'asSet':
    case 'asFunction':
    case 'within32Bits':
    case 'suspect':
    case 'tail':
    case 'sequenceTail':
      return first;
    case 'set':
      return new Type().with(MEMBER, ...types);
    case 'powerset':
      return new Type().with(MEMBER, first);
    case 'keys':
    case 'domain':
      return new Type().with(MEMBER, first.part(KEY));
    case 'onlyMember':
    case 'leastMember':
      return first.part(MEMBER);
    case 'append':
      return first.with(VALUE, second);
    case 'head':
    case 'nth':
      return first.part(VALUE);
    case 'get':
      return first.with(KEY, second).part(VALUE);
    case 'put':
    case 'replace':
      return first.with(KEY, second).with(VALUE, third);
    case 'replaceBy':
      return first.with(KEY, second).with(VALUE, args[2]?.apply?.([{ type: first.part(VALUE) }]).type);
    case 'map':
      return types.reduce((map, pair) => map.with(KEY, pair.part('1')).with(VALUE, pair.part('2')), new Type());
    case 'tuple':
    case 'list':
      return types.reduce((tuple, part, at) => tuple.with(String(at + 1), part), new Type());
    case 'record':
    case 'mapping':
      return types.reduce((record, part, at) => (at % 2 ? record.with(field(at - 1), part) : record), new Type());
    case 'position':
      if (field(1) === VALUE) first.with(KEY, second);
      return undefined;
    case 'valueAt':
      return field(1) === VALUE ? first.with(KEY, second).part(VALUE) : first.part(field(1));
    case 'field':
    case 'component':
    case 'atPosition':
      return first.part(field(1));
    case 'withField':
    case 'withPosition':
      return first.with(field(1), third);
    default:
      return undefined;
  }
}
