/** The types of a model's variables, as far as their annotations, or the expressions that they are given, show them. */
import { partsOfExpression, type Expression, type Specification } from '../../core/ir/specification.js';
import { notationOf, parseType, partOf, typeFrom, type ValueType } from '../../kit/value-types.js';
import type { Task } from '../../language.js';
import { lowerModel } from './lower/index.js';
import { loadModel } from './model.js';
import { withTranslations } from './pluscal/model.js';

type Scope = ReadonlyMap<number, ValueType>;
type Primitive = Extract<Expression, { kind: 'primitive' }>;

/** A variable may be given another's value, which the round before has typed. */
const ROUNDS = 3;
const MOST_VISITS = 200_000;
const DEEPEST = 12;
const ANNOTATION = /@type:([^;]*);\s*(?:\*\)\s*)?(\w+)/g;
/** Where one place has several forms, the earliest counts. A `list` is written `<<a, b>>`, and so may be any of three. */
const FORMS = ['Seq', 'map', 'tuple', 'list', 'record', 'Set'];
const [BOOL, INT, STR] = ['Bool', 'Int', 'Str'].map((form) => typeFrom(form));

/** In Apalache's notation. Throws a Refusal for a model that the built-in checker cannot read. */
export function variableTypesOf(task: Task): Record<string, string> {
  const model = withTranslations(loadModel(task.spec, task));
  const { specification } = lowerModel(model, task.sources);
  const annotations = model.modules.flatMap(({ file }) => [...file.text.matchAll(ANNOTATION)]);
  const inferred = new Inference(specification).variables;
  return Object.fromEntries(
    specification.variables.flatMap((name, index) => {
      const written = annotations.find(([, , annotated]) => annotated === name)?.[1]?.replaceAll('\\*', '');
      const type = parseType(written ?? '') ?? settled(inferred[index]);
      return type ? [[name, notationOf(type)]] : [];
    }),
  );
}

class Inference {
  readonly variables: ValueType[] = [];
  private readonly open = new Set<number>();
  private visits = 0;

  constructor(private readonly specification: Specification) {
    const { init, step, invariants } = specification;
    for (let round = 0; round < ROUNDS; round++) {
      this.visits = 0;
      for (const { body } of [init, ...invariants, step]) this.typeOf(body, new Map());
    }
  }

  /** On the way, it notes what each variable is said to equal, or to be a member of. */
  private typeOf(expression: Expression, scope: Scope): ValueType {
    if (++this.visits > MOST_VISITS) return undefined;
    const inner = (part: Expression): ValueType => this.typeOf(part, scope);
    switch (expression.kind) {
      case 'literal': {
        const { value } = expression;
        return typeof value === 'boolean' ? BOOL : typeof value === 'object' && 'integer' in value ? INT : STR;
      }
      case 'variable':
        return this.variables[expression.index];
      case 'name':
        return this.call(expression.symbol, expression.args.map(inner), scope);
      case 'let': {
        const locals = new Map(scope);
        for (const symbol of expression.symbols)
          if (this.specification.symbols[symbol]?.body?.kind !== 'lambda')
            locals.set(symbol, this.call(symbol, [], locals));
        return this.typeOf(expression.body, locals);
      }
      case 'prime':
        return inner(expression.body);
      case 'if':
        inner(expression.condition);
        return joined(inner(expression.whenTrue), inner(expression.whenFalse));
      case 'binder': {
        const member = memberOf(inner(expression.set));
        const body = this.typeOf(expression.body, new Map(scope).set(expression.symbol, member));
        const made = {
          tabulate: typeFrom('map', member, body),
          image: setOf(body),
          filter: setOf(member),
          choose: member,
        };
        return { ...made, exists: BOOL, forall: BOOL }[expression.binder];
      }
      case 'assign': {
        const [value, index] = [inner(expression.value), this.variableIn(expression.target)];
        if (index !== undefined)
          this.variables[index] = joined(this.variables[index], expression.isMember ? memberOf(value) : value);
        return BOOL;
      }
      case 'primitive':
        return resultOf(expression, expression.args.map(inner));
      default:
        partsOfExpression(expression).forEach(inner);
        return undefined;
    }
  }

  private call(symbol: number, args: ValueType[], scope: Scope): ValueType {
    const body = this.specification.symbols[symbol]?.body;
    if (scope.has(symbol) || !body || this.open.has(symbol)) return scope.get(symbol);
    this.open.add(symbol);
    const given = body.kind === 'lambda' ? body.params.map((param, at) => [param, args[at]] as const) : [];
    const type = this.typeOf(body.kind === 'lambda' ? body.body : body, new Map([...scope, ...given]));
    this.open.delete(symbol);
    return type;
  }

  /** An instance's variable is a definition that stands for the model's. */
  private variableIn(target: Expression, depth = 0): number | undefined {
    if (target.kind === 'variable') return target.index;
    const body =
      target.kind === 'prime' ? target.body : target.kind === 'name' && this.specification.symbols[target.symbol]?.body;
    return body && depth < DEEPEST ? this.variableIn(body, depth + 1) : undefined;
  }
}

function resultOf({ name, args }: Primitive, types: ValueType[]): ValueType {
  const [first, second, third] = types;
  const keyAt = (at: number): string | undefined => {
    const key = args[at];
    if (key?.kind !== 'literal' || typeof key.value === 'boolean') return undefined;
    return typeof key.value === 'string'
      ? key.value
      : 'integer' in key.value
        ? String(Number(key.value.integer) - 1)
        : undefined;
  };
  const fields = (form: string, typeOfField: (type: ValueType) => ValueType): ValueType => ({
    form,
    parts: new Map(types.flatMap((type, at) => (at % 2 ? [[keyAt(at - 1) ?? '', typeOfField(type)] as const] : []))),
  });
  switch (name) {
    case 'set':
      return setOf(types.reduce(joined, undefined));
    case 'list':
      return { form: 'list', parts: new Map(types.map((type, at) => [String(at), type])) };
    case 'mapping':
      return fields('record', (type) => type);
    case 'functionsWith':
      return setOf(fields(first === INT ? 'tuple' : 'record', memberOf));
    case 'functionsBetween':
      return setOf(typeFrom('map', memberOf(first), memberOf(second)));
    case 'map':
      return typeFrom('map', partOf(first, 0), partOf(first, 1));
    case 'powerset':
      return setOf(first);
    case 'listsOver':
      return setOf(typeFrom('Seq', memberOf(first)));
    case 'unionOfAll':
      return memberOf(first);
    case 'domain':
      return setOf(first?.form === 'map' ? partOf(first, 0) : first?.form === 'Seq' ? INT : undefined);
    case 'valueAt':
    case 'atPosition':
    case 'head':
      return first && /^(record|tuple|list)$/.test(first.form) ? partOf(first, keyAt(1) ?? '') : itemOf(first);
    case 'withPosition':
      return first?.form === 'map' ? joined(first, typeFrom('map', undefined, third)) : first;
    case 'append':
      return typeFrom('Seq', joined(itemOf(first), second));
    case 'sequenceConcat':
    case 'sequenceTail':
    case 'subsequence':
    case 'select':
      return first === STR
        ? STR
        : typeFrom('Seq', joined(itemOf(first), name === 'sequenceConcat' ? itemOf(second) : undefined));
    case 'lazyUnion':
    case 'merge':
      return joined(first, second);
    case 'naturals':
    case 'integers':
    case 'interval':
      return setOf(INT);
    case 'strings':
      return setOf(STR);
    default:
      if (/^(within32Bits|asInteger|modulo|sequenceLength)$/.test(name)) return INT;
      return /^(as[A-Z]\w+|suspect|setWhere|lazyIntersection|lazyDifference)$/.test(name) ? first : undefined;
  }
}

function setOf(member: ValueType): ValueType {
  return typeFrom('Set', member);
}

function memberOf(set: ValueType): ValueType {
  return set?.form === 'Set' ? partOf(set, 0) : undefined;
}

/** What applying it gives. */
function itemOf(type: ValueType): ValueType {
  if (!type || type.form === 'Set') return undefined;
  return type.form === 'map' ? partOf(type, 1) : [...type.parts.values()].reduce(joined, undefined);
}

/** A value such as "none" may share a place with values that have parts, and it is those whose form is in question. */
function joined(a: ValueType, b: ValueType): ValueType {
  if (!a || !b || a === b) return a ?? b;
  const form = FORMS.find((each) => each === a.form || each === b.form);
  if (form === undefined) return a;
  if (
    form === 'Seq' ||
    (form === 'list' && a.form === b.form && a.parts.size !== b.parts.size && a.parts.size * b.parts.size > 0)
  )
    return typeFrom('Seq', joined(itemOf(a), itemOf(b)));
  if (form === 'map') {
    const [first, second] = [a, b].map((each) => (each.form === 'map' ? partOf(each, 0) : undefined));
    return typeFrom('map', joined(first, second), joined(itemOf(a), itemOf(b)));
  }
  const [main, other] = a.form === form ? [a, b] : [b, a];
  if (other.form !== form && other.form !== 'list') return main.parts.size > 0 ? main : other;
  const places = new Set([...main.parts.keys(), ...other.parts.keys()]);
  return { form, parts: new Map([...places].map((at) => [at, joined(partOf(a, at), partOf(b, at))])) };
}

/** A list whose items differ in type can only be a tuple. */
function settled(type: ValueType, depth = 0): ValueType {
  if (!type || depth > DEEPEST) return undefined;
  const parts = new Map([...type.parts].map(([at, part]) => [at, settled(part, depth + 1)]));
  if (type.form !== 'list') return { ...type, parts };
  const forms = new Set([...parts.values()].flatMap((part) => part?.form ?? []));
  return forms.size > 1 ? { form: 'tuple', parts } : typeFrom('Seq', settled(itemOf(type), depth + 1));
}
