/**
 * Quint's evaluator keeps one value for each parameter, and computes every argument before the call. So it is wrong when
 * an operator is called inside its own argument, when an argument is an action, and when a parameter is assigned. Such a
 * call gets a copy of its operator here, in which a parameter that is no plain value stands for its argument.
 */
import { renumbered, type App, type Lambda } from './expressions.js';
import type { LookupDefinition, QuintEx, QuintOpDef } from './library.js';
import type { Linker } from './link.js';
import { bodiesIn, nodesOf, reachedFrom, reaching } from './reach.js';

const TAKES_OPERATOR = /^(exists|forall|map|mapBy|filter|select|fold[lr]?|setBy|reps)$/;

type Operator = QuintOpDef & { expr: Lambda };

/** Changes the linked expressions and their table. Gives the calls that the evaluator would have got wrong. */
export function copyCalls(linker: Linker, roots: QuintEx[]): App[] {
  const copier = new CallCopier(linker);
  roots.forEach((root) => copier.visit(root));
  return copier.mended;
}

class CallCopier {
  readonly mended: App[] = [];
  private readonly visited = new Set<QuintEx>();
  private readonly table;
  private readonly bodyOf;
  private readonly assigns;
  private readonly assignsParameter;
  private readonly callsParameter;

  constructor(private readonly linker: Linker) {
    this.table = linker.table;
    this.bodyOf = bodiesIn(linker.table);
    const isParameter = (node: QuintEx | undefined): boolean => this.table.get(node?.id ?? 0n)?.kind === 'param';
    const reachesCall = (wanted: (call: App) => boolean): ((expr: QuintEx) => boolean) =>
      reaching((node) => node.kind === 'app' && wanted(node), this.bodyOf);
    this.assigns = reachesCall(({ opcode }) => opcode === 'assign');
    this.assignsParameter = reachesCall(({ opcode, args }) => opcode === 'assign' && isParameter(args[0]));
    this.callsParameter = reachesCall(
      (call) => isParameter(call) || (TAKES_OPERATOR.test(call.opcode) && isParameter(call.args.at(-1))),
    );
  }

  visit(body: QuintEx | undefined): void {
    if (!body || this.visited.has(body)) return;
    for (const node of nodesOf(body)) {
      if (this.visited.has(node)) continue;
      this.visited.add(node);
      if (node.kind === 'app') this.mend(node);
      this.visit(this.bodyOf(node));
    }
  }

  private mend(call: App): void {
    const callee = this.operatorUsedBy(call);
    if (!callee) return;
    const byName = call.args.map((arg) =>
      this.table.get(arg.id)?.kind === 'var'
        ? this.assignsParameter(callee.expr)
        : !this.isOperator(arg) && this.assigns(arg),
    );
    if (!byName.includes(true) && !this.reenters(call, callee)) return;
    this.mended.push(call);
    const copy = this.copyOf(callee, new Map());
    this.table.set(call.id, copy);
    for (const [index, param] of copy.expr.params.entries()) {
      const arg = call.args[index];
      if (!arg || !byName[index]) continue;
      const used = this.table.get(arg.id);
      const meaning: LookupDefinition =
        used?.kind === 'var' ? used : { kind: 'def', qualifier: 'def', id: param.id, name: param.name, expr: arg };
      for (const { id } of nodesOf(copy.expr)) if (this.table.get(id)?.id === param.id) this.table.set(id, meaning);
      call.args[index] = { kind: 'bool', id: this.linker.idAfter(arg.id), value: true };
    }
  }

  private operatorUsedBy({ id }: QuintEx): Operator | undefined {
    const used = this.table.get(id);
    return used?.kind === 'def' && used.expr.kind === 'lambda' ? (used as Operator) : undefined;
  }

  private isOperator(arg: QuintEx): boolean {
    return arg.kind === 'lambda' || (arg.kind === 'name' && this.operatorUsedBy(arg) !== undefined);
  }

  /** Whether an operator that the call is given can call one that is running at the time. */
  private reenters(call: App, callee: Operator): boolean {
    const given = call.args.filter((arg) => this.isOperator(arg));
    if (given.length === 0) return false;
    const operatorsIn = (roots: QuintEx[]): Operator[] =>
      reachedFrom(roots, this.bodyOf).flatMap((node) => this.operatorUsedBy(node) ?? []);
    const running = new Set([callee, ...operatorsIn([callee.expr])].map(({ id }) => id));
    return operatorsIn(given).some(({ id, expr }) => running.has(id) && this.callsParameter(expr));
  }

  /** With new ids, as are the operators that it uses. `copies` holds those made for this call. */
  private copyOf(operator: Operator, copies: Map<bigint, Operator>): Operator {
    const known = copies.get(operator.id);
    if (known) return known;
    const ids = new Map<bigint, bigint>();
    const copy = renumbered(operator, (old) => ids.set(old, this.linker.idAfter(old)).get(old) ?? old);
    copies.set(operator.id, copy);
    const locals = new Map<bigint | undefined, LookupDefinition>();
    for (const node of nodesOf(copy.expr)) {
      if (node.kind === 'let') locals.set(node.opdef.id, { ...node.opdef, depth: 1 });
      if (node.kind === 'lambda') for (const param of node.params) locals.set(param.id, { ...param, kind: 'param' });
    }
    for (const node of nodesOf(operator.expr)) {
      const [used, inner] = [this.table.get(node.id), this.operatorUsedBy(node)];
      if (!used) continue;
      const meaning = locals.get(ids.get(used.id)) ?? (inner ? this.copyOf(inner, copies) : used);
      this.table.set(ids.get(node.id) ?? node.id, meaning);
    }
    return copy;
  }
}
