/**
 * Quint's evaluator takes one random way through an action, and goes through a set in no fixed order. In the copy of a
 * spec that it is given here, it calls rsm for each choice and each order, and does all the rest itself.
 */
import type { LookupDefinition, LookupTable, QuintEx, QuintOpDef } from '../library.js';

/** The operators that rsm supplies. To the evaluator they are constants. */
export const HOOKS = ['takesBranch', 'pick', 'inOrder', 'normalForm'] as const;

export type Hook = (typeof HOOKS)[number];

export function idOfHook(hook: Hook): bigint {
  return -1n - BigInt(HOOKS.indexOf(hook));
}

export class SteeredTable extends Map<bigint, LookupDefinition> {
  private lastId = -BigInt(HOOKS.length);

  constructor(
    private readonly written: LookupTable,
    private readonly assigns: (expr: QuintEx) => boolean,
  ) {
    super();
  }

  override has(id: bigint): boolean {
    return super.has(id) || this.written.has(id);
  }

  override get(id: bigint): LookupDefinition | undefined {
    const found = super.get(id) ?? this.written.get(id);
    if (found?.kind !== 'def' || super.has(id)) return found;
    // Most uses find their definition built already, and never look at its body.
    const steered = (): QuintEx => this.definition(found).expr;
    const qualifier = found.qualifier === 'nondet' ? 'val' : found.qualifier;
    let expr: QuintEx | undefined;
    return {
      ...found,
      qualifier,
      get expr() {
        return (expr ??= steered());
      },
    };
  }

  /** A copy keeps the id of the node that it stands for. */
  steered(expr: QuintEx): QuintEx {
    if (expr.kind === 'lambda') return { ...expr, expr: this.steered(expr.expr) };
    if (expr.kind === 'let') {
      const [opdef, body] = [this.definition(expr.opdef), this.steered(expr.expr)];
      if (expr.opdef.qualifier !== 'nondet') return { ...expr, opdef, expr: body };
      // A value is worked out when it is first used, but a pick from an empty set disables the action in any case.
      const use = (): QuintEx =>
        this.registered({ id: --this.lastId, kind: 'name', name: opdef.name }, { ...opdef, depth: 1 });
      return { ...expr, opdef, expr: this.app('and', this.app('eq', use(), use()), body) };
    }
    if (expr.kind !== 'app') return expr;

    const args = expr.args.map((arg) => this.steered(arg));
    const [first, second] = args as [QuintEx, QuintEx];
    const as = (copy: QuintEx): QuintEx => ({ ...copy, id: expr.id });
    switch (expr.opcode) {
      // Once a guard is false the whole run is dropped, so nothing needs to be undone.
      case 'actionAll':
        return as(this.app('and', ...args));
      case 'actionAny':
        if (!this.assigns(expr)) return as(this.app('or', ...args));
        return as(
          this.app(
            'and',
            args.reduceRight((others, branch) => this.app('ite', this.call('takesBranch'), branch, others)),
          ),
        );
      case 'oneOf':
        return as(
          this.app('item', this.app('Tup', this.call('pick', first)), { id: --this.lastId, kind: 'int', value: 1n }),
        );
      case 'fold':
        return as(this.app('foldl', this.call('inOrder', first), ...args.slice(1)));
      case 'chooseSome':
        return as(this.app('head', this.call('inOrder', first)));
      case 'setToMap':
        return as(this.app('setToMap', this.call('inOrder', first)));
      // It hashes a variant by the way in which its value was made.
      case 'variant':
        return as(this.app('variant', first, this.call('normalForm', second)));
      case 'q::debug':
        return as(this.app('ite', { id: --this.lastId, kind: 'bool', value: true }, second, second));
      default:
        return { ...expr, args };
    }
  }

  private definition(written: QuintOpDef): QuintOpDef {
    return {
      ...written,
      qualifier: written.qualifier === 'nondet' ? 'val' : written.qualifier,
      expr: this.steered(written.expr),
    };
  }

  private app(opcode: string, ...args: QuintEx[]): QuintEx {
    return { id: --this.lastId, kind: 'app', opcode, args };
  }

  private call(hook: Hook, ...args: QuintEx[]): QuintEx {
    const id = idOfHook(hook);
    return this.registered(this.app(hook, ...args), {
      kind: 'const',
      id,
      name: hook,
      typeAnnotation: { kind: 'bool' },
    });
  }

  private registered(use: QuintEx, meaning: LookupDefinition): QuintEx {
    this.set(use.id, meaning);
    return use;
  }
}
