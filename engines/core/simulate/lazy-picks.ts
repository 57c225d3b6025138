/**
 * A filter, a union or an image builds the set that it starts from. Where an action only picks from the result, this
 * rewrites the pick so that a member can be drawn without that.
 */
import type { Primitive } from '../ir/primitives.js';
import {
  ASSIGNS,
  BRANCHES,
  partsOf,
  termsReachedFrom,
  type Form,
  type LocalDefinition,
  type Program,
  type Term,
} from '../ir/program.js';

const RULES =
  /^(interval|integers|naturals|strings|powerset|product|mapsBetween|listsOver|functions.*|setWhere|lazy.*)$/;
const LAZY_FORMS: Partial<Record<Primitive, Primitive>> = {
  union: 'lazyUnion',
  difference: 'lazyDifference',
  intersection: 'lazyIntersection',
};

export function withLazyPicks(given: Program): Program {
  const program = structuredClone(given);
  /** The local definitions around each term. A term comes before its parts. */
  const scopes = new Map<Term, LocalDefinition[]>();
  for (const term of termsReachedFrom(program, program.init.body, program.step.body)) {
    const locals = [...(scopes.get(term) ?? []), ...(term.kind === 'let' ? term.definitions : [])];
    for (const part of partsOf(term)) scopes.set(part, locals);
    if (term.kind === 'assign' && term.isMember) {
      const set = drawable(program, term.value, locals);
      if (set)
        Object.assign(
          term,
          pickOf(program, set, undefined, (value) => ({ ...term, value })),
        );
    } else if (term.kind === 'binder' && term.binder === 'exists' && term.traits & ASSIGNS) {
      const set = drawable(program, term.set, locals);
      if (set)
        Object.assign(
          term,
          pickOf(program, set, term.symbol, (from) => ({ ...term, set: from })),
        );
    }
  }
  return program;
}

/** The set in a form that builds nothing but for its images. Undefined unless it comes from one that is known by a rule. */
function drawable(program: Program, set: Term, locals: LocalDefinition[], within: number[] = []): Term | undefined {
  const like = (form: Form): Term => ({ ...form, site: set.site, traits: set.traits, outermost: set.outermost });
  if (set.kind === 'local') {
    const place = locals.findLastIndex(({ symbol }) => symbol === set.symbol);
    const body = locals[place]?.body;
    const inner = body && drawable(program, body, locals.slice(0, place), within);
    return inner && inner === body ? set : inner;
  }
  if (set.kind === 'call' && !within.includes(set.definition)) {
    const { params, body } = program.definitions[set.definition]!;
    const inner = drawable(program, body, [], [...within, set.definition]);
    if (!inner || inner === body) return inner && set;
    if (params.length === 0) return inner;
    return like({ kind: 'apply', operator: like({ kind: 'lambda', params, body: inner }), args: set.args });
  }
  if (set.kind === 'binder' && (set.binder === 'filter' || set.binder === 'image')) {
    const base = drawable(program, set.set, locals, within);
    if (!base) return undefined;
    if (set.binder === 'image') return { ...set, set: base };
    const test = like({ kind: 'lambda', params: [set.symbol], body: set.body });
    return like({ kind: 'primitive', name: 'setWhere', args: [base, test] });
  }
  if (set.kind !== 'primitive') return undefined;
  if (set.name === 'asSet') {
    const inner = drawable(program, set.args[0]!, locals, within);
    return inner === set.args[0] ? set : inner;
  }
  const name = LAZY_FORMS[set.name];
  if (!name) return RULES.test(set.name) ? set : undefined;
  const parts = set.args.map((arg) => drawable(program, arg, locals, within));
  return parts.some(Boolean) ? { ...set, name, args: parts.map((part, at) => part ?? set.args[at]!) } : undefined;
}

/** A pick from an image is one from its source, and then of the one value that this gives. */
function pickOf(program: Program, set: Term, named: number | undefined, picking: (set: Term) => Term): Term {
  if (set.kind !== 'binder' || set.binder !== 'image') return picking(set);
  const open = (form: Form, traits: number): Term => ({ ...form, site: set.site, traits, outermost: 0 });
  // Under the name of the author's own pick, which comes later and so is the one that a trace shows.
  const symbol = program.names.push({ ...program.names[named ?? set.symbol]! }) - 1;
  const operator = open({ kind: 'lambda', params: [set.symbol], body: set.body }, set.traits);
  const value = open({ kind: 'apply', operator, args: [open({ kind: 'local', symbol }, 0)] }, set.traits);
  const body = { ...picking(open({ kind: 'primitive', name: 'set', args: [value] }, set.traits)), outermost: 0 };
  return pickOf(program, set.set, symbol, (source) =>
    open({ kind: 'binder', binder: 'exists', symbol, set: source, body, thorough: false }, body.traits | BRANCHES),
  );
}
