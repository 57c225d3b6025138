/** Brings local definitions into scope, for values, actions and formulas alike. */
import { ASSERTS, ASSIGNS, partsOf, READS_NEXT_STATE, READS_STATE, type Term, type TermOf } from '../ir/program.js';
import { surelyEvaluates } from '../ir/strictness.js';
import type { Emitter, Scope } from './emitter.js';

/** The writers, in a scope, that may evaluate a definition as they read it. */
const deferred = new WeakSet<() => string>();

export function isDeferred(scope: Scope, symbol: number): boolean {
  return deferred.has(scope.get(symbol)!);
}

/** In a temporal formula, the body is evaluated in many states. */
export function enterLet(emitter: Emitter, term: TermOf<'let'>, outer: Scope, acrossStates = false): Scope {
  const { script } = emitter;
  const uses = usesIn(term);
  const scope = new Map(outer);
  const used = term.definitions.filter(({ symbol }) => uses.has(symbol));
  // They may use one another, so all have their names before any body is written.
  const writers = used.map(({ symbol, body }): (() => void) => {
    const name = script.fresh();
    const declare = (code: string): void => script.write(`const ${name} = ${code};`);
    const defer = (read: () => string): void => {
      deferred.add(read);
      scope.set(symbol, read);
    };
    const thunk = (): string => script.arrow([], () => emitter.value(body, scope));
    const varies = acrossStates
      ? body.traits & (READS_STATE | READS_NEXT_STATE)
      : body.traits & READS_NEXT_STATE && mayChangeNextState(term.body);
    const isEager = !varies && !acrossStates && !(body.traits & ASSERTS) && surelyEvaluates(term.body, symbol);
    if (body.kind === 'lambda' || (isEager && used.length === 1)) {
      scope.set(symbol, () => name);
      return () => declare(emitter.value(body, scope));
    }
    if (varies) {
      defer(() => script.computed(`${name}()`));
      return () => declare(thunk());
    }
    const value = script.variable();
    if (uses.get(symbol) === 1) {
      defer(() => {
        script.block(`if (${value} === undefined)`, () => script.write(`${value} = ${emitter.value(body, scope)};`));
        return value;
      });
      return () => undefined;
    }
    defer(() => script.computed(`${value} ??= ${name}()`));
    return () => declare(thunk());
  });
  for (const write of writers) write();
  return scope;
}

function mayChangeNextState(term: Term): boolean {
  return (
    (term.traits & ASSIGNS) !== 0 ||
    term.kind === 'enabled' ||
    term.kind === 'changes' ||
    partsOf(term).some(mayChangeNextState)
  );
}

/** How often each of the definitions is named by the body, or by a definition that the body leads to. */
function usesIn({ definitions, body }: TermOf<'let'>): Map<number, number> {
  const bodies = new Map(definitions.map((each) => [each.symbol, each.body]));
  const uses = new Map<number, number>();
  const pending: Term[] = [body];
  for (let term; (term = pending.pop());) {
    if (term.kind === 'local' && bodies.has(term.symbol)) {
      if (!uses.has(term.symbol)) pending.push(bodies.get(term.symbol)!);
      uses.set(term.symbol, (uses.get(term.symbol) ?? 0) + 1);
    }
    for (const part of partsOf(term)) pending.push(part);
  }
  return uses;
}
