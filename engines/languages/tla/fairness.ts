/**
 * How fairness stands to the next-state action. If it demands a step that the action does not allow, there may be no
 * fair behaviour, and then every liveness property holds.
 */
import { conjunctsOf, formulaNamed, formulasIn, isAlways, type Formula } from './formula.js';
import { namesIn } from './config.js';
import { stepInto } from './meanings.js';
import type { TlaModel } from './model.js';
import { branchesOf, junctionOf, operatorOf } from './shapes.js';
import type { Node } from './syntax.js';
import type { ScopedNode } from './terms.js';

/** The action and, at any depth, the alternatives that it is made of. */
export function alternativesOf(model: TlaModel, action: ScopedNode): Set<Node> {
  const found = new Map([[action.node, action]]);
  for (const term of found.values()) {
    for (const each of choicesOf(model, term)) if (!found.has(each.node)) found.set(each.node, each);
  }
  return new Set(found.keys());
}

/** The bodies of the definitions that both the specification's fairness and its next-state action use. */
export function fairActionsOf(model: TlaModel): ScopedNode[] {
  const steps = stepsOf(model);
  return formulasIn(model, 'SPECIFICATION')
    .flatMap(conjunctsOf)
    .flatMap((part) => stepsAskedBy(model, part, steps) ?? []);
}

/** Whether a conjunct is a demand on behaviours other than fairness for parts of the next-state action. */
export function mayAskTooMuch(model: TlaModel, formulas: Formula[]): boolean {
  const steps = stepsOf(model);
  return formulas
    .flatMap(conjunctsOf)
    .some((part) => part.operator !== 'plain' && !isAlways(part, 'step') && !stepsAskedBy(model, part, steps));
}

function stepsOf(model: TlaModel): Set<Node> {
  const boxed = formulasIn(model, 'SPECIFICATION')
    .flatMap(conjunctsOf)
    .flatMap((part) => (isAlways(part, 'step') ? part.parts : []))
    .flatMap(({ node, scope }) => node.children.slice(0, 1).map((action) => ({ node: action, scope })));
  const named = namesIn(model.config, 'NEXT').flatMap((name) => formulaNamed(model, name) ?? []);
  return new Set([...boxed, ...named].flatMap((action) => [...alternativesOf(model, action)]));
}

/** Undefined unless the formula is fairness, and all of its action lies among the steps. */
function stepsAskedBy(model: TlaModel, { operator, node, scope }: Formula, steps: Set<Node>): ScopedNode[] | undefined {
  const among = (term: ScopedNode, above: Node[]): ScopedNode[] | undefined => {
    if (steps.has(term.node)) return [term];
    if (above.includes(term.node)) return undefined;
    const inner = (each: ScopedNode): ScopedNode[] | undefined => among(each, [...above, term.node]);
    // A further conjunct only narrows an action.
    if (operatorOf(term.node) === 'land') return operandsOf(term).map(inner).find(Boolean);
    const choices = choicesOf(model, term).map(inner);
    return choices.length > 0 && choices.every(Boolean) ? choices.flatMap((each) => each ?? []) : undefined;
  };
  const action = node.children.at(-1);
  return /^[WS]F$/.test(operator) && action ? among({ node: action, scope }, []) : undefined;
}

function choicesOf(model: TlaModel, term: ScopedNode): ScopedNode[] {
  const { node, scope } = term;
  if (operatorOf(node) === 'lor') return operandsOf(term);
  if (operatorOf(node) === 'exists') return branchesOf(node).map((each) => ({ node: each, scope }));
  return [stepInto(model, term) ?? []].flat();
}

function operandsOf({ node, scope }: ScopedNode): ScopedNode[] {
  return junctionOf(node).operands.map((each) => ({ node: each, scope }));
}
