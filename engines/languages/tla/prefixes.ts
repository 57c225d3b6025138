/** How to refer to an instance's definitions from the end of the module that has the INSTANCE. */
import type { Instantiation } from './instances.js';
import type { Module } from './model.js';
import { fieldOf, nodesIn, usedIn, type Node } from './syntax.js';
import { fieldsOf, isConstant, scopeOf, unitsOf } from './terms.js';

/** The `I` of `I == INSTANCE M`. */
export function nameOfInstance(instantiation: Instantiation): string | undefined {
  const definition = definitionOf(instantiation);
  return definition && fieldOf(definition, 'name')?.text;
}

function definitionOf({ module: { tree }, instance }: Instantiation): Node | undefined {
  const parent = (tree ? nodesIn(tree) : []).find(({ children }) => children.includes(instance.node));
  return parent?.type === 'module_definition' ? parent : undefined;
}

/**
 * What to write before a name: one prefix for each list of arguments in use. It is undefined for a use that depends on
 * its place, as on an operator's parameter. `needed` has the names that the definition rests on; any other gets FALSE.
 */
export function prefixesOf(
  modules: Module[],
  instantiation: Instantiation,
  needed: Set<string>,
): (string | undefined)[] {
  const { module, instance } = instantiation;
  const units = unitsOf(module);
  if (units.includes(instance.node)) return [''];
  const nodes = module.tree ? nodesIn(module.tree) : [];
  const [definition, name] = [definitionOf(instantiation), nameOfInstance(instantiation)];
  if (!definition || !name) return [undefined];

  const global = modules.flatMap((each) => [...each.constants, ...each.definitions]).map((each) => each.name);
  const usesOnly = (node: Node, others: string[]): boolean =>
    !node.text.includes('\n') &&
    usedIn(node).every((used) => /^\(|^(Nat|Int)$/.test(used) || global.includes(used) || others.includes(used));
  const isClosed = (node: Node, bound: string[] = []): boolean =>
    usesOnly(node, bound) && isConstant({ node, scope: scopeOf(modules, module) });

  if (!units.includes(definition)) {
    const variables = modules.flatMap((each) => each.variables).map((each) => each.name);
    const fixed = instance.substitutions.filter(({ node }) => !usesOnly(node, variables));
    if (fixed.some((each) => needed.has(each.name))) return [undefined];
    const given = instance.substitutions.map(
      (each) => `${each.name} <- ${fixed.includes(each) ? 'FALSE' : each.node.text}`,
    );
    return [
      `LET ${name} == INSTANCE ${instance.module}${given.length > 0 ? ` WITH ${given.join(', ')}` : ''} IN ${name}!`,
    ];
  }
  const isNeeded = fieldsOf(definition, 'parameter').map(({ type, text }) => type !== 'identifier' || needed.has(text));
  if (isNeeded.length === 0) return [`${name}!`];
  const applied = (args: Node[]): string =>
    `${name}(${isNeeded.map((is, at) => (is ? args[at]?.text : 'FALSE')).join(', ')})!`;
  if (!isNeeded.includes(true)) return [applied([])];

  const calls = nodes.filter(({ type, children }) => type === 'bound_op' && children[0]?.text === name);
  const prefixes = calls.map((call) => {
    const prefix = applied(call.children.slice(1));
    const args = call.children.slice(1).filter((_, at) => isNeeded[at]);
    if (args.every((arg) => isClosed(arg))) return prefix;
    const quantifier = nodes.find((node) => node.type === 'bounded_quantification' && leadsWith(node, call));
    const bounds = quantifier ? fieldsOf(quantifier, 'bound') : [];
    const bound = bounds.flatMap((each) => fieldsOf(each, 'intro')).map(({ text }) => text);
    const closed = bounds.every((each) => isClosed(each)) && args.every((arg) => isClosed(arg, bound));
    return closed ? `\\A ${bounds.map(({ text }) => text).join(', ')} : ${prefix}` : undefined;
  });
  return prefixes.length > 0 ? [...new Set(prefixes)] : [undefined];
}

/** Whether the call is all of the quantifier's body, or of one of its disjuncts: no guard keeps a value from it. */
function leadsWith(quantifier: Node, call: Node): boolean {
  const within = (node: Node): boolean => {
    if (node.type === 'prefixed_op') return node.start === call.start;
    const isOpen = /^(parentheses|disj_list|disj_item)$/.test(node.type) || fieldOf(node, 'symbol')?.type === 'lor';
    return isOpen && node.children.some(within);
  };
  return fieldsOf(quantifier, 'expression').some(within);
}
