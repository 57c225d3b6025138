/** Works out only once, and only when it is first needed, what is the same in every round of a loop. */
import { freeNamesIn } from '../ir/free-names.js';
import {
  BEYOND_ONE_STATE,
  isConstant,
  partsOf,
  TAKES_SEVERAL_STEPS,
  termsReachedFrom,
  type Term,
  type TermOf,
} from '../ir/program.js';
import type { Emitter, Scope } from './emitter.js';

const MAKES_SET = /^(lazy|union|intersection$|difference$|setWhere$|functions|powerset$|fold|cardinality$)/;

/** Declares a variable for each such part of the loop's body, and gives the scope in which to write that body. */
export function withHoisted(emitter: Emitter, loop: TermOf<'binder'>, outer: Scope): Scope {
  const { script, program } = emitter;
  if (loop.traits & TAKES_SEVERAL_STEPS) return outer;
  const scope = new Map(outer);
  // A pick assigns from round to round, and an operator that is a parameter may read what it has assigned.
  const mayVary = (term: Term): boolean =>
    (loop.traits & BEYOND_ONE_STATE) !== 0 && [...termsReachedFrom(program, term)].some(({ kind }) => kind === 'apply');
  const visit = (term: Term): void => {
    if (outer.has(term) || !isEvaluatedInPlace(term) || isConstant(term)) return;
    const isSame = !(term.traits & BEYOND_ONE_STATE) && [...freeNamesIn(term)].every((symbol) => outer.has(symbol));
    if (!isSame || mayVary(term) || !someWithin(term, isWork)) return partsOf(term).forEach(visit);
    const value = script.variable();
    scope.set(term, () => {
      script.block(`if (${value} === undefined)`, () => script.write(`${value} = ${emitter.value(term, outer)};`));
      return value;
    });
  };
  visit(loop.body);
  return scope;
}

/** The parts of any other may be evaluated later, or in another state. */
function isEvaluatedInPlace({ kind }: Term): boolean {
  return !/^(lambda|enabled|changes|composition|sequence|repeat)$/.test(kind);
}

function isWork(term: Term): boolean {
  if (term.kind === 'primitive') return MAKES_SET.test(term.name) && !isConstant(term);
  return term.kind === 'binder' || ((term.kind === 'call' || term.kind === 'apply') && term.args.length > 0);
}

function someWithin(term: Term, test: (each: Term) => boolean): boolean {
  return test(term) || partsOf(term).some((part) => someWithin(part, test));
}
