/** Finds actions that have no guard, and so rule out a deadlock that a checker would miss. */
import { namesIn } from './config.js';
import { conjunctsOf, formulasIn, isAlways } from './formula.js';
import type { TlaModel } from './model.js';
import { fieldOf, type Node } from './syntax.js';
import { namesUnder, unfold, type ScopedNode } from './terms.js';

export function isAlwaysEnabled(model: TlaModel): boolean {
  const steps: ScopedNode[] =
    namesIn(model.config, 'NEXT').length > 0
      ? formulasIn(model, 'NEXT')
      : formulasIn(model, 'SPECIFICATION')
          .flatMap(conjunctsOf)
          .flatMap((formula) => (isAlways(formula, 'step') ? formula.parts : []))
          .flatMap(({ node, scope }) => node.children.slice(0, 1).map((action) => ({ node: action, scope })));
  return steps.length > 0 && steps.every((step) => hasNoGuard(model, step));
}

export function hasNoGuard({ modules }: TlaModel, action: ScopedNode): boolean {
  const variables = modules.flatMap((module) => module.variables.map(({ name }) => name));
  return assignedBy(action, variables, []) !== undefined;
}

/** The variables that an action sets, if it can do so in every state. */
function assignedBy(written: ScopedNode, variables: string[], above: Node[]): string[] | undefined {
  const { node, scope } = unfold(written);
  if (above.includes(node)) return undefined;
  const within = (part?: Node): string[] | undefined =>
    part && assignedBy({ node: part, scope }, variables, [...above, node]);
  const uses = (part: Node | undefined): string[] => (part ? [...namesUnder({ node: part, scope })] : []);
  const looksAhead = (part: Node | undefined): boolean =>
    uses(part).some((name) => /^\((prime|unchanged)\)$/.test(name));
  const [left, right] = [fieldOf(node, 'lhs'), fieldOf(node, 'rhs')];
  const parts = node.type.endsWith('_list') ? node.children.map(({ children }) => children.at(-1)) : [left, right];

  switch (fieldOf(node, 'symbol')?.type ?? node.type) {
    case 'lor':
    case 'disj_list':
      return parts.map(within).find(Boolean);
    case 'land':
    case 'conj_list': {
      const each = parts.map(within);
      const all = each.flatMap((names) => names ?? []);
      return each.every(Boolean) && new Set(all).size === all.length ? all : undefined;
    }
    case 'if_then_else': {
      const [yes, no] = [within(fieldOf(node, 'then')), within(fieldOf(node, 'else'))];
      return yes && no && !looksAhead(fieldOf(node, 'if')) ? [...new Set([...yes, ...no])] : undefined;
    }
    case 'eq': {
      const variable = variables.find((name) => left?.text === `${name}'`);
      return variable && !looksAhead(right) ? [variable] : undefined;
    }
    case 'unchanged':
      return uses(right).filter((name) => variables.includes(name));
    default:
      return undefined;
  }
}
