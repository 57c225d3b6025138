/** What the names of a model mean under its configuration, which can put one definition in the place of another. */
import type { TlaModel } from './model.js';
import { reach } from './reach.js';
import { nodesIn, type Node } from './syntax.js';
import { meaningOf, namesUnder, scopeOf, unwrap, type ScopedNode } from './terms.js';

/** The name that an expression applies, without its instances. */
export function calledBy(node: Node): string | undefined {
  const last = node.children.at(-1);
  if (node.type === 'prefixed_op') return last && calledBy(last);
  return node.type === 'identifier_ref' ? node.text : node.type === 'bound_op' ? node.children[0]?.text : undefined;
}

export function argumentsOf(node: Node): Node[] {
  const last = node.children.at(-1);
  if (node.type === 'prefixed_op') return last ? argumentsOf(last) : [];
  return node.type === 'bound_op' ? node.children.slice(1) : [];
}

/** One step into a name, a bracket, a label or a LET. A walk that uses it must stop a recursion itself. */
export function stepInto(
  { modules, root, config }: TlaModel,
  { node, scope: outer }: ScopedNode,
): ScopedNode | undefined {
  const scope = { ...outer, depth: 0 };
  const name = calledBy(node);
  if (name === undefined || scope.bindings.has(name)) return unwrap({ node, scope });
  const args = argumentsOf(node).map((each) => ({ node: each, scope }));
  const inRoot = (wanted: string): ScopedNode | undefined => meaningOf(wanted, scopeOf(modules, root), args);
  const given = config.constants.find((each) => each.name === (node.type === 'prefixed_op' ? '' : name));
  if (given) return given.kind === 'substitution' ? inRoot(given.value.text) : undefined;

  const found = unwrap({ node, scope });
  // An INSTANCE with no WITH takes the constant from the module that has it.
  if (!found) return scope.module.constants.some((each) => each.name === name) ? inRoot(name) : undefined;
  // A bound variable may have the name of a definition further down.
  const isLater = found.scope.module === scope.module && found.node.start > node.start && args.length === 0;
  return isLater && !isRecursive(scope.module.tree, name) ? undefined : found;
}

function isRecursive(tree: Node | undefined, name: string): boolean {
  const declarations = tree?.children.filter(({ type }) => type === 'recursive_declaration') ?? [];
  return declarations.flatMap(nodesIn).some(({ text }) => text === name);
}

/** As `namesUnder`, with what the configuration substitutes. */
export function namesUsed({ modules, config }: TlaModel, term: ScopedNode): Set<string> {
  const names = namesUnder(term);
  const substitutes = config.constants.filter(({ kind, name }) => kind === 'substitution' && names.has(name));
  if (substitutes.length === 0) return names;
  return reach(modules, [...names, ...substitutes.map(({ value }) => value.text)]).names;
}

/** Whether it may speak of the next state. */
export function isAction(model: TlaModel, term: ScopedNode): boolean {
  const names = namesUsed(model, term);
  return names.has('(prime)') || names.has('(unchanged)');
}
