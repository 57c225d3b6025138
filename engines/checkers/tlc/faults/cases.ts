/** Counts the cases into which TLC splits a liveness check. Each SF condition that is assumed doubles them. */
import { configText } from '../../../languages/tla/config.js';
import { formulasIn, type Formula } from '../../../languages/tla/formula.js';
import { tokenise } from '../../../languages/tla/lexer.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { fieldOf } from '../../../languages/tla/syntax.js';
import { fieldsOf, meaningOf, scopeOf, unfold, type ScopedNode } from '../../../languages/tla/terms.js';

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  plus: (left, right) => left + right,
  minus: (left, right) => left - right,
  mul: (left, right) => left * right,
  dots_2: (low, high) => Math.max(0, high - low + 1),
  times: (left, right) => left * right,
  setminus: (left, right) => Math.max(0, left - right),
  cup: Math.max,
};

/** For the costliest property. A set whose size the source does not show counts as one element. */
export function livenessCases(model: TlaModel): number {
  const assumed = formulasIn(model, 'SPECIFICATION').map((formula) => casesOf(formula, true, model));
  const refuted = formulasIn(model, 'PROPERTY').map((formula) => casesOf(formula, false, model));
  return product(assumed) * Math.max(0, ...refuted);
}

/** The size of the disjunctive normal form of the formula, or of its negation. */
function casesOf({ operator, parts, node, scope }: Formula, holds: boolean, model: TlaModel): number {
  const flips = (index: number): boolean => operator === 'lnot' || (operator === 'implies' && index === 0);
  const counts = parts.map((part, index) => casesOf(part, holds !== flips(index), model));
  const multiplies = ['land', 'forall'].includes(operator) === holds;
  if (operator === 'SF') return holds ? 2 : 1;
  if (operator === 'forall' || operator === 'exists') {
    const sizes = fieldsOf(node, 'bound').map((bound) => {
      const set = fieldOf(bound, 'set');
      const size = set ? measure({ node: set, scope }, model) : NaN;
      return Number.isNaN(size) ? 1 : size ** fieldsOf(bound, 'intro').length;
    });
    return multiplies ? product(counts) ** product(sizes) : product([...counts, ...sizes]);
  }
  if (!['land', 'lor', 'implies', 'lnot'].includes(operator)) return 1;
  return multiplies ? product(counts) : counts.reduce((sum, count) => sum + count, 0);
}

/** A number's value or a set's size; NaN where it would take TLC to tell. */
function measure(term: ScopedNode, model: TlaModel): number {
  const { node, scope } = unfold(term);
  if (node.type === 'nat_number') return Number(node.text);
  if (node.type === 'finite_set_literal') return node.children.length;
  if (node.type === 'identifier_ref') return configured(node.text, model);
  const [left, symbol, right] = node.children;
  const operation = symbol && ARITHMETIC[symbol.type];
  if (!left || !right || !operation) return NaN;
  return operation(measure({ node: left, scope }, model), measure({ node: right, scope }, model));
}

function configured(constant: string, model: TlaModel): number {
  const words = [...tokenise(configText(model.config))].map(({ text }) => text).join(' ');
  const [, number, elements, substitute] =
    new RegExp(String.raw`\b${constant} (?:= (?:(\d+)|\{([^{}]+)\})|<- (\w+))`).exec(words) ?? [];
  const definition = substitute && meaningOf(substitute, scopeOf(model.modules, model.root));
  if (definition) return unfold(definition).node.type === 'identifier_ref' ? NaN : measure(definition, model);
  return elements?.split(',').length ?? Number(number);
}

function product(numbers: number[]): number {
  return numbers.reduce((all, each) => all * each, 1);
}
