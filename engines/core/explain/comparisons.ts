/** Finds the two values that a condition compares. */
import type { Why } from '../../evidence.js';
import type { Primitive } from '../ir/primitives.js';
import type { Term } from '../ir/program.js';
import { withoutChecks, type Inspector, type Placed } from './inspector.js';

/** How each relation is written, and how its negation is. */
const RELATIONS: Partial<Record<Primitive, [plain: string, negated: string]>> = {
  equal: ['==', '!='],
  less: ['<', '>='],
  atMost: ['<=', '>'],
  greater: ['>', '<='],
  atLeast: ['>=', '<'],
  contains: ['in', 'not in'],
  subset: ['subseteq', 'not subseteq'],
};

const UNTYPED_RELATIONS: typeof RELATIONS = { ...RELATIONS, equal: ['=', '/='] };

export function comparisonIn(inspector: Inspector, at: Placed): Pick<Why, 'values' | 'operator'> | undefined {
  let [{ term }, isNegated] = [at, false];
  for (; term.kind === 'primitive' && term.name === 'not'; term = term.args[0]!) isNegated = !isNegated;
  const [relation, ...operands] = relationIn(term) ?? [];
  const operator =
    relation && (inspector.program.isUntyped ? UNTYPED_RELATIONS : RELATIONS)[relation]?.[Number(isNegated)];
  if (!operator) return undefined;
  return { values: operands.map((operand) => inspector.shown({ ...at, term: operand })), operator };
}

/** A member comes before its set, however the test is written. */
function relationIn(term: Term): [Primitive, Term, Term] | undefined {
  if (term.kind === 'assign') {
    const target: Term = { ...term, kind: 'variable', index: term.variable, primed: true };
    return term.isMember ? membership(term, target, term.value) : ['equal', target, term.value];
  }
  if (term.kind !== 'primitive' || term.args.length !== 2) return undefined;
  const [first, second] = term.args as [Term, Term];
  if (term.name === 'contains') return membership(term, second, first);
  // A front end may negate both sides of an equivalence, which the author did not.
  const [left, right] = [first, second].map((side) => addedBy(term, side, 'not'));
  return left && right ? [term.name, left, right] : [term.name, first, second];
}

/** A front end may write a test for a subset as one for a member of the power set. */
function membership(test: Term, member: Term, set: Term): [Primitive, Term, Term] {
  const base = addedBy(test, withoutChecks(set), 'powerset');
  return base ? ['subset', member, base] : ['contains', member, set];
}

/** The operand of a primitive that has no place of its own within the whole. */
function addedBy(whole: Term, part: Term, name: Primitive): Term | undefined {
  return part.kind === 'primitive' && part.name === name && part.site === whole.site ? part.args[0] : undefined;
}
