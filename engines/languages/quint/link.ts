/**
 * Copies expressions, and all that they use, out of their modules. In the copies no import, instance or set constant is
 * left, and a table says what each name means. Quint's own flattening goes by names, and so merges and captures some.
 */
import { headOf } from './expressions.js';
import { Instance, type Member, type Namespace } from './instances.js';
import type { LookupDefinition, LookupTable, QuintDef, QuintEx, QuintModule } from './library.js';

/** Far above the ids that Quint gives out. */
export const FIRST_COPY_ID = 1_000_000_000n;

/** The parameters and local definitions in scope. */
type Locals = ReadonlyMap<string, LookupDefinition>;

export class Linker {
  /** The id of each use of a name in the copies, to the copy of its definition. */
  readonly table: LookupTable = new Map();
  /** The copies of top-level definitions, each after those that it uses. */
  readonly copies = new Map<Member, QuintDef>();
  /** The id of each node of a copy, to that of the node as written. */
  readonly origins = new Map<bigint, bigint>();
  readonly main: Namespace;

  /** The modules must have passed Quint's own resolution of names. */
  constructor(modules: QuintModule[], main: string) {
    this.main = new Instance(modules, main).root;
  }

  /** A copy of an expression of the main module. */
  link(expr: QuintEx): QuintEx {
    return this.copy(expr, this.main, new Map());
  }

  copyOf(member: Member): QuintDef {
    const known = this.copies.get(member);
    if (known) return known;
    const copy = this.copyDefinition(member);
    this.copies.set(member, copy);
    return copy;
  }

  /** A new id for a copy of that node. */
  idAfter(id: bigint): bigint {
    const fresh = FIRST_COPY_ID + BigInt(this.origins.size);
    this.origins.set(fresh, this.originOf(id));
    return fresh;
  }

  originOf(id: bigint): bigint {
    return this.origins.get(id) ?? id;
  }

  private copyDefinition({ definition, home }: Member): QuintDef {
    const override = definition.kind === 'const' && home.instance.valueOf(definition.id);
    if (override) {
      const { name, typeAnnotation } = definition;
      const expr = this.copy(override.expr, override.home, new Map());
      return { kind: 'def', qualifier: 'pureval', id: this.idAfter(override.id), name, typeAnnotation, expr };
    }
    const copy = { ...definition, id: this.idAfter(definition.id) };
    if (copy.kind === 'var') copy.name = this.variableName({ definition, home });
    if (copy.kind === 'def') copy.expr = this.copy(copy.expr, home, new Map());
    if (copy.kind === 'assume') copy.assumption = this.copy(copy.assumption, home, new Map());
    return copy;
  }

  /** As Quint's evaluator shows it, unless another variable has that name. */
  private variableName({ definition, home }: Member): string {
    const plain = home.instance.prefix + definition.name;
    const isTaken = [...this.copies.values()].some(({ kind, name }) => kind === 'var' && name === plain);
    return isTaken ? `${home.instance.prefix}${home.module.name}::${definition.name}` : plain;
  }

  private copy(expr: QuintEx, home: Namespace, locals: Locals): QuintEx {
    const id = this.idAfter(expr.id);
    if (expr.kind === 'lambda') {
      const params = expr.params.map((param) => ({ ...param, id: this.idAfter(param.id) }));
      const bound = params.map((param): [string, LookupDefinition] => [param.name, { ...param, kind: 'param' }]);
      return { ...expr, id, params, expr: this.copy(expr.expr, home, new Map([...locals, ...bound])) };
    }
    if (expr.kind === 'let') {
      const opdef = { ...expr.opdef, id: this.idAfter(expr.opdef.id), expr: this.copy(expr.opdef.expr, home, locals) };
      const inner = new Map(locals).set(opdef.name, { ...opdef, depth: 1 });
      return { ...expr, id, opdef, expr: this.copy(expr.expr, home, inner) };
    }
    const member = home.members.get(headOf(expr));
    const meaning = locals.get(headOf(expr)) ?? (member && this.copyOf(member));
    if (meaning) this.table.set(id, meaning);
    if (expr.kind !== 'app') return { ...expr, id };
    // Only a variable can be assigned, so in `x' = x` a pick that is called x too hides it on the right alone.
    const assignsVariable =
      expr.opcode === 'assign' && home.members.get(headOf(expr.args[0] ?? expr))?.definition.kind === 'var';
    const scopeOf = (index: number): Locals => (assignsVariable && index === 0 ? new Map() : locals);
    return { ...expr, id, args: expr.args.map((arg, index) => this.copy(arg, home, scopeOf(index))) };
  }
}
