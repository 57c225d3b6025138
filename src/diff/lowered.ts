/** The anatomy of a Quint, TLA+ or PlusCal model, from the specification that its front end gives the core. */
import type { Action, Anatomy, Part } from '../../engines/anatomy.js';
import { creditedActions, stepActions } from '../../engines/core/ir/claims.js';
import { normalise } from '../../engines/core/ir/normalise.js';
import { ASSIGNS, partsOf, type Program, type Term } from '../../engines/core/ir/program.js';
import type { Specification } from '../../engines/core/ir/specification.js';
import { actionNames } from '../../engines/core/ir/step-names.js';
import { DEADLOCK_FREE } from '../../engines/kit/deadlock.js';
import { TERMINATING } from '../../engines/languages/tla/pluscal/translate.js';
import { meaningFrom, Meanings, type Meaning } from './meanings.js';

export function anatomyOfLowered(specification: Specification): Anatomy {
  const program = normalise(specification);
  const reached = stepActions(program);
  const names = actionNames(program, reached);
  const credited = new Set(creditedActions(program));
  const own = [...names].filter(([symbol]) => credited.has(symbol) && reached.get(symbol)?.namesSteps);
  const meanings = new Meanings(specification, new Map(own));

  const { invariants, temporal, stepProperties = [], postconditions = [], fairness = [], symbols } = specification;
  // One property of TLA+ may have parts of several kinds.
  const claims = new Map<string, Meaning[]>();
  for (const [role, list] of Object.entries({ invariants, temporal, stepProperties, postconditions })) {
    for (const { name, body } of list)
      claims.set(name, [...(claims.get(name) ?? []), meaningFrom(role, meanings.of(body))]);
  }
  if (meanings.assertions.length > 0) claims.set('assert', meanings.assertions);
  if (specification.forbidsDeadlock) claims.set(DEADLOCK_FREE, []);

  // PlusCal's translator adds that step, and the author wrote no such action.
  const isTranslated = specification.sources?.some((text) => /--(fair\s+)?algorithm\b/.test(text));
  return {
    step: specification.step.name,
    actions: actionsOf(program, names, credited).filter(({ labels }) => !isTranslated || labels[0] !== TERMINATING),
    helpers: [...names.values()],
    properties: [...claims].map(([name, parts]) => partOf(name, meaningFrom('and', ...parts))),
    fairness: [
      ...fairness.flatMap(({ name, body }) => conditionsIn(meanings.of(body), name)),
      ...temporal.flatMap(({ body }) => conditionsIn(meanings.of(body))),
    ],
    meaningsOfConstant(wanted) {
      const found = symbols.flatMap(({ name, body }, symbol) => (name === wanted && body ? symbol : []));
      const each = found.map((symbol) => meanings.of({ kind: 'name', symbol, args: [], site: -1 }));
      return each.length > 0 ? [meaningFrom('and', ...each).exact] : [];
    },
  };
}

/** A test counts the model's own actions by their names, since a change to one of those is reported as that. */
export function testOf(test: Specification, actions: ReadonlySet<string>): Part[] {
  const named = test.symbols.flatMap(({ name, body }, symbol) =>
    body && actions.has(name) ? [[symbol, name] as const] : [],
  );
  const meanings = new Meanings(test, new Map(named));
  return test.invariants.map(({ name, body }) => partOf(name, meanings.of(body)));
}

function partOf(name: string, { exact, byName, byRole }: Meaning, text?: string): Part {
  return { name, meanings: [exact, byName, byRole], text };
}

/** An action that only chooses among others is none itself, so regrouping them changes nothing. */
function actionsOf(program: Program, names: ReadonlyMap<number, string>, credited: ReadonlySet<number>): Action[] {
  const actions = new Map<string, Action>();
  const visited = new Map<Term, Set<string>>();
  const walk = (term: Term, callers: string[]): void => {
    const [key, seen] = [JSON.stringify(callers), visited.get(term) ?? new Set<string>()];
    if (!(term.traits & ASSIGNS) || seen.has(key)) return;
    visited.set(term, seen.add(key));
    if (term.kind === 'call') {
      const definition = program.definitions[term.definition];
      if (definition) walk(definition.body, callers);
    } else if (term.kind === 'action' && term.namesStep) {
      const name = String(names.get(term.action));
      const chain = [...new Set([...callers, name])];
      if (credited.has(term.action)) actions.set(JSON.stringify(chain), { names: chain, labels: [name] });
      walk(term.body, chain);
    } else {
      for (const part of partsOf(term)) walk(part, /^(or|if|action)$/.test(term.kind) ? [] : callers);
    }
  };
  walk(program.step.body, []);
  return [...actions.values()];
}

/**
 * The fairness that a formula states or assumes, each condition named after its action. In a formula that is all about
 * fairness, a conjunct of another form counts too, under the name `otherwise`.
 */
function conditionsIn(formula: Meaning, otherwise?: string, sets: Meaning[] = []): Part[] {
  const { head, parts, name } = formula;
  const [first, second] = parts;
  if (head === 'and') return parts.flatMap((part) => conditionsIn(part, otherwise, sets));
  if (head === 'forall' && first && second) return conditionsIn(second, otherwise, [...sets, first]);
  const whole = meaningFrom('for all', ...sets, formula);
  if (head === 'weak' || head === 'strong') return [partOf(first?.name ?? name ?? 'an unnamed action', whole, head)];
  if (otherwise !== undefined) return [partOf(name ?? otherwise, whole)];
  return head === 'implies' && first ? conditionsIn(first, undefined, sets) : [];
}
