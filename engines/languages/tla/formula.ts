/** The temporal structure of a specification or a property, with its definitions unfolded. */
import { namesIn, type Section } from './config.js';
import type { TlaModel } from './model.js';
import { LISTS } from './shapes.js';
import { fieldOf } from './syntax.js';
import { meaningOf, namesUnder, scopeOf, unfold, type ScopedNode } from './terms.js';

export interface Formula extends ScopedNode {
  /** As the grammar names it. `plain` is not temporal, and `step` is `[A]_v` or `<<A>>_v`. */
  operator: string;
  parts: Formula[];
}

export const TEMPORAL = ['(always)', '(eventually)', '(leads_to)', '(plus_arrow)', '(fairness)'];

/** The formulas that a section of the configuration names. */
export function formulasIn(model: TlaModel, section: Section): Formula[] {
  return namesIn(model.config, section).flatMap((name) => formulaNamed(model, name) ?? []);
}

export function formulaNamed({ modules, root }: TlaModel, name: string): Formula | undefined {
  const term = meaningOf(name, scopeOf(modules, root));
  return term && formulaOf(term);
}

function formulaOf(written: ScopedNode): Formula {
  const term = unfold(written);
  const { node, scope } = term;
  const leaf = (operator: string): Formula => ({ ...term, operator, parts: [] });
  if (node.type.startsWith('step_expr')) return leaf('step');
  if (node.type === 'fairness') return leaf(node.text.slice(0, 2));
  const names = namesUnder(term);
  if (!TEMPORAL.some((name) => names.has(name))) return leaf('plain');

  const head = fieldOf(node, 'symbol') ?? fieldOf(node, 'quantifier');
  const operator = LISTS[node.type] ?? head?.type ?? (node.type === 'if_then_else' ? node.type : undefined);
  if (!operator) return leaf('unknown');
  const parts = node.children
    .filter((child) => child !== head && child.field !== 'bound' && child.field !== 'intro')
    .map((child) => formulaOf({ node: (LISTS[node.type] ? child.children.at(-1) : undefined) ?? child, scope }));
  const plain = !TEMPORAL.includes(`(${operator})`) && parts.every((part) => part.operator === 'plain');
  return plain ? leaf('plain') : { ...term, operator, parts };
}

export function conjunctsOf(formula: Formula): Formula[] {
  return formula.operator === 'land' || formula.operator === 'forall' ? formula.parts.flatMap(conjunctsOf) : [formula];
}

export function subformulasOf(formula: Formula): Formula[] {
  return [formula, ...formula.parts.flatMap(subformulasOf)];
}

export function isAlways({ operator, parts }: Formula, what: 'plain' | 'step'): boolean {
  return operator === 'always' && parts[0]?.operator === what;
}
