/** Turns a model into one whose invariant says that Quint's evaluator meets no undefined operation. */
import {
  allOf,
  app,
  bool,
  definition,
  forAll,
  headOf,
  int,
  lambda,
  named,
  provided,
  TRUE,
} from '../../../languages/quint/expressions.js';
import type { App } from '../../../languages/quint/expressions.js';
import type { QuintDef, QuintEx } from '../../../languages/quint/library.js';
import { nodesOf } from '../../../languages/quint/reach.js';
import type { Definitions } from './definitions.js';
import { conditionOf } from './domains.js';
import { TOP, Unfolder, type Closure, type Scope } from './unfolding.js';

/** A variable that turns false on a step that is undefined, so that the bound on steps keeps its meaning. */
const FLAG = 'q::defined';

/** The declarations that replace or join the model's. Only the operations in `watched` are checked. */
export function definednessModel(definitions: Definitions, watched: Set<QuintEx>): QuintDef[] {
  const conditions = new Conditions(definitions, watched);
  const defined = (name: string): QuintEx => conditions.of({ expr: named(name), scope: TOP });
  // Temporal properties are read in every state, and under induction so is the inductive invariant.
  const inState = allOf(defined('q::inductiveInv'), defined('q::inv'), defined('q::temporalProps'));
  if (definitions.bodyOf('q::inductiveInv')) {
    return [definition('val', 'q::inv', allOf(defined('q::init'), inState, defined('q::step')))];
  }
  const flagged = (name: string, otherwise: QuintEx[]): QuintDef => {
    const flag = (value: boolean): QuintEx => app('assign', named(FLAG), bool(value));
    const sound = app('actionAll', definitions.bodyOf(name) ?? TRUE, flag(true));
    const condition = defined(name);
    const unsound = app('actionAll', app('not', condition), ...otherwise, flag(false));
    return definition('action', name, condition === TRUE ? sound : app('actionAny', sound, unsound));
  };
  return [
    { id: 0n, kind: 'var', name: FLAG, typeAnnotation: { id: 0n, kind: 'bool' } },
    flagged('q::init', [definitions.bodyOf('q::init') ?? TRUE]),
    flagged(
      'q::step',
      definitions.variables.map((name) => app('assign', named(name), named(name))),
    ),
    definition('val', 'q::inv', allOf(named(FLAG), inState)),
  ];
}

/** Gives the condition under which an expression has a value, in the order in which Quint evaluates it. */
class Conditions {
  private readonly unfolder;
  private readonly reachesWatched;

  constructor(
    definitions: Definitions,
    private readonly watched: Set<QuintEx>,
  ) {
    this.unfolder = new Unfolder(definitions);
    this.reachesWatched = definitions.reaching((node) => watched.has(node));
  }

  readonly of = ({ expr, scope }: Closure): QuintEx => {
    if (scope.size === 0 && !this.reachesWatched(expr)) return TRUE;
    if (expr.kind === 'let') {
      const choice = expr.opdef.qualifier === 'nondet' ? this.of({ expr: expr.opdef.expr, scope }) : TRUE;
      return allOf(choice, this.unfolder.inside(expr, scope, 'forall', this.of));
    }
    const source = this.unfolder.sourceOf(expr, scope);
    if (expr.kind !== 'app' || expr.args.length === 0) return source ? this.of(source) : TRUE;
    if (!source) return this.ofBuiltIn(expr, scope);
    const isInert =
      source.scope.size === 0 &&
      source.expr.kind === 'lambda' &&
      !this.reachesWatched(source.expr) &&
      !expr.args.some((each) => this.unfolder.operatorOf({ expr: each, scope }));
    const body = isInert ? TRUE : this.of(this.unfolder.called(source, expr, scope));
    return allOf(...expr.args.map((each) => this.of({ expr: each, scope })), body);
  };

  private ofBuiltIn(expr: App, scope: Scope): QuintEx {
    const { unfolder } = this;
    const operands = expr.args.map((each) => ({ expr: each, scope }));
    const [first, second, third] = operands as [Closure, Closure, Closure];
    const inTurn = (goesOn: (value: QuintEx) => QuintEx): QuintEx =>
      operands.reduceRight(
        (rest, each) => allOf(this.of(each), rest === TRUE ? TRUE : provided(goesOn(unfolder.value(each)), rest)),
        TRUE,
      );

    switch (expr.opcode) {
      case 'and':
      case 'actionAll':
      case 'implies':
        return inTurn((value) => value);
      case 'or':
        return inTurn((value) => app('not', value));
      case 'ite': {
        const branches = [this.of(second), this.of(third)];
        return allOf(
          this.of(first),
          branches.every((each) => each === TRUE) ? TRUE : app('ite', unfolder.value(first), ...branches),
        );
      }
      case 'matchVariant': {
        const cases = operands
          .slice(1)
          .map((each, index) => (index % 2 ? unfolder.abstracted(each, 1, this.of) : each.expr));
        const isTotal = cases.every((each) => each.kind !== 'lambda' || each.expr === TRUE);
        return allOf(this.of(first), isTotal ? TRUE : app('matchVariant', unfolder.value(first), ...cases));
      }
      default: {
        const own = this.watched.has(expr) ? conditionOf(expr, operands.map(unfolder.value)) : undefined;
        return allOf(...operands.map(this.of), own ?? TRUE, this.ofOperatorGiven(expr.opcode, first, second, third));
      }
    }
  }

  /** The condition for each call that a built-in operator makes of the operator that it is given. */
  private ofOperatorGiven(opcode: string, first: Closure, second: Closure, third: Closure): QuintEx {
    const { unfolder } = this;
    if (/^fold[lr]?$/.test(opcode)) return this.ofFold(opcode, first, second, third);
    if (opcode === 'setBy') {
      return this.of(unfolder.entered(third, [{ value: app('get', unfolder.value(first), unfolder.value(second)) }]));
    }
    if (!/^(exists|forall|map|filter|mapBy|select)$/.test(opcode)) return TRUE;
    const each = unfolder.abstracted(second, 1, this.of);
    if (each.expr === TRUE) return TRUE;
    const items = unfolder.value(first);
    const always = forAll(opcode === 'select' ? this.setOf(items) : items, each);
    if (opcode !== 'exists' && opcode !== 'forall') return always;
    // A quantifier stops at an element that decides it, and a set has no order.
    const decides = (body: Closure): QuintEx =>
      allOf(this.of(body), app('eq', unfolder.value(body), bool(opcode === 'exists')));
    return app('or', always, app('exists', items, unfolder.abstracted(second, 1, decides)));
  }

  private ofFold(opcode: string, collection: Closure, start: Closure, operator: Closure): QuintEx {
    const { unfolder } = this;
    const [pair, item] = [unfolder.fresh(), unfolder.fresh()];
    const ordered = <T>(total: T, next: T): T[] => (opcode === 'foldr' ? [next, total] : [total, next]);
    const part = (tuple: QuintEx, index: number): QuintEx => app('item', tuple, int(index));
    const body = unfolder.entered(operator, ordered({ value: part(named(pair), 1) }, { value: named(item) }));
    const condition = this.of(body);
    if (condition === TRUE) return TRUE;
    const items = unfolder.value(collection);
    if (!nodesOf(condition).some((node) => headOf(node) === pair)) {
      return forAll(opcode === 'fold' ? items : this.setOf(items), lambda([item], condition));
    }
    const stopped = app('Tup', part(named(pair), 1), bool(false));
    const next = app('ite', allOf(part(named(pair), 2), condition), app('Tup', unfolder.value(body), TRUE), stopped);
    return part(app(opcode, items, app('Tup', unfolder.value(start), TRUE), lambda(ordered(pair, item), next)), 2);
  }

  private setOf(list: QuintEx): QuintEx {
    const [set, item] = [this.unfolder.fresh(), this.unfolder.fresh()];
    return app('foldl', list, app('Set'), lambda([set, item], app('union', named(set), app('Set', named(item)))));
  }
}
