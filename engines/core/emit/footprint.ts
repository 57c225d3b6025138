/** Finds the actions whose steps are worth remembering, and the variables on which those steps depend. */
import { ASSIGNS, partsOf, termsReachedFrom, type Program, type Term, type TermOf } from '../ir/program.js';
import type { Footprint } from './emitter.js';
import { isCostly } from './memo.js';

/**
 * The actions whose steps are worth remembering. Each makes a whole step: nothing is assigned before it, and nothing
 * is asked after it.
 */
export function actionsToCache(program: Program): Map<Term, Footprint> {
  const [wholes, others] = [new Set<Term>(), [program.init.body]];
  const pending = new Set([program.step.body]);
  for (const term of pending) {
    const ways = waysOf(program, term);
    for (const way of ways ?? []) pending.add(way);
    if (!ways && term.traits & ASSIGNS) wholes.add(term);
    others.push(...partsOf(term).filter((part) => !ways?.includes(part)));
  }
  const parts = termsReachedFrom(program, ...others);
  return new Map(
    [...wholes].flatMap((action) => {
      const footprint = !parts.has(action) && isCostly(program, action) && footprintOf(program, action);
      return footprint && footprint.read.length < program.variables.length ? [[action, footprint] as const] : [];
    }),
  );
}

/** The parts of an action that only names others, or chooses among them. */
function waysOf(program: Program, term: Term): Term[] | undefined {
  if (!(term.traits & ASSIGNS)) return undefined;
  if (term.kind === 'or') return term.parts;
  if (term.kind === 'action') return [term.body];
  if (term.kind === 'call') return [program.definitions[term.definition]!.body];
  if (term.kind !== 'binder' || term.binder !== 'exists') return undefined;
  const chain = new Set([term.body]);
  for (const link of chain) {
    if (link.kind === 'or') return [term.body];
    for (const way of waysOf(program, link) ?? []) chain.add(way);
  }
  return undefined;
}

/** Undefined if it looks at other states than the two of its step. */
function footprintOf(program: Program, action: Term): Footprint | undefined {
  const [terms, used, mentioned] = [new Set([action]), new Set<number>(), new Set<number>()];
  for (const term of terms) {
    if (/^(enabled|changes|composition|sequence|repeat)$/.test(term.kind)) return undefined;
    if (term.kind === 'assign' && isCopy(term)) mentioned.add(term.variable);
    else {
      if (term.kind === 'assign') used.add(term.variable);
      if (term.kind === 'variable') used.add(term.index);
      if (term.kind === 'variable' && !term.primed) mentioned.add(term.index);
      if (term.kind === 'call') terms.add(program.definitions[term.definition]!.body);
      for (const part of partsOf(term)) terms.add(part);
    }
  }
  const all = [...program.variables.keys()];
  return {
    read: all.filter((index) => used.has(index) && mentioned.has(index)),
    carried: all.filter((index) => !used.has(index)),
    written: all.filter((index) => used.has(index)),
  };
}

function isCopy({ value, variable, isMember }: TermOf<'assign'>): boolean {
  return !isMember && value.kind === 'variable' && !value.primed && value.index === variable;
}
