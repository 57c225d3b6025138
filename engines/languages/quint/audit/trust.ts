/** Where Quint's own evaluator lacks an operator or has a known fault, its word on a spec is worth nothing. */
import { copyCalls } from '../call-copies.js';
import type { QuintEx } from '../library.js';
import { Linker } from '../link.js';
import type { ParsedSpec } from '../parse.js';
import { bodiesIn, reachedFrom, reaching } from '../reach.js';

/** It says that every set is finite, takes one way through a sequence, and has none of the others. */
const UNFIT_OPERATORS = /^(isFinite|then|reps|expect|fail|enabled|next|orKeep|mustChange|allLists|apalache::generate)$/;

export function assignsIn({ table }: ParsedSpec): (expr: QuintEx) => boolean {
  return reaching((node) => node.kind === 'app' && node.opcode === 'assign', bodiesIn(table));
}

export function isEvaluatorTrusted(spec: ParsedSpec, roots: QuintEx[]): boolean {
  const { table } = spec;
  const instances = spec.inUse.flatMap(({ declarations }) => declarations.filter((each) => each.kind === 'instance'));
  const overrides = instances.flatMap((each) => each.overrides.map(([, value]) => value));
  const nodes = reachedFrom([...roots, ...overrides], bodiesIn(table));
  const assigns = assignsIn(spec);
  const isUnfit = (node: QuintEx): boolean => {
    // A pick that assigns nothing asks whether there is such a member, and the evaluator only tries some.
    if (node.kind === 'let') return node.opdef.qualifier === 'nondet' && !assigns(node.expr);
    if (node.kind !== 'app') return false;
    if (node.opcode === 'assign') return table.get(node.args[0]?.id ?? 0n)?.kind !== 'var';
    return UNFIT_OPERATORS.test(node.opcode);
  };
  if (nodes.some(isUnfit)) return false;

  // It follows only the outermost instance on the way to a definition.
  if (instances.some((each) => !spec.main.declarations.includes(each))) return false;
  // It keeps one value for each constant, which is that of the instance that it entered last.
  const isOperator = (node: QuintEx): boolean => {
    const meaning = node.kind === 'name' ? table.get(node.id) : undefined;
    return (meaning?.kind === 'def' ? meaning.expr : node).kind === 'lambda';
  };
  const passesOperator = (node: QuintEx): boolean =>
    node.kind === 'app' && table.has(node.id) && node.args.some(isOperator);
  const entersInstance = reaching(({ id }) => table.get(id)?.importedFrom?.kind === 'instance', bodiesIn(table));
  if (instances.length > 1 && (nodes.some(passesOperator) || overrides.some(entersInstance))) return false;

  const linker = new Linker(spec.modules, spec.main.name);
  return (
    copyCalls(
      linker,
      roots.map((root) => linker.link(root)),
    ).length === 0
  );
}
