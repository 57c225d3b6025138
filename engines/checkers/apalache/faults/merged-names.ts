/** Tells whether Quint's own flattening changed what a model means. It matters only where rsm cannot replace it. */
import { headOf } from '../../../languages/quint/expressions.js';
import type { QuintEx } from '../../../languages/quint/library.js';
import { partsOf } from '../../../languages/quint/reach.js';
import type { Definitions } from './definitions.js';

/** The first name under the roots of `right` that means something else in `quints`. */
export function firstMergedName(right: Definitions, quints: Definitions, roots: string[]): QuintEx | undefined {
  const compared = new Set<string>();
  const [theirVariable, ourVariable] = [new Map<string, string>(), new Map<string, string>()];

  const isSameVariable = (ours: string, theirs: string): boolean => {
    if (!theirVariable.has(ours)) theirVariable.set(ours, theirs);
    if (!ourVariable.has(theirs)) ourVariable.set(theirs, ours);
    return theirVariable.get(ours) === theirs && ourVariable.get(theirs) === ours;
  };
  const meansTheSame = (ours: string, theirs: string): boolean => {
    if (right.variables.includes(ours)) return quints.variables.includes(theirs) && isSameVariable(ours, theirs);
    const [body, other] = [right.bodyOf(ours), quints.bodyOf(theirs)];
    if (!body || !other) return !body && !other && !quints.variables.includes(theirs);
    if (compared.has(`${ours} ${theirs}`)) return true;
    compared.add(`${ours} ${theirs}`);
    return isAlike(body, other);
  };

  let merged: QuintEx | undefined;
  const isAlike = (ours: QuintEx, theirs: QuintEx | undefined): boolean => {
    if (ours.kind !== theirs?.kind || shapeOf(ours) !== shapeOf(theirs)) return false;
    if (!meansTheSame(headOf(ours), headOf(theirs))) merged ??= ours;
    return !merged && partsOf(ours).every((part, index) => isAlike(part, partsOf(theirs)[index]));
  };
  const shapeOf = (expr: QuintEx): unknown => {
    if ('value' in expr) return expr.value;
    // Quint's own operators keep their names. Those of an author have a body, or are parameters and end in a number.
    const name = headOf(expr);
    const isBuiltIn = expr.kind === 'app' && !right.bodyOf(name) && !quints.bodyOf(name) && !/_\d+$/.test(name);
    return `${isBuiltIn ? name : ''}/${partsOf(expr).length}`;
  };
  roots.every((root) => meansTheSame(root, root));
  return merged;
}
