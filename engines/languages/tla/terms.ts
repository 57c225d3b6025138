/** Follows names to their meanings, through EXTENDS, INSTANCE, LET and an operator's arguments. */
import type { Module } from './model.js';
import { reach } from './reach.js';
import { fieldOf, nameOf, nodesIn, usedIn, type Node } from './syntax.js';

export interface Scope {
  modules: Module[];
  module: Module;
  /** Arguments, LET definitions and substitutions. */
  bindings: Map<string, ScopedNode>;
  /** Those of the INSTANCE that led here, which a module's definitions see too. */
  substitutions: Map<string, ScopedNode>;
  /** How many definitions were entered on the way. */
  depth: number;
}

/** An expression, with what the names in it mean where it stands. */
export interface ScopedNode {
  node: Node;
  scope: Scope;
}

/** A recursive definition would unfold for ever. */
const DEEPEST = 16;

export function scopeOf(modules: Module[], module: Module): Scope {
  return { modules, module, bindings: new Map(), substitutions: new Map(), depth: 0 };
}

/** The module and all that it extends, directly or not. */
export function extended(modules: Module[], module: Module): Module[] {
  const found = new Set([module]);
  for (const each of found) {
    const names = unitsOf(each).flatMap(({ type, children }) => (type === 'extends' ? children.map(nameOf) : []));
    for (const other of modules) if (names.includes(other.stem)) found.add(other);
  }
  return [...found];
}

/** What stands at the top level of a module, LOCAL or not. */
export function unitsOf({ tree }: Module): Node[] {
  return (tree?.children ?? []).flatMap((unit) => (unit.type === 'local_definition' ? unit.children : unit));
}

export function fieldsOf({ children }: Node, name: string): Node[] {
  return children.filter(({ field }) => field === name);
}

/** The scope of a quantifier's body, in which each variable stands for the `x \in S` that binds it. */
export function underQuantifier({ node, scope }: ScopedNode): Scope {
  const bindings = new Map(scope.bindings);
  for (const bound of fieldsOf(node, 'bound')) {
    const variables = fieldsOf(bound, 'intro').flatMap(nodesIn);
    for (const { type, text } of variables) if (type === 'identifier') bindings.set(text, { node: bound, scope });
  }
  return { ...scope, bindings };
}

/** The body of the definition that a name has in a scope. */
export function meaningOf(name: string, scope: Scope, args: ScopedNode[] = []): ScopedNode | undefined {
  const found = scope.bindings.get(name) ?? definitionOf(name, scope);
  if (!found?.node.type.endsWith('_definition')) return found;
  const body = fieldOf(found.node, 'definition');
  if (!body || scope.depth >= DEEPEST) return undefined;
  const bindings = new Map(found.scope.bindings);
  for (const [index, parameter] of fieldsOf(found.node, 'parameter').entries()) {
    if (args[index]) bindings.set(nameOf(parameter), args[index]);
  }
  return { node: body, scope: { ...found.scope, bindings, depth: scope.depth + 1 } };
}

function definitionOf(name: string, scope: Scope): ScopedNode | undefined {
  for (const module of extended(scope.modules, scope.module)) {
    const outer = { ...scope, module, bindings: scope.substitutions };
    for (const node of unitsOf(module)) {
      const defined = node.type.endsWith('_definition') && fieldOf(node, 'name');
      if (defined && nameOf(defined) === name) return { node, scope: outer };
      const inner = node.type === 'instance' && inside({ node, scope: outer });
      const imported = inner && definitionOf(name, inner);
      if (imported) return imported;
    }
  }
  return undefined;
}

function inside({ node, scope }: ScopedNode): Scope | undefined {
  const instance = scope.module.instances.find((each) => each.node === node);
  const module = scope.modules.find(({ stem }) => stem === instance?.module);
  if (!instance || !module || scope.depth >= DEEPEST) return undefined;
  const given = instance.substitutions.map(({ name, node: value }) => [name, { node: value, scope }] as const);
  const substitutions = new Map([...scope.bindings, ...given]);
  return { ...scope, module, bindings: substitutions, substitutions, depth: scope.depth + 1 };
}

/** The expression that a term comes down to, with no name, bracket, label or LET at its top. */
export function unfold(term: ScopedNode): ScopedNode {
  const inner = unwrap(term);
  return inner ? unfold(inner) : term;
}

/** One step of `unfold`. */
export function unwrap({ node, scope }: ScopedNode): ScopedNode | undefined {
  const body = node.children.at(-1);
  if (body && (node.type === 'parentheses' || node.type === 'label')) return { node: body, scope };
  if (body && node.type === 'let_in') {
    const local = { ...scope, bindings: new Map(scope.bindings) };
    for (const definition of fieldsOf(node, 'definitions')) {
      local.bindings.set(nameOf(fieldOf(definition, 'name') ?? definition), { node: definition, scope: local });
    }
    return { node: body, scope: local };
  }
  if (body && node.type === 'prefixed_op') {
    let within: Scope | undefined = scope;
    for (const { children } of fieldOf(node, 'prefix')?.children ?? []) {
      const instance: ScopedNode | undefined = within && children[0] && applied(children[0], scope, within);
      within = instance && inside(instance);
    }
    return within && applied(body, scope, within);
  }
  return applied(node, scope, scope);
}

function applied(node: Node, caller: Scope, within: Scope): ScopedNode | undefined {
  const terms = (nodes: Node[]): ScopedNode[] => nodes.map((each) => ({ node: each, scope: caller }));
  const [first, ...rest] = node.children;
  if (node.type === 'identifier_ref') return meaningOf(node.text, within);
  if (node.type === 'bound_op' && first) return meaningOf(first.text, within, terms(rest));
  const symbol = fieldOf(node, 'symbol');
  return symbol && meaningOf(nameOf(symbol), within, terms(node.children.filter((child) => child !== symbol)));
}

/** Every name and symbol that evaluating a term may use. It errs towards more, as `reach` does. */
export function namesUnder(term: ScopedNode): Set<string> {
  const roots = new Set<string>();
  const terms = new Set([term]);
  for (const { node, scope } of terms) {
    for (const name of usedIn(node)) {
      const bound = scope.bindings.get(name);
      if (bound) terms.add(bound);
      else roots.add(name);
    }
  }
  return reach(term.scope.modules, [...roots]).names;
}

export function isConstant(term: ScopedNode): boolean {
  const names = namesUnder(term);
  const variables = term.scope.modules.flatMap((module) => module.variables.map(({ name }) => name));
  return ![...variables, 'TLCGet', '(enabled)'].some((name) => names.has(name));
}

/** The node's text, to start a line with. Its columns are kept, since they give a bulleted list its meaning. */
export function quoted({ file }: Module, { start, text }: Pick<Node, 'start' | 'text'>): string {
  return ' '.repeat(start - file.text.lastIndexOf('\n', start - 1) - 1) + text;
}
