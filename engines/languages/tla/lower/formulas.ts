/** Takes a specification or a property apart, into what it says of initial states, of states, of steps and of behaviours. */
import { Builder } from '../../../core/ir/builder.js';
import type { Expression } from '../../../core/ir/specification.js';
import type { ExpressionLowering } from './expressions.js';
import { ACTION, STATE, TEMPORAL, type Levels } from './levels.js';

export interface Conjunct {
  /** `step` is `[][A]_v`, and its body is `[A]_v`. `action` is a bare one, which no formula may have. */
  kind: 'initial' | 'invariant' | 'step' | 'temporal' | 'action';
  body: Expression;
  /** For a step that no quantifier lies around, the `A`. */
  action?: Expression;
}

export function conjunctsOf(formula: Expression, lowering: ExpressionLowering, levels: Levels): Conjunct[] {
  const { tables, subscripted } = lowering;
  const write = new Builder(formula.site);
  const within = (part: Expression, wrap: (body: Expression) => Expression = (body) => body): Conjunct[] =>
    conjunctsOf(part, lowering, levels).map(({ kind, body, action }) => ({
      kind,
      body: wrap(body),
      action: action && wrap(action),
    }));
  const level = levels.of(formula);
  if (level < TEMPORAL) return [{ kind: level === ACTION ? 'action' : 'initial', body: formula }];

  if (formula.kind === 'and') return formula.parts.flatMap((part) => within(part));
  if (formula.kind === 'let') return within(formula.body, (body) => ({ ...formula, body }));
  if (formula.kind === 'binder' && formula.binder === 'forall' && levels.of(formula.set) < STATE)
    return within(formula.body, (body) => ({ ...formula, body })).map(({ kind, body }) => ({ kind, body }));
  if (formula.kind === 'always') {
    const step = subscripted.get(formula.body);
    if (step?.allowsStuttering) return [{ kind: 'step', body: formula.body, action: step.action }];
    if (levels.of(formula.body) <= STATE) return [{ kind: 'invariant', body: formula.body }];
  }
  const named = formula.kind === 'name' ? tables.symbols[formula.symbol]?.body : undefined;
  if (formula.kind === 'name' && named && formula.args.length === 0) return within(named);
  if (formula.kind === 'name' && named?.kind === 'lambda' && formula.args.every((arg) => levels.of(arg) <= STATE)) {
    return within(named.body, (body) => {
      const part = tables.symbol({ name: 'conjunct', body: { ...named, body } });
      return write.let(part, write.name(part, ...formula.args));
    });
  }
  return [{ kind: 'temporal', body: formula }];
}
