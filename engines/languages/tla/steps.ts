/** The structure of a model's next-state action: its choices, the actions that it calls, and what it only evaluates. */
import { namesIn } from './config.js';
import { calledBy, isAction, stepInto } from './meanings.js';
import type { TlaModel } from './model.js';
import { branchesOf, junctionOf, operatorOf } from './shapes.js';
import { meaningOf, scopeOf, type ScopedNode } from './terms.js';
import type { Node } from './syntax.js';

export interface Step extends ScopedNode {
  /** `call` applies a definition of a module. `through` is a bracket, a LET or a local name. `branch` is an IF or the like. */
  kind: 'any' | 'all' | 'pick' | 'each' | 'branch' | 'call' | 'through' | 'assign' | 'keep' | 'guard';
  parts: Step[];
  /** The expressions that it evaluates, besides its parts. */
  values: Node[];
  /** Of a call. */
  definition?: Node;
}

const KINDS: Record<string, Step['kind']> = {
  lor: 'any',
  land: 'all',
  exists: 'pick',
  forall: 'each',
  if_then_else: 'branch',
  case: 'branch',
};

/** The action that NEXT names, or the one in the specification's `[][Next]_vars`. */
export function nextOf(model: TlaModel): ScopedNode | undefined {
  const { config, modules, root } = model;
  const [next, specification] = (['NEXT', 'SPECIFICATION'] as const).map((section) => namesIn(config, section)[0]);
  const name = next ?? specification;
  const substitute = config.constants.find((each) => each.name === name)?.value.text;
  const top = name === undefined ? undefined : meaningOf(substitute ?? name, scopeOf(modules, root));
  if (next !== undefined || !top) return top;
  const terms = new Map([[top.node, top]]);
  for (const term of terms.values()) {
    const { node, scope } = term;
    const [action] = node.type === 'step_expr_or_stutter' ? node.children : [];
    if (action) return { node: action, scope };
    const inner = stepInto(model, term);
    const operator = operatorOf(node);
    const parts = operator === 'land' ? junctionOf(node).operands : operator === 'always' ? node.children.slice(1) : [];
    for (const part of inner ? [inner] : parts.map((each) => ({ node: each, scope }))) terms.set(part.node, part);
  }
  return undefined;
}

export function stepOf(model: TlaModel, term: ScopedNode, above: Node[] = []): Step {
  const { node, scope } = term;
  const leaf = (kind: Step['kind'], values: Node[]): Step => ({ node, scope, kind, parts: [], values });
  if (!isAction(model, term)) return leaf('guard', [node]);
  const made = (kind: Step['kind'], terms: ScopedNode[], values: Node[] = []): Step => {
    const parts = terms.map((part) => stepOf(model, part, [...above, node]));
    return parts.every((part) => part.kind === 'guard') ? leaf('guard', [node]) : { ...leaf(kind, values), parts };
  };
  const here = (nodes: Node[]): ScopedNode[] => nodes.map((each) => ({ node: each, scope }));

  const inner = stepInto(model, term);
  if (inner) {
    const named = calledBy(node) === undefined ? [] : inner.scope.module.definitions;
    const definition = named.find((each) => each.node.children.at(-1) === inner.node)?.node;
    // A recursive action has been taken apart further up.
    if (definition && above.includes(inner.node)) return leaf('assign', []);
    if (above.filter((each) => each === inner.node).length > 1) return leaf('assign', []);
    const step = made(definition ? 'call' : 'through', [inner]);
    return step.kind === 'call' ? { ...step, definition } : step;
  }

  const operator = operatorOf(node);
  const [first, , last] = node.children;
  const kind = node.type === 'unbounded_quantification' ? undefined : KINDS[operator];
  if (kind === 'any' || kind === 'all') return made(kind, here(junctionOf(node).operands));
  if (kind) return made(kind, here(branchesOf(node)), choosersOf(node));
  if (operator === 'unchanged') return leaf('keep', []);
  if (operator === 'cdot') return leaf('assign', []);
  if (first && operator.startsWith('step_expr'))
    return made('through', here(node.children.filter(({ type }) => !type.endsWith('angle_bracket')).slice(0, 1)));
  if (first && last && operator === 'implies') return made('branch', here([last]), [first]);
  if (!first || !last || !/^(eq|in)$/.test(operator) || !isPrimed(model, { node: first, scope }))
    return leaf('guard', [node]);
  return leaf(operator === 'eq' && first.text === `${last.text}'` ? 'keep' : 'assign', [last]);
}

/** The step and all that it is made of. */
export function allPartsOf(step: Step): Step[] {
  return [step, ...step.parts.flatMap(allPartsOf)];
}

/** The conditions of an IF or a CASE, or the sets of a quantifier. */
export function choosersOf({ type, children }: Node): Node[] {
  if (type === 'if_then_else') return children.slice(0, 1);
  return children.flatMap((child) =>
    child.type === 'case_arm'
      ? child.children.slice(0, 1)
      : child.children.filter(({ field }) => field === 'set' && child.field === 'bound'),
  );
}

function isPrimed(model: TlaModel, term: ScopedNode): boolean {
  const isWrapped = term.node.type === 'parentheses' || term.scope.bindings.has(term.node.text);
  const inner = isWrapped ? stepInto(model, term) : undefined;
  return inner ? isPrimed(model, inner) : operatorOf(term.node) === 'prime';
}
