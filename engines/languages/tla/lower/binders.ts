/** Lowers the expressions that bind names: quantifiers, CHOOSE, and the constructors of sets and functions. */
import type { Builder, SpecificationTables } from '../../../core/ir/builder.js';
import type { Binder, Expression } from '../../../core/ir/specification.js';
import { fieldOf, type Node } from '../syntax.js';
import { fieldsOf } from '../terms.js';

import { symbolic, type Scope } from './meanings.js';
import { asSet, unsupported } from './operators.js';

/** What lowers the expressions within a binder. */
interface Lowerer {
  tables: SpecificationTables;
  at: (node: Node, scope: Scope) => Builder;
  lower: (node: Node, scope: Scope) => Expression;
}

/** One name, or one tuple of names, and the set that it ranges over. */
interface Range {
  pattern: Node;
  set: Expression;
}

interface Bound {
  symbol: number;
  set: Expression;
  body: Expression;
}

/** The primitives whose sets may be too large to build. */
const LARGE = /^(naturals|integers|strings|listsOver|powerset|functionsBetween|functionsWith|setWhere|unionOfEach)$/;

export class Binders {
  constructor(private readonly expressions: Lowerer) {}

  /** Undefined if the node binds nothing. */
  lower(node: Node, scope: Scope, write: Builder): Expression | undefined {
    const child = (name: string): Node => fieldOf(node, name) ?? node;
    const binder = (kind: Binder, bound: Bound): Expression => ({
      kind: 'binder',
      binder: kind,
      ...bound,
      thorough: false,
      site: write.site,
    });
    const over = (body: Node): Bound => this.together(this.rangesIn(node, scope), body, scope, write);
    switch (node.type) {
      case 'bounded_quantification': {
        const [kind, inner] = [child('quantifier').type as Binder, scope.child()];
        const ranges = this.rangesIn(node, scope).map(({ pattern, set }) => ({
          set,
          ...this.bind([pattern], inner, write),
        }));
        const body = this.expressions.lower(child('expression'), inner);
        return ranges.reduceRight(
          (within, { symbol, set, wrap }) => binder(kind, { symbol, set, body: wrap(within) }),
          body,
        );
      }
      case 'unbounded_quantification':
        return this.unbounded(node, scope, write, `${child('quantifier').text} with no set to range over`);
      case 'choose': {
        const set = fieldOf(node, 'set');
        if (!set) return this.unbounded(node, scope, write, 'CHOOSE with no set to choose from');
        const range = { pattern: child('intro'), set: asSet(write, this.expressions.lower(set, scope)) };
        return binder('choose', this.together([range], child('expression'), scope, write));
      }
      case 'set_filter': {
        const bound = over(child('filter'));
        if (!this.mayBeLarge(bound.set, new Set())) return binder('filter', bound);
        const test: Expression = {
          kind: 'lambda',
          params: [bound.symbol],
          body: write.and(bound.body),
          site: write.site,
        };
        return write.primitive('setWhere', bound.set, test);
      }
      case 'set_map':
        return binder('image', over(child('map')));
      case 'function_literal':
        return tabulated(over(node.children.at(-1) ?? node), write);
      default:
        return undefined;
    }
  }

  /** The two meanings of a function that has a name. Given the symbol of `valueAt`, `whole` uses it. */
  namedFunction(
    holder: Node,
    body: Node,
    scope: Scope,
    write: Builder,
  ): { valueAt: Expression; whole: (valueAt?: number) => Expression } {
    const bound = this.together(this.rangesIn(holder, scope), body, scope, write);
    const key = write.name(bound.symbol);
    const outside = write.primitive('undefined', write.literal('a function is applied outside its domain'));
    const checked = write.if(write.primitive('contains', bound.set, key), bound.body, outside);
    return {
      valueAt: write.primitive('memoized', { kind: 'lambda', params: [bound.symbol], body: checked, site: write.site }),
      whole: (valueAt) =>
        tabulated(valueAt === undefined ? bound : { ...bound, body: write.name(valueAt, key) }, write),
    };
  }

  product(factors: Expression[], write: Builder): Expression {
    return write.primitive(
      'functionsWith',
      ...factors.flatMap((factor, at) => [write.integer(at + 1), asSet(write, factor)]),
    );
  }

  private rangesIn(node: Node, scope: Scope): Range[] {
    return node.children
      .filter(({ type }) => type === 'quantifier_bound')
      .flatMap((bound) => {
        const set = asSet(
          this.expressions.at(bound, scope),
          this.expressions.lower(fieldOf(bound, 'set') ?? bound, scope),
        );
        return fieldsOf(bound, 'intro').map((pattern) => ({ pattern, set }));
      });
  }

  /** Several ranges make one, of tuples. */
  private together(ranges: Range[], body: Node, scope: Scope, write: Builder): Bound {
    const inner = scope.child();
    const { symbol, wrap } = this.bind(
      ranges.map(({ pattern }) => pattern),
      inner,
      write,
    );
    const sets = ranges.map(({ set }) => set);
    const set = sets.length > 1 ? this.product(sets, write) : (sets[0] as Expression);
    return { symbol, set, body: wrap(this.expressions.lower(body, inner)) };
  }

  /** Declares the names of a pattern, or of a tuple of patterns. `wrap` defines those that are parts of the symbol. */
  private bind(
    patterns: Node[],
    scope: Scope,
    write: Builder,
  ): { symbol: number; wrap: (body: Expression) => Expression } {
    const { tables } = this.expressions;
    const parts: number[] = [];
    const declare = (nodes: Node[], body?: Expression): number => {
      const [only] = nodes;
      const isName = nodes.length === 1 && only?.type === 'identifier';
      const names = nodes.length === 1 ? (only?.children ?? []).filter(({ type }) => type === 'identifier') : nodes;
      const symbol = tables.symbol({
        name: only?.text ?? '',
        partNames: isName ? undefined : names.map(({ text }) => text),
        body,
      });
      if (body) parts.push(symbol);
      if (isName) scope.declare(only.text, { ...symbolic(symbol), isDeclared: true }, only);
      for (const [at, name] of names.entries())
        declare([name], write.primitive('valueAt', write.name(symbol), write.integer(at + 1)));
      return symbol;
    };
    const symbol = declare(patterns);
    return {
      symbol,
      wrap: (body) => (parts.length > 0 ? { kind: 'let', symbols: parts, body, site: write.site } : body),
    };
  }

  /** Its names are checked, but it has no value that a tool could work out. */
  private unbounded(node: Node, scope: Scope, write: Builder, what: string): Expression {
    const inner = scope.child();
    for (const pattern of fieldsOf(node, 'intro')) this.bind([pattern], inner, write);
    this.expressions.lower(fieldOf(node, 'expression') ?? node, inner);
    return /^\\(AA|EE)/.test(what)
      ? unsupported(write, 'a temporal quantifier')
      : write.primitive('undefined', write.literal(`${what} cannot be evaluated`));
  }

  private mayBeLarge(set: Expression, seen: Set<number>): boolean {
    if (set.kind === 'primitive')
      return (
        LARGE.test(set.name) || (/^(lazy|asSet)/.test(set.name) && set.args.some((arg) => this.mayBeLarge(arg, seen)))
      );
    if (set.kind === 'lambda' || set.kind === 'let') return this.mayBeLarge(set.body, seen);
    if (set.kind !== 'name' || seen.has(set.symbol)) return false;
    const { body } = this.expressions.tables.symbols[set.symbol] ?? {};
    return body !== undefined && this.mayBeLarge(body, seen.add(set.symbol));
  }
}

function tabulated(bound: Bound, write: Builder): Expression {
  return write.primitive('asFunction', {
    kind: 'binder',
    binder: 'tabulate',
    ...bound,
    thorough: false,
    site: write.site,
  });
}
