import { CLOSED, partsOf, type Term } from './program.js';

const NONE: ReadonlySet<number> = new Set();
const known = new WeakMap<Term, ReadonlySet<number>>();

/** The symbols of the local names that a term takes from outside itself. */
export function freeNamesIn(term: Term): ReadonlySet<number> {
  if (term.kind === 'local') return new Set([term.symbol]);
  if (term.outermost === CLOSED) return NONE;
  if (!known.has(term)) {
    const names = new Set(partsOf(term).flatMap((part) => [...freeNamesIn(part)]));
    for (const symbol of namesBoundBy(term)) names.delete(symbol);
    known.set(term, names);
  }
  return known.get(term)!;
}

function namesBoundBy(term: Term): number[] {
  if (term.kind === 'binder' || term.kind === 'repeat') return [term.symbol];
  if (term.kind === 'let') return term.definitions.map(({ symbol }) => symbol);
  return term.kind === 'lambda' ? term.params : [];
}
