/** Finds the assertion that failed within a term, and says why its condition is false. */
import type { Why } from '../../evidence.js';
import { asFailure, fail } from '../ir/failure.js';
import { ASSERTS, partsOf, type Term } from '../ir/program.js';
import { Attempts } from './attempts.js';
import { whyFalse } from './conditions.js';
import type { Inspector, Placed } from './inspector.js';

/** Undefined if no assertion fails in the action or the condition. */
export function whyAssertionFails(inspector: Inspector, root: Placed): Why | undefined {
  const attempts = new Attempts(inspector, {
    onHalt: () => undefined,
    wants: () => true,
    onFailure: ({ message, site, kind }) => fail(message, site, kind),
  });
  const fails = failsAssertion(() => [...attempts.ways(root, { moment: root.moment, actions: [], progress: 0 })]);
  return fails && attempts.latest ? within(inspector, attempts.latest) : undefined;
}

function within(inspector: Inspector, at: Placed): Why | undefined {
  const fails = (each: Placed): boolean => failsAssertion(() => inspector.value(each));
  const condition = assertedBy(at.term);
  if (condition && !fails({ ...at, term: condition })) return whyFalse(inspector, { ...at, term: condition });
  for (const part of evaluatedParts(inspector, at))
    if (part.term.traits & ASSERTS && fails(part)) return within(inspector, part);
  const inner = inspector.opened(at);
  return inner && within(inspector, inner);
}

function assertedBy(term: Term): Term | undefined {
  if (term.kind === 'primitive') return term.name === 'assert' ? term.args[0] : undefined;
  const [condition, otherwise] = term.kind === 'or' ? term.parts : [];
  return otherwise?.kind === 'primitive' && otherwise.name === 'failedAssertion' ? condition : undefined;
}

/** In the order in which they are evaluated, so that none is tried after the one that fails. */
function* evaluatedParts(inspector: Inspector, at: Placed): Generator<Placed, void> {
  const { term } = at;
  const part = (each: Term): Placed => ({ ...at, term: each });
  if (term.kind === 'binder') {
    yield part(term.set);
    yield* inspector.instances(at);
  } else if (term.kind === 'if') {
    yield part(term.condition);
    yield part(inspector.holds(part(term.condition)) ? term.whenTrue : term.whenFalse);
  } else if (term.kind !== 'let' && term.kind !== 'lambda') yield* partsOf(term).map(part);
}

function failsAssertion(work: () => unknown): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (asFailure(error).kind === 'assertion') return true;
    throw error;
  }
}
