/**
 * Takes a temporal formula apart into its conjuncts, and keeps the way to each. With that, something can be said in a
 * conjunct's place, under the same quantifiers, arguments and instances, and then be named from the root module.
 */
import { namesIn, type Section } from './config.js';
import { TEMPORAL } from './formula.js';
import { argumentsOf, namesUsed, stepInto } from './meanings.js';
import type { Module, TlaModel } from './model.js';
import { junctionOf, operatorOf } from './shapes.js';
import { fieldOf, type Node } from './syntax.js';
import {
  fieldsOf,
  isConstant,
  meaningOf,
  quoted,
  scopeOf,
  unitsOf,
  underQuantifier,
  type ScopedNode,
} from './terms.js';

export interface Conjunct extends ScopedNode {
  /** The formula that the configuration names. */
  owner: string;
  /** The expressions around it, outermost first. Undefined if it cannot be restated, as when it was given with WITH. */
  path: ScopedNode[] | undefined;
}

/** Definitions to add at the end of modules. */
export type Additions = Map<Module, string[]>;

export function conjunctsIn(model: TlaModel, section: Section): Conjunct[] {
  const { config, modules, root } = model;
  return namesIn(config, section).flatMap((owner) => {
    const substitute = config.constants.find(({ name }) => name === owner)?.value.text;
    const body = meaningOf(substitute ?? owner, scopeOf(modules, root));
    return body ? split(model, { ...body, owner, path: [namedInRoot(model, substitute ?? owner)] }) : [];
  });
}

/** The conjuncts of one of its operands, such as the `P` of `[]P` or of `P => Q`. */
export function conjunctsUnder(model: TlaModel, outer: Conjunct, operand: Node | undefined): Conjunct[] {
  return operand ? split(model, within(outer, { node: operand, scope: outer.scope })) : [];
}

export function isTemporal(model: TlaModel, expression: ScopedNode): boolean {
  const names = namesUsed(model, expression);
  return TEMPORAL.some((name) => names.has(name));
}

/** Stands for the configuration's mention of a name. */
function namedInRoot({ modules, root }: TlaModel, text: string): ScopedNode {
  const node = { type: 'identifier_ref', field: undefined, children: [], start: 0, end: text.length, text };
  return { node, scope: scopeOf(modules, root) };
}

function split(model: TlaModel, formula: Conjunct, above: Node[] = []): Conjunct[] {
  const { node, scope } = formula;
  if (above.includes(node)) return [formula];
  const into = (inner: ScopedNode): Conjunct[] => split(model, within(formula, inner), [...above, node]);
  const inner = stepInto(model, formula);
  if (inner) {
    const found = into(inner);
    return found.some((each) => each.node.type.startsWith('step_expr') || isTemporal(model, each)) ? found : [formula];
  }
  if (!isTemporal(model, formula)) return [formula];
  const operator = operatorOf(node);
  if (operator === 'land') return junctionOf(node).operands.flatMap((each) => into({ node: each, scope }));
  const last = node.children.at(-1);
  if (last && operator === 'forall' && node.type === 'bounded_quantification')
    return into({ node: last, scope: underQuantifier(formula) });
  return last && conditionOf(model, formula) ? into({ node: last, scope }) : [formula];
}

function within({ node, scope, owner, path }: Conjunct, inner: ScopedNode): Conjunct {
  const longer = path && [...path, { node, scope }];
  const isGiven = scope.bindings.get(node.text)?.node === inner.node;
  if (!isGiven) return { ...inner, owner, path: longer };
  // An argument was written at the call, so its way ends there.
  const call = longer?.findLastIndex((each) => operandsOfCall(each.node).includes(inner.node)) ?? -1;
  return { ...inner, owner, path: call < 0 ? undefined : longer?.slice(0, call + 1) };
}

/** The `C` of `C => F`, if it is constant. It only selects among the values of a quantifier. */
function conditionOf(model: TlaModel, { node, scope }: ScopedNode): Node | undefined {
  const [condition] = operatorOf(node) === 'implies' ? node.children : [];
  const scoped = condition && { node: condition, scope };
  return scoped && isConstant(scoped) && !isTemporal(model, scoped) ? condition : undefined;
}

function operandsOfCall(node: Node): Node[] {
  const symbol = fieldOf(node, 'symbol');
  return symbol ? node.children.filter((child) => child !== symbol) : argumentsOf(node);
}

export interface Restatement {
  /** What to say in the conjunct's place. */
  text: string;
  /** How to bind what the quantifiers around it range over. */
  quantifier: '\\E' | '\\A';
  /** The new definitions are named after this. */
  label: string;
  /** An operator of the root module, with one parameter, that the text uses. It is handed down from call to call. */
  operator?: string;
}

/** An expression for the end of the root module. The definitions that it needs are appended to `additions`. */
export function restate(
  model: TlaModel,
  conjunct: Conjunct,
  what: Restatement,
  additions: Additions,
): string | undefined {
  const { path } = conjunct;
  if (!path) return undefined;
  const { quantifier, label, operator } = what;
  const locals = new Map<Node, string>();
  let { text } = what;
  for (const [depth, outer] of [...path.entries()].reverse()) {
    const { node, scope } = outer;
    const inner = path[depth + 1] ?? conjunct;
    const quote = (part: Pick<Node, 'start' | 'text'>): string => `\n${quoted(scope.module, part)}\n`;
    const condition = conditionOf(model, outer);
    if (node.type === 'let_in') {
      const own = fieldsOf(node, 'definitions').flatMap((definition) => locals.get(definition) ?? []);
      const opening = quote({ start: node.start, text: node.text.slice(0, inner.node.start - node.start) });
      text = `(${opening}${own.map((definition) => `LET ${definition}\nIN `).join('')}${text})`;
    } else if (node.type === 'bounded_quantification') {
      text = `(${quantifier} ${fieldsOf(node, 'bound').map(quote).join(',')} : ${text})`;
    } else if (condition) {
      text = `((${quote(condition)}) ${quantifier === '\\E' ? '/\\' : '=>'} ${text})`;
    } else if (depth === 0 || !encloses(outer, inner)) {
      const definition = definitionWithBody(inner);
      if (!definition) return undefined;
      const isLocal = !unitsOf(inner.scope.module).includes(definition);
      const name = `${label}_${depth}`;
      const applied = (args: string[], arity = ''): string => {
        const all = isLocal || operator === undefined ? args : [...args, operator + arity];
        return all.length > 0 ? `${name}(${all.join(', ')})` : name;
      };
      const parameters = fieldsOf(definition, 'parameter').map((each) => each.text);
      const twin = `${applied(parameters, '(_)')} == ${text}`;
      if (isLocal) locals.set(definition, twin);
      else additions.set(inner.scope.module, [...(additions.get(inner.scope.module) ?? []), twin]);
      const prefix = fieldOf(node, 'prefix');
      text = (prefix ? quote(prefix) : '') + applied(operandsOfCall(node).map(quote));
    }
  }
  return text;
}

function encloses(outer: ScopedNode, { node, scope }: ScopedNode): boolean {
  return outer.scope.module === scope.module && outer.node.start <= node.start && node.end <= outer.node.end;
}

function definitionWithBody({ node, scope }: ScopedNode): Node | undefined {
  const candidates = [...[...scope.bindings.values()].map((each) => each.node), ...unitsOf(scope.module)];
  return candidates.find((each) => fieldOf(each, 'definition') === node);
}
