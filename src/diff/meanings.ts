/**
 * What an expression of the core says, as digests that a rewording leaves alone. Each helper is put in for its name, a
 * bound name counts by its place, and the operands of an operator that ignores their order are sorted.
 */
import { partsOfExpression, type Expression, type Specification } from '../../engines/core/ir/specification.js';
import { sha256 } from '../../engines/kit/sources.js';

export interface Meaning {
  /** Of all that it uses. */
  exact: string;
  /** The same, but an action counts by its name, since a change to it is reported as that. */
  byName: string;
  /** The same again, but a subscript that lists every variable counts as just that, whichever they are. */
  byRole: string;
  head: string;
  parts: Meaning[];
  /** That of the definition that it came from. It is no part of a digest. */
  name?: string;
}

/** An expression with what its names stand for. An argument is one too, so it means what its text would in that place. */
interface Closure {
  body: Expression;
  scope: Scope;
  known: Map<string, Meaning>;
}

type Binding = Meaning | Closure;
type Scope = ReadonlyMap<number, Binding>;

const ASSOCIATIVE = new Set(['and', 'or', 'add', 'multiply', 'union', 'intersection']);
const COMMUTATIVE = new Set([...ASSOCIATIVE, 'equal', 'set', 'variables', 'fields', 'lazyUnion']);
const MIRRORED = new Map([
  ['greater', 'less'],
  ['atLeast', 'atMost'],
]);
const DUAL_PAIRS = Object.entries({ and: 'or', forall: 'exists', less: 'atMost', always: 'eventually' });
const DUALS = new Map([...DUAL_PAIRS, ...DUAL_PAIRS.map(([one, other]) => [other, one] as const)]);
/** These give their first operand. */
const CHECKS = new Set(['asInteger', 'asSequence', 'asSet', 'within32Bits', 'suspect', 'memoized']);

export function meaningFrom(head: string, ...operands: Meaning[]): Meaning {
  const parts = operands.flatMap((each) => (ASSOCIATIVE.has(head) && each.head === head ? each.parts : each));
  if (ASSOCIATIVE.has(head) && parts[0] && !parts[1]) return parts[0];
  const digest = (way: 'exact' | 'byName' | 'byRole'): string => {
    const digests = parts.map((part) => part[way]);
    return sha256(JSON.stringify([head, COMMUTATIVE.has(head) ? digests.sort() : digests]));
  };
  return { head, parts, exact: digest('exact'), byName: digest('byName'), byRole: digest('byRole') };
}

export class Meanings {
  /** The conditions that the initial states and the step assert. */
  readonly assertions: Meaning[];
  private readonly asserted = new Map<string, Meaning>();
  private readonly globals = new Map<number, Closure>();
  /** The recursive definitions that are being unfolded. */
  private readonly open = new Map<number, Meaning>();
  private readonly uses = new Map<number, number[]>();
  private readonly recursive = new Map<number, boolean>();
  private readonly step: Meaning;

  /** `actions` has the name of each symbol that is an action. */
  constructor(
    private readonly specification: Specification,
    private readonly actions: ReadonlyMap<number, string>,
  ) {
    this.of(specification.init.body);
    this.step = this.of(specification.step.body);
    this.assertions = [...this.asserted.values()];
  }

  /** `depth` counts the names that are bound around it. */
  of(expression: Expression, scope: Scope = new Map(), depth = 0): Meaning {
    const inner = (part: Expression): Meaning => this.of(part, scope, depth);
    const binding = (symbols: number[], body: Expression): Meaning =>
      this.of(
        body,
        new Map([...scope, ...symbols.map((each, at) => [each, bound(depth + at)] as const)]),
        depth + symbols.length,
      );
    switch (expression.kind) {
      case 'literal':
        return meaningFrom(JSON.stringify(expression.value));
      case 'variable':
        return meaningFrom(`variable ${String(this.specification.variables[expression.index])}`);
      case 'name':
        return this.use(
          expression.symbol,
          expression.args.map((each) => closure(each, scope)),
          scope,
          depth,
        );
      case 'let':
        return this.of(expression.body, this.withDefinitions(expression.symbols, scope), depth);
      case 'lambda':
        return meaningFrom(`lambda ${expression.params.length}`, binding(expression.params, expression.body));
      case 'binder':
        return meaningFrom(expression.binder, inner(expression.set), binding([expression.symbol], expression.body));
      case 'repeat':
        return meaningFrom('repeat', inner(expression.count), binding([expression.symbol], expression.action));
      case 'primitive':
        return this.primitive(expression.name, expression.args.map(inner));
      case 'assign':
        return meaningFrom(
          expression.isMember ? 'contains' : 'equal',
          inner(expression.value),
          inner(expression.target),
        );
      case 'changes':
      case 'unchanged':
        return meaningFrom(expression.kind, this.subscript(inner(expression.body)));
      case 'fair': {
        // Its action is the author's, and that the subscript changes.
        const parts = (expression.action.kind === 'and' ? expression.action.parts : [expression.action]).map(inner);
        const marked = parts.map((part) => (part.exact === this.step.exact ? known(part, 'the step') : part));
        return { ...meaningFrom(expression.strong ? 'strong' : 'weak', ...marked), parts };
      }
      case 'or': {
        const parts = expression.parts.map(inner);
        if (parts[0] && parts[1]?.head === 'failedAssertion') this.asserted.set(parts[0].exact, parts[0]);
        return meaningFrom('or', ...parts);
      }
      case 'if':
        return meaningFrom('if', ...[expression.condition, expression.whenTrue, expression.whenFalse].map(inner));
      case 'implies': {
        const parts = [inner(expression.premise), inner(expression.conclusion)] as const;
        return { ...meaningFrom('or', negationOf(parts[0]), parts[1]), head: 'implies', parts: [...parts] };
      }
      case 'composition':
      case 'sequence': {
        const head = expression.kind === 'sequence' && expression.observes ? 'expect' : expression.kind;
        return meaningFrom(head, inner(expression.first), inner(expression.second));
      }
      case 'unsupported':
        return meaningFrom(`unsupported ${expression.construct}`);
      default:
        return meaningFrom(expression.kind, ...partsOfExpression(expression).map(inner));
    }
  }

  private primitive(name: string, operands: Meaning[]): Meaning {
    const [first] = operands;
    if (first && CHECKS.has(name)) return first;
    if (first && name === 'not') return negationOf(first);
    if (first && name === 'assert') this.asserted.set(first.exact, first);
    // Its message holds a line number in PlusCal.
    if (name === 'failedAssertion') return meaningFrom(name);
    if (name === 'record' || name === 'mapping') {
      const fields = operands.flatMap((_, at) => (at % 2 ? [] : meaningFrom('field', ...operands.slice(at, at + 2))));
      return meaningFrom('fields', ...fields);
    }
    const mirrored = MIRRORED.get(name);
    return mirrored ? meaningFrom(mirrored, ...operands.toReversed()) : meaningFrom(name, ...operands);
  }

  /** One that lists every variable still does so when the model gains a variable. */
  private subscript(written: Meaning): Meaning {
    const listedIn = (each: Meaning): Meaning[] =>
      /^(list|tuple|set)$/.test(each.head) ? each.parts.flatMap(listedIn) : [each];
    const listed = meaningFrom('variables', ...listedIn(written));
    const heads = new Set(listed.parts.map(({ head }) => head));
    return this.specification.variables.every((name) => heads.has(`variable ${name}`))
      ? { ...listed, byRole: 'every variable' }
      : listed;
  }

  private use(symbol: number, args: Closure[], scope: Scope, depth: number): Meaning {
    const { name = '', body } = this.specification.symbols[symbol] ?? {};
    if (body && !scope.has(symbol) && !this.globals.has(symbol)) this.globals.set(symbol, closure(body, new Map()));
    let callee = this.open.get(symbol) ?? scope.get(symbol) ?? this.globals.get(symbol) ?? meaningFrom(`free ${name}`);
    if (body && 'body' in callee && this.isRecursive(symbol)) {
      this.open.set(symbol, bound(depth));
      callee = meaningFrom('recursion', this.applied(callee, [], depth + 1));
      this.open.delete(symbol);
    }
    const meaning = this.applied(callee, args, depth);
    if (!body) return meaning;
    const action = this.actions.get(symbol);
    if (action === undefined) return { ...meaning, name };
    const call = meaningFrom(`action ${action}`, ...args.map((each) => this.applied(each, [], depth)));
    return { ...meaning, head: 'action', byName: call.byName, byRole: call.byRole, name: action };
  }

  private applied(callee: Binding, args: Closure[], depth: number): Meaning {
    const values = args.map((each) => this.applied(each, [], depth));
    if (!('body' in callee)) return args.length > 0 ? meaningFrom('apply', callee, ...values) : callee;
    const { body, scope } = callee;
    const unfolded = (): Meaning => {
      if (args.length === 0) return this.of(body, scope, depth);
      if (body.kind === 'name' && body.args.length === 0) return this.use(body.symbol, args, scope, depth);
      if (body.kind !== 'lambda' || body.params.length !== args.length)
        return meaningFrom('apply', this.of(body, scope, depth), ...values);
      const given = args.map((each, at) => [body.params[at] ?? -1, each] as const);
      return this.of(body.body, new Map([...scope, ...given]), depth);
    };
    // Without this, helpers that each use the one before twice would take exponential time.
    const key = JSON.stringify([
      depth,
      values.map(({ exact }) => exact),
      [...this.open].map(([at, { exact }]) => [at, exact]),
    ]);
    const meaning = callee.known.get(key) ?? unfolded();
    callee.known.set(key, meaning);
    return meaning;
  }

  private withDefinitions(symbols: number[], outer: Scope): Scope {
    const scope = new Map(outer);
    for (const symbol of symbols) {
      const body = this.specification.symbols[symbol]?.body;
      if (body) scope.set(symbol, closure(body, scope));
    }
    return scope;
  }

  private isRecursive(symbol: number): boolean {
    if (!this.recursive.has(symbol)) {
      const reached = new Set(this.usedBy(symbol));
      for (const each of reached) for (const used of this.usedBy(each)) reached.add(used);
      this.recursive.set(symbol, reached.has(symbol));
    }
    return this.recursive.get(symbol) === true;
  }

  private usedBy(symbol: number): number[] {
    const namesIn = (expression: Expression): number[] => [
      ...(expression.kind === 'name' ? [expression.symbol] : []),
      ...partsOfExpression(expression).flatMap(namesIn),
    ];
    const body = this.specification.symbols[symbol]?.body;
    const used = this.uses.get(symbol) ?? (body ? namesIn(body) : []);
    this.uses.set(symbol, used);
    return used;
  }
}

const negations = new WeakMap<Meaning[], Meaning>();

/** A helper may be used many times over, so each is negated once. */
function negationOf(meaning: Meaning): Meaning {
  if (!DUALS.has(meaning.head)) return negatedInwards(meaning);
  const negation = negations.get(meaning.parts) ?? negatedInwards(meaning);
  negations.set(meaning.parts, negation);
  return negation;
}

function negatedInwards(meaning: Meaning): Meaning {
  const { head, parts } = meaning;
  const [first, second] = parts;
  const dual = DUALS.get(head);
  if (first && head === 'not') return first;
  if (first && second && head === 'implies') return meaningFrom('and', first, negationOf(second));
  if (!first || !dual) return meaningFrom('not', meaning);
  if (head === 'less' || head === 'atMost') return meaningFrom(dual, ...parts.toReversed());
  if (head === 'forall' || head === 'exists') return meaningFrom(dual, first, ...parts.slice(1).map(negationOf));
  return meaningFrom(dual, ...parts.map(negationOf));
}

function closure(body: Expression, scope: Scope): Closure {
  return { body, scope, known: new Map() };
}

function bound(depth: number): Meaning {
  return meaningFrom(`bound ${depth}`);
}

function known(meaning: Meaning, byName: string): Meaning {
  return { ...meaning, byName, byRole: byName };
}
