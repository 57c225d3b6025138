/**
 * Fairness to an action that the step cannot take rules out every behaviour that enables it, and the property then holds
 * whatever it says. So each assumption of fairness gets an invariant: where its action is enabled, the step can take it.
 */
import { allOf, app, definition, forAll, headOf, named, provided, TRUE } from '../../../languages/quint/expressions.js';
import type { App, Lambda } from '../../../languages/quint/expressions.js';
import type { QuintEx, QuintOpDef } from '../../../languages/quint/library.js';
import { nodesOf } from '../../../languages/quint/reach.js';
import type { Definitions } from './definitions.js';
import { TEMPORAL } from './unfolding.js';

export interface FairnessCheck {
  /** The `weakFair` or `strongFair`. */
  assumption: App;
  invariant: QuintEx;
}

/** What the local names in a formula are defined as. */
type Locals = ReadonlyMap<string, Located>;

interface Located {
  expr: QuintEx;
  locals: Locals;
}

export function fairnessChecksOf(definitions: Definitions): FairnessCheck[] {
  const isStep = (expr: QuintEx | undefined, step = named('q::step')): boolean => {
    const body = step.kind === 'name' ? definitions.bodyOf(step.name) : undefined;
    return body !== undefined && ((expr && headOf(expr)) === headOf(step) || isStep(expr, body));
  };
  return definitions.reachedFrom('q::temporalProps').flatMap((node) => {
    if (node.kind !== 'app' || !/^(weak|strong)Fair$/.test(node.opcode) || isStep(node.args[0])) return [];
    const invariant = new Requirement(definitions, node).of(named('q::temporalProps'), new Map(), true);
    return invariant === TRUE ? [] : { assumption: node, invariant };
  });
}

/** Follows a formula down to one assumption, and keeps the quantifiers, conditions and definitions on the way. */
class Requirement {
  private readonly reachesTemporal;

  constructor(
    private readonly definitions: Definitions,
    private readonly assumption: App,
  ) {
    this.reachesTemporal = definitions.reaching((node) => TEMPORAL.test(headOf(node)));
  }

  /** `holds` is false on the left of an `implies`, or under a `not`: there fairness is assumed, and not claimed. */
  of(expr: QuintEx, locals: Locals, holds: boolean): QuintEx {
    if (expr === this.assumption) return holds ? TRUE : stepCanTake(this.assumption);
    if (!this.isTemporal({ expr, locals })) return TRUE;
    if (expr.kind === 'let') {
      const inner = new Map(locals).set(expr.opdef.name, { expr: expr.opdef.expr, locals });
      return within(expr.opdef, this.of(expr.expr, inner, holds));
    }
    const args = expr.kind === 'app' ? expr.args : [];
    const source = this.sourceOf({ expr, locals });
    if (source?.expr.kind === 'lambda') return this.ofCall(source.expr, source.locals, args, locals, holds);
    if (source) return this.of(source.expr, source.locals, holds);

    const part = (each: QuintEx = TRUE, sign = holds): QuintEx => this.of(each, locals, sign);
    const conditions = args.filter((each) => !this.isTemporal({ expr: each, locals }));
    const [first = TRUE, second, third] = args;
    const premise = conditions.includes(first) ? first : TRUE;
    switch (headOf(expr)) {
      case 'not':
        return part(first, !holds);
      case 'implies':
        return allOf(part(first, !holds), provided(premise, part(second)));
      case 'ite':
        return allOf(
          provided(premise, part(second)),
          provided(premise === TRUE ? TRUE : app('not', first), part(third)),
        );
      case 'or':
        return provided(allOf(...conditions.map((each) => app('not', each))), allOf(...args.map((each) => part(each))));
      case 'iff':
        return allOf(...args.flatMap((each) => [part(each, true), part(each, false)]));
      case 'forall':
      case 'exists': {
        const { expr: claim, locals: around } = this.sourceOf({ expr: second ?? TRUE, locals }) ?? {
          expr: second,
          locals,
        };
        return claim?.kind === 'lambda' ? forAll(first, { ...claim, expr: this.of(claim.expr, around, holds) }) : TRUE;
      }
      default:
        return allOf(...args.map((each) => part(each)));
    }
  }

  private ofCall({ params, expr }: Lambda, around: Locals, args: QuintEx[], locals: Locals, holds: boolean): QuintEx {
    const bound = params.map(({ name }, index) => definition('def', name, args[index] ?? TRUE));
    const inner = new Map([...around, ...bound.map((each) => [each.name, { expr: each.expr, locals }] as const)]);
    return bound.reduceRight((body, opdef) => within(opdef, body), this.of(expr, inner, holds));
  }

  /** What a name, or the operator of an application, is in the end defined as. */
  private sourceOf({ expr, locals }: Located): Located | undefined {
    const body = this.definitions.bodyOf(headOf(expr));
    const source = locals.get(headOf(expr)) ?? (body && { expr: body, locals: new Map<string, Located>() });
    return source?.expr.kind === 'name' ? (this.sourceOf(source) ?? source) : source;
  }

  private isTemporal({ expr, locals }: Located): boolean {
    const sources = nodesOf(expr).flatMap((node) => locals.get(headOf(node)) ?? []);
    return this.reachesTemporal(expr) || sources.some((source) => this.isTemporal(source));
  }
}

function within(opdef: QuintOpDef, expr: QuintEx): QuintEx {
  return nodesOf(expr).some((node) => headOf(node) === opdef.name) ? { id: 0n, kind: 'let', opdef, expr } : expr;
}

function stepCanTake({ args: [action = TRUE, subject = TRUE] }: App): QuintEx {
  const moves = [action, app('neq', app('next', subject), subject)];
  return provided(app('enabled', app('and', ...moves)), app('enabled', app('and', ...moves, named('q::step'))));
}
