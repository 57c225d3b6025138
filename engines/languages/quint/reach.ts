/** What an expression can reach: its own parts, and those of every definition that it uses. */
import type { LookupTable, QuintDef, QuintEx, QuintModule } from './library.js';

/** The body of the definition that a name or an application uses. Undefined where the walk should not go on. */
export type BodyOf = (use: QuintEx) => QuintEx | undefined;

export function bodiesIn(table: Pick<LookupTable, 'get'>): BodyOf {
  return ({ id }) => {
    const used = table.get(id);
    return used?.kind === 'def' ? used.expr : undefined;
  };
}

export function expressionsOf(declaration: QuintModule['declarations'][number] | QuintDef): QuintEx[] {
  if (declaration.kind === 'instance') return declaration.overrides.map(([, value]) => value);
  if (declaration.kind === 'assume') return [declaration.assumption];
  return declaration.kind === 'def' ? [declaration.expr] : [];
}

export function partsOf(expr: QuintEx): QuintEx[] {
  if (expr.kind === 'app') return expr.args;
  if (expr.kind === 'let') return [expr.opdef.expr, expr.expr];
  return expr.kind === 'lambda' ? [expr.expr] : [];
}

/** The expression and all that is written inside it, outer nodes first. */
export function nodesOf(expr: QuintEx, found: QuintEx[] = []): QuintEx[] {
  found.push(expr);
  for (const part of partsOf(expr)) nodesOf(part, found);
  return found;
}

/** Every node that the roots reach, each once, and those of nearer definitions first. */
export function reachedFrom(roots: QuintEx[], bodyOf: BodyOf): QuintEx[] {
  // Quint's table holds a copy of a definition for each import of it. The copies share their ids; a built node has none.
  const identityOf = (node: QuintEx): unknown => node.id || node;
  const bodies = new Map(roots.map((root) => [identityOf(root), root]));
  const reached = new Map<unknown, QuintEx>();
  for (const body of bodies.values()) {
    for (const node of nodesOf(body)) {
      reached.set(identityOf(node), node);
      const used = bodyOf(node);
      if (used) bodies.set(identityOf(used), used);
    }
  }
  return [...reached.values()];
}

/** Makes a test of whether an expression reaches a wanted node. It remembers its answers. */
export function reaching(wanted: (node: QuintEx) => boolean, bodyOf: BodyOf): (expr: QuintEx) => boolean {
  const known = new Map<QuintEx, boolean>();
  const reaches = (expr: QuintEx | undefined): boolean => {
    if (!expr) return false;
    const answer = known.get(expr) ?? (wanted(expr) || partsOf(expr).some(reaches) || reaches(bodyOf(expr)));
    known.set(expr, answer);
    return answer;
  };
  return reaches;
}
