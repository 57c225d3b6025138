/** Works out what a term can do from what its parts can. */
import { PARTIAL_PRIMITIVES, type Primitive } from './primitives.js';
import {
  ASSERTS,
  ASSIGNS,
  BRANCHES,
  CLOSED,
  FAILS,
  partsOf,
  READS_DEPTH,
  READS_NEXT_STATE,
  READS_STATE,
  READS_TOTALS,
  TAKES_SEVERAL_STEPS,
  TEMPORAL,
  type Form,
  type Term,
} from './program.js';

const OF_ACTIONS = READS_NEXT_STATE | ASSIGNS | BRANCHES | TAKES_SEVERAL_STEPS;

const OF_PRIMITIVES: Partial<Record<Primitive, number>> = {
  assert: ASSERTS,
  failedAssertion: ASSERTS,
  depth: READS_STATE | READS_DEPTH,
  searchTotal: READS_STATE | READS_TOTALS,
};

/** `depth` counts the scopes around the term, and `inherited` has the traits of the definition that it names. */
export function termOf(form: Form, site: number, depth: number, inherited = 0): Term {
  const parts = partsOf(form);
  // A local definition counts where it is used.
  const evaluated = form.kind === 'let' ? [form.body] : parts;
  const acting = new Set(actingPartsOf(form));
  const within = evaluated.reduce(
    (all, part) => all | (acting.has(part) ? part.traits : part.traits & ~ASSIGNS & ~BRANCHES),
    inherited,
  );
  const outermost = parts.reduce((least, part) => Math.min(least, part.outermost), CLOSED);
  return { ...form, site, traits: traitsOf(form, within), outermost: outermost > depth ? CLOSED : outermost };
}

/** In any other part, an assignment is only a test. */
function actingPartsOf(form: Form): Term[] {
  if (form.kind === 'primitive' || form.kind === 'call') return [];
  if (form.kind === 'if') return [form.whenTrue, form.whenFalse];
  if (form.kind === 'implies') return [form.conclusion];
  if (form.kind === 'apply') return [form.operator];
  if (form.kind === 'binder') return form.binder === 'exists' || form.binder === 'forall' ? [form.body] : [];
  return partsOf(form);
}

function traitsOf(form: Form, within: number): number {
  switch (form.kind) {
    case 'variable':
      return form.primed ? READS_NEXT_STATE : READS_STATE;
    case 'primitive':
      return within | (PARTIAL_PRIMITIVES.has(form.name) ? FAILS : 0) | (OF_PRIMITIVES[form.name] ?? 0);
    case 'assign':
      return within | ASSIGNS | READS_NEXT_STATE | (form.isMember ? BRANCHES : 0);
    case 'or':
      return within & ASSIGNS ? within | BRANCHES : within;
    case 'binder':
      return within | (within & ASSIGNS ? BRANCHES : 0) | (form.binder === 'choose' ? FAILS : 0);
    case 'enabled':
      return (within & ~OF_ACTIONS & ~READS_STATE) | (form.primed ? READS_NEXT_STATE : READS_STATE);
    case 'sequence':
    case 'repeat':
      return within | ASSIGNS | READS_NEXT_STATE | FAILS | TAKES_SEVERAL_STEPS;
    case 'composition':
      return within | ASSIGNS | READS_NEXT_STATE | READS_STATE | BRANCHES;
    case 'always':
    case 'eventually':
    case 'fair':
      return within | TEMPORAL;
    default:
      return within;
  }
}
