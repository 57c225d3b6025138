/** Works out what a term can do from what its parts can. */
import { PARTIAL_PRIMITIVES } from './primitives.js';
import {
  ASSERTS,
  ASSIGNS,
  BRANCHES,
  CLOSED,
  FAILS,
  partsOf,
  READS_NEXT_STATE,
  READS_STATE,
  TAKES_SEVERAL_STEPS,
  TEMPORAL,
  type Form,
  type Term,
} from './program.js';

const OF_ACTIONS = READS_NEXT_STATE | ASSIGNS | BRANCHES | TAKES_SEVERAL_STEPS;

/** `depth` counts the scopes around the term, and `inherited` has the traits of the definition that it names. */
export function termOf(form: Form, site: number, depth: number, inherited = 0): Term {
  const parts = partsOf(form);
  // A local definition counts where it is used.
  const evaluated = form.kind === 'let' ? [form.body] : parts;
  const within = evaluated.reduce((all, { traits }) => all | traits, inherited);
  const outermost = parts.reduce((least, part) => Math.min(least, part.outermost), CLOSED);
  return { ...form, site, traits: traitsOf(form, within), outermost: outermost > depth ? CLOSED : outermost };
}

function traitsOf(form: Form, within: number): number {
  switch (form.kind) {
    case 'variable':
      return form.primed ? READS_NEXT_STATE : READS_STATE;
    case 'primitive':
      return within | (PARTIAL_PRIMITIVES.has(form.name) ? FAILS : 0) | (form.name === 'assert' ? ASSERTS : 0);
    case 'assign':
      return within | ASSIGNS | READS_NEXT_STATE;
    case 'or':
    case 'binder':
      return within & ASSIGNS ? within | BRANCHES : within;
    case 'enabled':
      return (within & ~OF_ACTIONS) | READS_STATE;
    case 'sequence':
    case 'repeat':
      return within | ASSIGNS | READS_NEXT_STATE | FAILS | TAKES_SEVERAL_STEPS;
    case 'always':
    case 'eventually':
    case 'fair':
      return within | TEMPORAL;
    default:
      return within;
  }
}
