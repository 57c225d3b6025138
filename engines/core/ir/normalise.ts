/**
 * Turns a specification into a program. It pushes each prime down to the variables, with a primed copy of every
 * definition on the way. And where passing an argument's value would change the meaning, because the argument is an
 * action or the operator primes or assigns it, it puts the argument itself in the parameter's place.
 */
import { TOP } from './normal-form/scopes.js';
import { Terms } from './normal-form/terms.js';
import type { Program, Term } from './program.js';
import { FURTHER_ROOTS, type Expression, type FurtherRoots, type Named, type Specification } from './specification.js';
import { withStepNames } from './step-names.js';

export function normalise(specification: Specification): Program {
  // A recursive definition's traits depend on themselves, so they are guessed, and the guess is raised until it holds.
  const guessed = new Map<string, number>();
  for (;;) {
    const terms = new Terms(specification, guessed);
    const program = programOf(specification, terms);
    if (!terms.versions.guessedWrong) return withStepNames(program);
  }
}

function programOf(specification: Specification, terms: Terms): Program {
  const { names } = terms.scopes;
  const { variables, locations, isUntyped, forbidsDeadlock, hasUnprimedInit = false, appearances = [] } = specification;
  const root = ({ name, body }: Named<Expression>, context = TOP): Named<Term> => ({
    name,
    body: terms.term(body, context),
  });
  const all = (list: Named<Expression>[] = []): Named<Term>[] => list.map((each) => root(each));
  const roots = {
    init: root(specification.init, { ...TOP, primed: hasUnprimedInit, isInitial: hasUnprimedInit }),
    step: root(specification.step),
    temporal: all(specification.temporal),
    invariants: all(specification.invariants),
    witnesses: all(specification.witnesses),
    ...(Object.fromEntries(
      FURTHER_ROOTS.map((role) => [role, all(specification[role])]),
    ) as unknown as FurtherRoots<Term>),
  };
  const ranks = new Map(appearances.map((text, rank) => [text, rank]));
  const rankOf = (text: Program['texts'][number]): number =>
    ranks.get(typeof text === 'string' ? text : text.atom) ?? ranks.size;
  const texts = [...terms.texts.values()].sort((a, b) => rankOf(a) - rankOf(b));
  return {
    ...roots,
    variables,
    locations,
    isUntyped,
    forbidsDeadlock,
    spans: specification.spans,
    sources: specification.sources,
    names,
    definitions: terms.versions.definitions,
    scratchVariables: [...terms.uses.scratch].map((symbol) => names[symbol]!.name),
    texts,
  };
}
