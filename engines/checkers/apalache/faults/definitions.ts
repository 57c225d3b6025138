import { headOf } from '../../../languages/quint/expressions.js';
import type { QuintDef, QuintEx } from '../../../languages/quint/library.js';
import { reachedFrom, reaching, type BodyOf } from '../../../languages/quint/reach.js';

/** The declarations of a flat module, where a name means one thing. */
export class Definitions {
  readonly variables: string[];
  private readonly bodies = new Map<string, QuintEx>();
  private readonly bodyUsedBy: BodyOf = (use) => this.bodyOf(headOf(use));

  constructor(readonly declarations: QuintDef[]) {
    this.variables = declarations.flatMap(({ kind, name }) => (kind === 'var' ? name : []));
    for (const each of declarations) if (each.kind === 'def') this.bodies.set(each.name, each.expr);
  }

  bodyOf(name: string): QuintEx | undefined {
    return this.bodies.get(name);
  }

  reachedFrom(...names: string[]): QuintEx[] {
    const bodies = names.flatMap((name) => this.bodyOf(name) ?? []);
    return reachedFrom(bodies, this.bodyUsedBy);
  }

  reaching(wanted: (node: QuintEx) => boolean): (expr: QuintEx) => boolean {
    return reaching(wanted, this.bodyUsedBy);
  }

  /** Its value, if it is a number or the name of one. */
  literal(expr: QuintEx | undefined): bigint | undefined {
    if (expr?.kind === 'name') return this.literal(this.bodyOf(expr.name));
    return expr?.kind === 'int' ? expr.value : undefined;
  }
}
