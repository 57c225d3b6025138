/** Where the names in an expression lead, those that select a part of a definition too. */
import { stepInto } from '../meanings.js';
import type { TlaModel } from '../model.js';
import type { Node } from '../syntax.js';
import type { ScopedNode } from '../terms.js';

/** As `stepInto`. A subexpression name, such as `Moves!fill` or `Next!1`, leads to all of the definition that it is in. */
export function referredTo(model: TlaModel, { node, scope }: ScopedNode): ScopedNode | undefined {
  const direct = stepInto(model, { node, scope });
  const [prefix] = node.children;
  if (direct || prefix?.type !== 'subexpr_prefix') return direct;
  for (const [at, component] of prefix.children.entries()) {
    const [name] = component.type === 'subexpr_component' ? component.children : [];
    if (!name) break;
    const instances = { ...prefix, field: 'prefix', children: prefix.children.slice(0, at) };
    const whole = at === 0 ? name : { ...node, type: 'prefixed_op', children: [instances, name] };
    const found = stepInto(model, { node: whole, scope });
    if (found && found.node.type !== 'instance') return found;
  }
  return undefined;
}

/** The bodies of the definitions that these expressions use, directly or not, short of those that `stopsAt` picks. */
export function bodiesUsedBy(model: TlaModel, roots: ScopedNode[], stopsAt: (body: Node) => boolean): ScopedNode[] {
  const waiting = new Map(roots.map((root) => [root.node, root]));
  const bodies: ScopedNode[] = [];
  const queue = (next: ScopedNode): void => {
    if (!waiting.has(next.node)) waiting.set(next.node, next);
  };
  for (const { node, scope } of waiting.values()) {
    const inner = referredTo(model, { node, scope });
    if (inner && !stopsAt(inner.node)) {
      bodies.push(inner);
      queue(inner);
    }
    if (node.type !== 'let_in') for (const child of node.children) queue({ node: child, scope });
  }
  return bodies;
}
