/** Says why a condition is false: by its innermost false conjunct, and the comparisons that decide that one. */
import type { Why } from '../../evidence.js';
import { canonical } from '../../kit/itf.js';
import type { Term } from '../ir/program.js';
import { isUnchanged } from '../ir/step-names.js';
import { comparisonIn } from './comparisons.js';
import { withoutChecks, type Inspector, type Placed } from './inspector.js';

const MOST_PARTS = 4;

/** For a condition that is false. Undefined if the author wrote no part of it. */
export function whyFalse(inspector: Inspector, at: Placed): Why | undefined {
  const conjunct = falseConjunct(inspector, at);
  return (conjunct && whyFalse(inspector, conjunct)) ?? described(inspector, at, false);
}

export function whyEmpty(inspector: Inspector, set: Placed): Why | undefined {
  return inspector.quoted({ ...set, term: withoutChecks(set.term) }, 'empty');
}

/** The condition as a whole, with the values that give it this truth. */
export function described(inspector: Inspector, at: Placed, truth: boolean): Why | undefined {
  const whole = inspector.quoted({ ...at, choices: witnessed(inspector, at, truth).choices }, truth ? 'true' : 'false');
  if (!whole) return undefined;
  const comparison = comparisonIn(inspector, at);
  if (comparison) return { ...whole, ...comparison };

  const parts: Why[] = [];
  for (const part of factsWithin(inspector, at, truth))
    if (parts.push(withoutBindingsOf(whole, part)) === MOST_PARTS) break;
  const [first] = parts;
  if (!first) return { ...whole, values: argumentsOf(inspector, at) };
  // That `not(done)` is false needs no word on `done`.
  if (
    parts.length === 1 &&
    first.is !== 'empty' &&
    first.values.length === 0 &&
    whole.expression.includes(first.expression)
  )
    return whole;
  return { ...whole, values: parts.flatMap(({ values }) => values), parts };
}

/** The part that is false, and so makes the whole false by itself. */
function falseConjunct(inspector: Inspector, at: Placed): Placed | undefined {
  const { term } = at;
  const part = (each: Term): Placed => ({ ...at, term: each });
  // A branch that is just `false` says less than the condition that led to it.
  const branch = (each: Term): Placed | undefined => (each.kind === 'literal' ? undefined : part(each));
  switch (term.kind) {
    case 'and':
      return firstWith(inspector, term.parts.map(part), false);
    case 'or': {
      const written = term.parts.filter(
        (each) => inspector.textOf(each) !== undefined && each.site !== term.site && !isStutter(each),
      );
      const [only, ...others] = written.length > 0 ? written : term.parts.slice(-1);
      return only && others.length === 0 ? part(only) : undefined;
    }
    case 'implies':
      return branch(term.conclusion);
    case 'if':
      return branch(inspector.holds(part(term.condition)) ? term.whenTrue : term.whenFalse);
    case 'binder':
      return term.binder === 'forall' ? firstWith(inspector, inspector.instances(at), false) : undefined;
    default:
      return inspector.opened(at);
  }
}

/** The alternative that `[A]_v` adds to its action. Nobody wrote it, so it has the place of its operand. */
function isStutter(term: Term): boolean {
  if (term.kind === 'and') return term.parts.every(isStutter);
  if (term.kind === 'assign') return isUnchanged(term) && term.value.site === term.site;
  return term.kind === 'primitive' && term.name === 'equal' && term.args.every(({ site }) => site === term.site);
}

function firstWith(inspector: Inspector, candidates: Iterable<Placed>, truth: boolean): Placed | undefined {
  for (const each of candidates) if (inspector.holds(each) === truth) return each;
  return undefined;
}

/** Follows the quantifiers that one member decides, such as an `exists` under a negation. */
function witnessed(inspector: Inspector, at: Placed, truth: boolean): Placed {
  const { term } = at;
  if (term.kind === 'primitive' && term.name === 'not')
    return witnessed(inspector, { ...at, term: term.args[0]! }, !truth);
  const isDecidedByOne = term.kind === 'binder' && term.binder === (truth ? 'exists' : 'forall');
  const inner = isDecidedByOne ? firstWith(inspector, inspector.instances(at), truth) : inspector.opened(at);
  return inner && inspector.textOf(inner.term) !== undefined ? witnessed(inspector, inner, truth) : at;
}

/** The simple conditions within a compound one that together give it this truth. */
function* factsWithin(inspector: Inspector, at: Placed, truth: boolean): Generator<Why, void> {
  const { term } = at;
  const part = (each: Term): Placed => ({ ...at, term: each });
  function* facts(parts: Iterable<Placed>, areAllNeeded: boolean): Generator<Why, void> {
    for (const each of parts) {
      if (areAllNeeded) yield* factsOf(inspector, each, truth);
      else if (inspector.holds(each) === truth) return yield* factsOf(inspector, each, truth);
    }
  }
  if (term.kind === 'and' || term.kind === 'or') {
    yield* facts(term.parts.map(part), truth === (term.kind === 'and'));
  } else if (term.kind === 'primitive' && term.name === 'not') {
    yield* factsOf(inspector, part(term.args[0]!), !truth);
  } else if (term.kind === 'implies' || term.kind === 'if') {
    const [condition, whenTrue, whenFalse] =
      term.kind === 'if' ? [term.condition, term.whenTrue, term.whenFalse] : [term.premise, term.conclusion];
    const isMet = inspector.holds(part(condition));
    const branch = isMet ? whenTrue : whenFalse;
    yield* factsOf(inspector, part(condition), isMet);
    if (branch) yield* factsOf(inspector, part(branch), truth);
  } else if (term.kind === 'binder' && (term.binder === 'exists' || term.binder === 'forall')) {
    const empty = inspector.instances(at).next().done && whyEmpty(inspector, part(term.set));
    yield* empty ? [empty] : facts(inspector.instances(at), truth === (term.binder === 'forall'));
  } else {
    const inner = inspector.opened(at);
    if (inner && inspector.textOf(inner.term) !== undefined) yield* factsOf(inspector, inner, truth);
  }
}

function* factsOf(inspector: Inspector, at: Placed, truth: boolean): Generator<Why, void> {
  if (at.term.kind === 'literal') return;
  const comparison = comparisonIn(inspector, at);
  let isCompound = false;
  for (const fact of comparison ? [] : factsWithin(inspector, at, truth)) {
    isCompound = true;
    yield fact;
  }
  const fact = isCompound ? undefined : inspector.quoted(at, truth ? 'true' : 'false');
  if (fact) yield { ...fact, ...(comparison ?? { values: argumentsOf(inspector, at) }) };
}

/** An operator of a built-in module cannot be looked into, so what it was given is shown. */
function argumentsOf(inspector: Inspector, at: Placed): Why['values'] {
  if (at.term.kind === 'let') return argumentsOf(inspector, inspector.opened(at)!);
  if (at.term.kind !== 'call') return [];
  return at.term.args.flatMap((arg) => {
    // An argument that may not be needed is wrapped in an operator with no parameters.
    if (arg.kind === 'lambda' && arg.params.length > 0) return [];
    const given = { ...at, term: arg.kind === 'lambda' ? arg.body : arg };
    return typeof (inspector.value(given) as unknown) === 'function' ? [] : [inspector.shown(given)];
  });
}

function withoutBindingsOf({ bindings }: Why, part: Why): Why {
  const isNew = ([name, value]: [string, Why['values'][number]]): boolean =>
    !Object.hasOwn(bindings, name) || canonical(bindings[name]!) !== canonical(value);
  return { ...part, bindings: Object.fromEntries(Object.entries(part.bindings).filter(isNew)) };
}
