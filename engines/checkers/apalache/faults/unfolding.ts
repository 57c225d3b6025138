/** Copies an expression out of its definition. Actions become their guards, and temporal definitions are opened. */
import { app, headOf, lambda, named, TRUE } from '../../../languages/quint/expressions.js';
import type { App, Lambda } from '../../../languages/quint/expressions.js';
import type { QuintEx } from '../../../languages/quint/library.js';
import { nodesOf } from '../../../languages/quint/reach.js';
import type { Definitions } from './definitions.js';

export const TEMPORAL = /^(always|eventually|leadsTo|next|orKeep|mustChange|enabled|weakFair|strongFair)$/;
const ACTING = /^(assign|actionAll|actionAny|oneOf)$/;
const AS_GUARD = new Map([
  ['actionAll', 'and'],
  ['actionAny', 'or'],
]);

/** An expression, and what its free names mean. */
export interface Closure {
  expr: QuintEx;
  scope: Scope;
}

/** `value` stands for the name in the copy. `source` is what is evaluated where the name is used, if anything is. */
type Binding = { value: QuintEx; source?: Closure } | { value?: undefined; source: Closure };

export type Scope = ReadonlyMap<string, Binding>;

export const TOP: Scope = new Map();

export class Unfolder {
  private names = 0;
  private readonly isOpened;

  constructor(private readonly definitions: Definitions) {
    this.isOpened = definitions.reaching((node) => ACTING.test(headOf(node)) || TEMPORAL.test(headOf(node)));
  }

  fresh(): string {
    return `q::local${this.names++}`;
  }

  /** What a name, or the operator of an application, is defined as. */
  sourceOf(expr: QuintEx, scope: Scope): Closure | undefined {
    const name = headOf(expr);
    if (scope.has(name)) return scope.get(name)?.source;
    const body = this.definitions.bodyOf(name);
    return body && { expr: body, scope: TOP };
  }

  /** The lambda that an expression is, or names. */
  operatorOf({ expr, scope }: Closure): (Closure & { expr: Lambda }) | undefined {
    if (expr.kind === 'lambda') return { expr, scope };
    const source = expr.kind === 'name' ? this.sourceOf(expr, scope) : undefined;
    return source && this.operatorOf(source);
  }

  /** The body of an operator, with these for its parameters. */
  entered(operator: Closure, args: Binding[]): Closure {
    const found = this.operatorOf(operator);
    if (!found) {
      // A built-in operator, passed by name.
      const names = args.map(() => this.fresh());
      return this.entered({ expr: lambda(names, app(headOf(operator.expr), ...names.map(named))), scope: TOP }, args);
    }
    const scope = new Map(found.scope);
    for (const [index, { name }] of found.expr.params.entries()) scope.set(name, args[index] ?? { value: TRUE });
    return { expr: found.expr.expr, scope };
  }

  /** Quint evaluates arguments before the call, so only an operator is left to evaluate within it. */
  called(source: Closure, { args }: App, scope: Scope): Closure {
    const bound = (expr: QuintEx): Binding =>
      this.operatorOf({ expr, scope }) ? { source: { expr, scope } } : { value: this.value({ expr, scope }) };
    return this.entered(source, args.map(bound));
  }

  /** A lambda of `arity` new parameters, whose body is what `make` makes of the operator's. */
  abstracted(operator: Closure, arity: number, make: (body: Closure) => QuintEx): Lambda {
    const names = Array.from({ length: arity }, () => this.fresh());
    const args = names.map((name) => ({ value: named(name) }));
    return lambda(names, make(this.entered(operator, args)));
  }

  /** What `make` makes of the body of a `let`, under the same definition. `quantifier` stands in for `nondet`. */
  inside(expr: QuintEx & { kind: 'let' }, scope: Scope, quantifier: string, make: (body: Closure) => QuintEx): QuintEx {
    const { opdef } = expr;
    const [name, source] = [this.fresh(), { expr: opdef.expr, scope }];
    const under = (binding: Binding): QuintEx =>
      make({ expr: expr.expr, scope: new Map(scope).set(opdef.name, binding) });
    if (opdef.expr.kind === 'app' && opdef.expr.opcode === 'oneOf') {
      const body = under({ value: named(name) });
      if (body === TRUE && quantifier === 'forall') return TRUE;
      return app(quantifier, this.value({ expr: opdef.expr.args[0] as QuintEx, scope }), lambda([name], body));
    }
    if (opdef.expr.kind === 'lambda' || this.opens(source)) return under({ source });
    const body = under({ value: named(name), source });
    if (!nodesOf(body).some((node) => headOf(node) === name)) return body;
    return { ...expr, opdef: { ...opdef, name, qualifier: 'val', expr: this.value(source) }, expr: body };
  }

  readonly value = ({ expr, scope }: Closure): QuintEx => {
    if (expr.kind === 'lambda') return this.abstracted({ expr, scope }, expr.params.length, this.value);
    if (expr.kind === 'let') return this.inside(expr, scope, 'exists', this.value);
    if (expr.kind !== 'name' && expr.kind !== 'app') return expr;
    const head = headOf(expr);
    if (head === 'assign') return TRUE;
    const bound = scope.get(head)?.value;
    if (bound && expr.kind === 'name') return bound;
    const source = this.sourceOf(expr, scope);
    if (source && (scope.has(head) || this.opens(source))) {
      return this.value(expr.kind === 'app' && expr.args.length > 0 ? this.called(source, expr, scope) : source);
    }
    if (expr.kind === 'name') return expr;
    const args = expr.args.map((each) => this.value({ expr: each, scope }));
    return { ...expr, opcode: bound ? headOf(bound) : (AS_GUARD.get(head) ?? head), args };
  };

  private opens({ expr, scope }: Closure): boolean {
    const usesOpened = (node: QuintEx): boolean => {
      const binding = scope.get(headOf(node));
      return binding !== undefined && !binding.value && this.opens(binding.source);
    };
    return this.isOpened(expr) || nodesOf(expr).some(usesOpened);
  }
}
