/**
 * How fairness stands to the next-state action. If it demands a step that the action does not allow, it rules out the
 * behaviours that come to need that step, and liveness is checked on the rest alone.
 */
import { namesIn } from './config.js';
import { conjunctsIn, conjunctsUnder, isTemporal, type Conjunct } from './conjuncts.js';
import { tokenise } from './lexer.js';
import { stepInto } from './meanings.js';
import type { TlaModel } from './model.js';
import { reach } from './reach.js';
import { branchesOf, junctionOf, operatorOf } from './shapes.js';
import { choosersOf } from './steps.js';
import { fieldOf, nodesIn, usedIn, type Node } from './syntax.js';
import { fieldsOf, isConstant, underQuantifier, type ScopedNode } from './terms.js';

/** Enough for any action that a person writes, and an end for one that is recursive. */
const MOST_ALTERNATIVES = 2000;

/** The action and, at any depth, the alternatives that it is made of. */
export function alternativesOf(model: TlaModel, action: ScopedNode): Set<Node> {
  return new Set(usesOfAlternatives(model, [action]).keys());
}

/** The bodies of the definitions that both the specification's fairness and its next-state action use. */
export function fairActionsOf(model: TlaModel): ScopedNode[] {
  const steps = usesOfAlternatives(model, nextActionsOf(model));
  return conjunctsIn(model, 'SPECIFICATION').flatMap(
    (part) => stepsAskedBy(model, part, ({ node }) => steps.has(node)) ?? [],
  );
}

/** The `[Next]_vars` of the specification. */
export function boxedStepsOf(model: TlaModel): Conjunct[] {
  return conjunctsIn(model, 'SPECIFICATION').flatMap((part) => boxedStepIn(model, part) ?? []);
}

/** The `Fairness` of each property `Fairness => Goal`. */
export function fairPremisesOf(model: TlaModel): { property: Conjunct; premise: Node; conjuncts: Conjunct[] }[] {
  return conjunctsIn(model, 'PROPERTY').flatMap((property) => {
    const [premise] = operatorOf(property.node) === 'implies' ? property.node.children : [];
    const conjuncts = conjunctsUnder(model, property, premise);
    return premise && conjuncts.some(isFairness) ? [{ property, premise, conjuncts }] : [];
  });
}

/** What the conjuncts demand of a behaviour, besides how it starts and which steps it may take. */
export function demandsAmong(model: TlaModel, conjuncts: Conjunct[]): Conjunct[] {
  return conjuncts.filter((part) => isTemporal(model, part) && !boxedStepIn(model, part));
}

export function isFairness({ node }: ScopedNode): boolean {
  return node.type === 'fairness';
}

/** Leaves out each fairness condition whose action, with its arguments, is plainly a part of the next-state action. */
export function withoutPlainFairness(model: TlaModel, demands: Conjunct[]): Conjunct[] {
  const steps = usesOfAlternatives(model, nextActionsOf(model));
  return demands.filter((part) => {
    // PlusCal's translator gives a procedure to all processes in Next, and to its callers in the fairness.
    const { start = 0, end = 0 } = part.scope.module.pluscal?.translation ?? {};
    const isTranslated = start < part.node.start && part.node.end < end;
    return !stepsAskedBy(model, part, (action) => (isTranslated ? steps.has(action.node) : isAmong(steps, action)));
  });
}

/**
 * Whether all of the fair action is in the next-state action, if only under a further condition on the state. A spec
 * may use such fairness on purpose, to rule out the behaviours that fail that condition.
 */
export function isConditionalStep(model: TlaModel, fairness: Conjunct): boolean {
  const steps = usesOfAlternatives(model, nextActionsOf(model), conditionalChoicesOf);
  return stepsAskedBy(model, fairness, (action) => isAmong(steps, action)) !== undefined;
}

/** The specification's fairness to actions that the next-state action does not have, as far as the text shows. */
export function foreignFairness(model: TlaModel): Conjunct[] {
  return withoutPlainFairness(model, demandsAmong(model, conjunctsIn(model, 'SPECIFICATION'))).filter(
    (part) => isFairness(part) && namesForeignAction(model, part) && !isConditionalStep(model, part),
  );
}

/**
 * Whether fairness in the formula, at any depth, is for an action that the next-state action never uses. This goes by
 * names alone, so it also sees into what `conjunctsIn` cannot take apart, such as a nested module.
 */
export function namesForeignAction(model: TlaModel, formula: ScopedNode): boolean {
  const { config, modules } = model;
  const below = (nodes: Node[], roots: string[] = []): Node[] => [
    ...nodes,
    ...reach(modules, [...roots, ...nodes.flatMap(usedIn)]).definitions.map(({ node }) => node),
  ];
  const ofType = (nodes: Node[], wanted: string): Node[] =>
    nodes.flatMap(nodesIn).filter(({ type }) => type === wanted);
  const substitutes = config.constants.map(({ value }) => value.text);
  const boxes = ofType(below([], [...namesIn(config, 'SPECIFICATION'), ...substitutes]), 'step_expr_or_stutter');
  const inNext = below(boxes, [...namesIn(config, 'NEXT'), ...substitutes]);
  const inFairness = below(ofType(below([formula.node]), 'fairness'));
  const setsVariable = (node: Node): boolean => node.type === 'operator_definition' && usedIn(node).includes('(prime)');
  return inNext.length > 0 && inFairness.some((node) => setsVariable(node) && !inNext.includes(node));
}

function isAmong(steps: Map<Node, Set<string>>, action: ScopedNode): boolean {
  return steps.get(action.node)?.has(argumentsIn(action)) ?? false;
}

function boxedStepIn(model: TlaModel, formula: Conjunct): Conjunct | undefined {
  const [step, another] =
    operatorOf(formula.node) === 'always' ? conjunctsUnder(model, formula, formula.node.children.at(-1)) : [];
  return step?.node.type === 'step_expr_or_stutter' && !another ? step : undefined;
}

function nextActionsOf(model: TlaModel): ScopedNode[] {
  if (namesIn(model.config, 'NEXT').length > 0) return conjunctsIn(model, 'NEXT');
  const steps = boxedStepsOf(model);
  // A step must satisfy each of several boxes, so to be a part of one shows nothing.
  return steps.length > 1
    ? []
    : steps.flatMap(({ node, scope }) => node.children.slice(0, 1).map((action) => ({ node: action, scope })));
}

/** Each alternative, with every list of arguments that it is given. */
function usesOfAlternatives(model: TlaModel, actions: ScopedNode[], partsOf = choicesOf): Map<Node, Set<string>> {
  const uses = new Map<Node, Set<string>>();
  const queue = [...actions];
  for (const action of queue) {
    const known = uses.get(action.node) ?? new Set();
    const args = argumentsIn(action);
    if (known.has(args) || (known.size > 0 && queue.length > MOST_ALTERNATIVES)) continue;
    uses.set(action.node, known.add(args));
    queue.push(...partsOf(model, action));
  }
  return uses;
}

/**
 * What the parameters and bound variables in an expression stand for, as a text to compare. A bound variable goes by
 * its set, so `\A p \in S : WF_v(A(p))` and `\E q \in S : A(q)` give `A` the same.
 */
function argumentsIn(expression: ScopedNode): string {
  const seen: string[] = [];
  const meaning = (name: string, { scope }: ScopedNode): string => {
    const given = scope.bindings.get(name);
    if (!given) return name;
    const { node } = given;
    const isBound = node.type === 'quantifier_bound';
    if (!isBound && !node.type.endsWith('_definition')) return spelling(given);
    const identity = `${given.scope.module.stem} ${node.start} ${name}`;
    if (seen.includes(identity)) return `#${seen.indexOf(identity)}`;
    seen.push(identity);
    const set = isBound ? fieldOf(node, 'set') : undefined;
    const place = fieldsOf(node, 'intro')
      .flatMap(({ children }) => children)
      .findIndex(({ text }) => text === name);
    return set ? `(element ${place} of ${spelling({ node: set, scope: given.scope })})` : spelling(given);
  };
  const spelling = (each: ScopedNode): string =>
    [...tokenise(each.node.text)].map(({ text }) => meaning(text, each)).join(' ');
  const names = new Set(usedIn(expression.node).filter((name) => expression.scope.bindings.has(name)));
  return [...names].map((name) => meaning(name, expression)).join(', ');
}

/** Undefined unless the formula is fairness, and all of its action lies among the steps. */
function stepsAskedBy(
  model: TlaModel,
  formula: ScopedNode,
  isStep: (action: ScopedNode) => boolean,
): ScopedNode[] | undefined {
  const among = (action: ScopedNode, above: Node[]): ScopedNode[] | undefined => {
    if (isStep(action)) return [action];
    if (above.includes(action.node)) return undefined;
    const inner = (each: ScopedNode): ScopedNode[] | undefined => among(each, [...above, action.node]);
    // A further conjunct only narrows an action.
    if (operatorOf(action.node) === 'land') return operandsOf(action).map(inner).find(Boolean);
    const choices = choicesOf(model, action).map(inner);
    return choices.length > 0 && choices.every(Boolean) ? choices.flatMap((each) => each ?? []) : undefined;
  };
  const action = formula.node.children.at(-1);
  return isFairness(formula) && action ? among({ node: action, scope: formula.scope }, []) : undefined;
}

function choicesOf(model: TlaModel, action: ScopedNode): ScopedNode[] {
  const operator = operatorOf(action.node);
  if (operator === 'lor') return operandsOf(action);
  if (operator === 'exists') return branchesOf(action.node).map((node) => ({ node, scope: underQuantifier(action) }));
  return [stepInto(model, action) ?? []].flat();
}

/** A condition that is constant, such as `p # Leader`, leaves an action out for good, so that is not looked behind. */
function conditionalChoicesOf(model: TlaModel, action: ScopedNode): ScopedNode[] {
  const { node, scope } = action;
  if (/^(if_then_else|case)$/.test(node.type)) {
    const isFixed = choosersOf(node).some((each) => isConstant({ node: each, scope }));
    return isFixed ? [] : branchesOf(node).map((each) => ({ node: each, scope }));
  }
  if (operatorOf(node) !== 'land') return choicesOf(model, action);
  return operandsOf(action).some(isConstant) ? [] : operandsOf(action);
}

function operandsOf({ node, scope }: ScopedNode): ScopedNode[] {
  return junctionOf(node).operands.map((each) => ({ node: each, scope }));
}
