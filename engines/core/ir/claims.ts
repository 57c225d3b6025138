/** What can be told of a program's properties and actions from their form. */
import {
  ASSIGNS,
  BEYOND_ONE_STATE,
  partsOf,
  TEMPORAL,
  termsReachedFrom,
  type Program,
  type Term,
  type TermOf,
} from './program.js';
import { isUnchanged } from './step-names.js';
import { termOf } from './traits.js';

/** Moves each temporal property that only says that something is always true of a state to the invariants. */
export function withPlainInvariants(program: Program): Program {
  const [invariants, temporal] = [[...program.invariants], [] as Program['temporal']];
  for (const property of program.temporal) {
    const body = invariantIn(property.body);
    if (body) invariants.push({ ...property, body });
    else temporal.push(property);
  }
  return { ...program, invariants, temporal };
}

function invariantIn(term: Term): Term | undefined {
  if (term.kind === 'always') return term.body.traits & BEYOND_ONE_STATE ? undefined : term.body;
  const around = (part: Term, wrap: (body: Term) => Term): Term | undefined => {
    const body = invariantIn(part);
    return body && { ...wrap(body), traits: term.traits & ~TEMPORAL };
  };
  if (term.kind === 'let' || term.kind === 'lambda') return around(term.body, (body) => ({ ...term, body }));
  if (term.kind === 'apply') return around(term.operator, (operator) => ({ ...term, operator }));
  if (term.kind !== 'and') return undefined;
  const parts = term.parts.flatMap((part) => invariantIn(part) ?? []);
  return parts.length === term.parts.length
    ? { ...termOf({ ...term, parts }, term.site, 0), outermost: term.outermost }
    : undefined;
}

/** The implications that an invariant rests on. If the premise of one is never true, that part says nothing. */
export function implicationsIn({ definitions }: Program, invariant: Term): Term[] {
  const terms = new Set([invariant]);
  for (const term of terms) {
    if (term.kind === 'call') terms.add(definitions[term.definition]!.body);
    else if (term.kind === 'implies') terms.add(term.conclusion);
    else if (term.kind === 'apply') terms.add(term.operator);
    else if (term.kind === 'and') term.parts.forEach((part) => terms.add(part));
    else if (term.kind === 'binder' && term.binder === 'forall') terms.add(term.body);
    else if (term.kind === 'lambda') terms.add(term.body);
    else if (term.kind === 'let') {
      const isNamedOnly = ({ symbol }: { symbol: number }): boolean =>
        [term.body, ...(term.body.kind === 'and' ? term.body.parts : [])].some(
          (part) => part.kind === 'local' && part.symbol === symbol,
        );
      for (const { body } of [term, ...term.definitions.filter(isNamedOnly)]) terms.add(body);
    }
  }
  return [...terms].filter(({ kind }) => kind === 'implies');
}

/** An action within the step. */
export interface StepAction {
  namesSteps: boolean;
  /** It changes no variable. */
  isIdle: boolean;
  /** The actions that call it; undefined for the step itself. */
  callers: Set<number | undefined>;
}

/** By symbol, in the order in which they are written. */
export function stepActions(program: Program): Map<number, StepAction> {
  const actions = new Map<number, StepAction>();
  const entered = new Set<Term>();
  const walk = (term: Term, caller: number | undefined): void => {
    if (!(term.traits & ASSIGNS)) return;
    if (term.kind === 'action') {
      const action = actions.get(term.action) ?? {
        namesSteps: false,
        isIdle: isIdle(program, term),
        callers: new Set(),
      };
      actions.set(term.action, { ...action, namesSteps: action.namesSteps || term.namesStep });
      action.callers.add(caller);
      if (entered.has(term)) return;
      entered.add(term);
      walk(term.body, term.action);
    } else if (term.kind === 'call') walk(program.definitions[term.definition]!.body, caller);
    else for (const part of partsOf(term)) walk(part, caller);
  };
  walk(program.step.body, undefined);
  return actions;
}

/** Whether a step that passes through this action counts as its own, unless it counts for one further in. */
export function takesCredit(term: TermOf<'action'>): boolean {
  return term.namesStep || term.isNamedByLine === true;
}

/** The symbols of the actions for which a step may count, in the order in which they are written. -1 is the step itself. */
export function creditedActions({ definitions, step }: Program): number[] {
  const [credited, known] = [new Set<number>(), new Map<Term, boolean>()];
  const isLeftUncredited = (term: Term): boolean => {
    if (!(term.traits & ASSIGNS)) return true;
    if (term.kind === 'call') {
      const { body } = definitions[term.definition]!;
      if (!known.has(body)) known.set(body, true).set(body, isLeftUncredited(body));
      return known.get(body)!;
    }
    const parts = term.kind === 'if' ? [term.whenTrue, term.whenFalse] : partsOf(term);
    const ways = parts.map(isLeftUncredited);
    if (term.kind === 'or' || term.kind === 'if') return ways.includes(true);
    if (term.kind !== 'action' || !takesCredit(term)) return !ways.includes(false);
    if (ways[0]) credited.add(term.action);
    return false;
  };
  if (isLeftUncredited(step.body)) credited.add(-1);
  return [...credited];
}

function isIdle(program: Program, action: Term): boolean {
  return [...termsReachedFrom(program, action)].every((term) => term.kind !== 'assign' || isUnchanged(term));
}
