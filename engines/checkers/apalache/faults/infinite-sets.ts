/** Follows `Int` and `Nat` through a model, to the operators that take them for empty or finite sets. */
import { headOf } from '../../../languages/quint/expressions.js';
import type { QuintEx } from '../../../languages/quint/library.js';
import type { Definitions } from './definitions.js';

const ENUMERATES = /^(mapBy|map|filter|fold|size|setOfMaps)$/;
/** Whatever they are given, their value holds no infinite set. */
const FINITE = /^(contains|in|subseteq|eq|neq|exists|forall|size|length|isFinite|keys|indices|assign)$/;

export function enumerationsOfInfiniteSets(nodes: QuintEx[], definitions: Definitions): QuintEx[] {
  return operationsOnInfiniteSets(nodes, definitions).filter((node) => ENUMERATES.test(headOf(node)));
}

/** Apalache and Quint's evaluator call every set finite. */
export function finitenessTestsOfInfiniteSets(nodes: QuintEx[], definitions: Definitions): QuintEx[] {
  return operationsOnInfiniteSets(nodes, definitions).filter((node) => headOf(node) === 'isFinite');
}

function operationsOnInfiniteSets(nodes: QuintEx[], definitions: Definitions): QuintEx[] {
  if (!nodes.some((node) => /^(Int|Nat)$/.test(headOf(node)))) return [];
  const locals = new Map(nodes.flatMap((node) => (node.kind === 'let' ? [[node.opdef.name, node.opdef.expr]] : [])));
  const bodyOf = (name: string): QuintEx | undefined => definitions.bodyOf(name) ?? locals.get(name);
  /** The variables, parameters and expressions that may be, or hold, an infinite set. */
  const infinite = new Set<string | QuintEx | undefined>(['Int', 'Nat']);

  const hasInfiniteMember = (set: QuintEx | undefined): boolean =>
    set?.kind === 'app'
      ? set.opcode === 'Set' && infinite.has(set)
      : set?.kind === 'name' && hasInfiniteMember(bodyOf(set.name));
  const isInfinite = (node: QuintEx): boolean => {
    if (node.kind === 'let' || node.kind === 'lambda') return infinite.has(node.expr);
    const body = bodyOf(headOf(node));
    if (body || node.kind !== 'app') return infinite.has(body ?? headOf(node));
    if (node.opcode === 'oneOf') return hasInfiniteMember(node.args[0]);
    if (node.opcode === 'intersect') return node.args.every((each) => infinite.has(each));
    return !FINITE.test(node.opcode) && node.args.some((each) => infinite.has(each));
  };

  // Inner nodes first, so that most are settled in one pass.
  const order = [...nodes].reverse();
  for (let known = 0; known < infinite.size;) {
    known = infinite.size;
    for (const node of order) {
      if (isInfinite(node)) infinite.add(node);
      if (node.kind !== 'app') continue;
      const [target, value] = node.args;
      if (node.opcode === 'assign' && target && infinite.has(value)) infinite.add(headOf(target));
      const body = bodyOf(node.opcode);
      for (const [index, { name }] of (body?.kind === 'lambda' ? body.params : []).entries()) {
        if (infinite.has(node.args[index])) infinite.add(name);
      }
    }
  }
  return nodes.filter((node) => node.kind === 'app' && infinite.has(node.args[0]));
}
