/** Finds the part of the temporal properties that a run with no loop can break. */
import { allOf, app, forAll, headOf, named, TRUE } from '../../../languages/quint/expressions.js';
import type { QuintEx } from '../../../languages/quint/library.js';
import type { Definitions } from './definitions.js';
import { TEMPORAL, TOP, Unfolder } from './unfolding.js';

export interface SafetyPart {
  /** TRUE if there is none. */
  invariant: QuintEx;
  /** What such a run can break and no invariant says. */
  rest: QuintEx[];
}

export function safetyPartOf(definitions: Definitions): SafetyPart {
  if (!definitions.bodyOf('q::temporalProps')) return { invariant: TRUE, rest: [] };
  const isTemporal = definitions.reaching((node) => TEMPORAL.test(headOf(node)));
  const readsState = definitions.reaching((node) => definitions.variables.includes(headOf(node)));
  const rest: QuintEx[] = [];

  /** `always` says that the formula has to hold in every state, and not only in the first. */
  const invariantOf = (expr: QuintEx, holds: boolean, always: boolean): QuintEx => {
    const isFixed = (part: QuintEx): boolean => !isTemporal(part) && (always || !readsState(part));
    if (isFixed(expr)) return holds ? expr : app('not', expr);
    if (expr.kind === 'let' && isFixed(expr.opdef.expr)) {
      const body = invariantOf(expr.expr, holds, always);
      return body === TRUE ? TRUE : { ...expr, expr: body };
    }
    // A local value that reads the state is evaluated where it is used, which may be under `always`.
    if (expr.kind === 'let' && expr.expr.kind === 'app' && expr.expr.opcode === (holds ? 'always' : 'eventually')) {
      return invariantOf({ ...expr, expr: expr.expr.args[0] as QuintEx }, holds, true);
    }
    const [first, second] = expr.kind === 'app' ? expr.args : [];
    const head = headOf(expr);
    if (first && head === 'not') return invariantOf(first, !holds, always);
    if (first && head === (holds ? 'always' : 'eventually')) return invariantOf(first, holds, true);
    if (first && second?.kind === 'lambda' && head === (holds ? 'forall' : 'exists') && isFixed(first)) {
      return forAll(first, { ...second, expr: invariantOf(second.expr, holds, always) });
    }
    const { isConjunction, parts } = junctionOf(expr, holds);
    if (isConjunction) return allOf(...parts.map(([part, sign]) => invariantOf(part, sign, always)));
    // Under `always`, the other side of `p or always(q)` would have to be remembered from state to state.
    if (parts.filter(([part]) => isTemporal(part) || readsState(part)).length === 1) {
      const sides = parts.map(([part, sign]) => invariantOf(part, sign, always));
      return sides.includes(TRUE) ? TRUE : app('or', ...sides);
    }
    if (canFailWithoutLoop(expr, holds, isTemporal)) rest.push(expr);
    return TRUE;
  };

  const formula = new Unfolder(definitions).value({ expr: named('q::temporalProps'), scope: TOP });
  return { invariant: invariantOf(formula, true, false), rest };
}

/** The parts of a conjunction or disjunction, each with whether it has to hold or to fail. */
function junctionOf(expr: QuintEx, holds: boolean): { isConjunction: boolean; parts: [QuintEx, boolean][] } {
  if (expr.kind !== 'app' || !/^(and|or|implies)$/.test(expr.opcode)) return { isConjunction: false, parts: [] };
  return {
    isConjunction: (expr.opcode === 'and') === holds || expr.args.length === 1,
    parts: expr.args.map((part, index) => [part, expr.opcode === 'implies' && index === 0 ? !holds : holds]),
  };
}

function canFailWithoutLoop(expr: QuintEx, holds: boolean, isTemporal: (expr: QuintEx) => boolean): boolean {
  const can = ([part, sign]: [QuintEx, boolean]): boolean => canFailWithoutLoop(part, sign, isTemporal);
  if (!isTemporal(expr)) return true;
  if (expr.kind === 'let' || expr.kind === 'lambda') return can([expr.expr, holds]);
  const { isConjunction, parts } = junctionOf(expr, holds);
  if (parts.length > 0) return isConjunction ? parts.some(can) : parts.every(can);
  const [head, last = expr] = [headOf(expr), expr.kind === 'app' ? expr.args.at(-1) : undefined];
  if (head === 'not') return can([last, !holds]);
  if (head === (holds ? 'eventually' : 'always')) return false;
  if (/^(always|eventually|forall|exists)$/.test(head)) return can([last, holds]);
  return !(holds && /^(leadsTo|weakFair|strongFair)$/.test(head));
}
