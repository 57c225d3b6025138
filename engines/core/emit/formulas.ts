/** Writes the code that builds a temporal property, whose leaves are compiled functions. */
import { Unsupported } from '../ir/failure.js';
import { READS_NEXT_STATE, READS_STATE, TEMPORAL, termsReachedFrom, type Term } from '../ir/program.js';
import type { FairAction, Property } from '../property.js';
import { ordered } from '../values/untyped.js';
import { extended, type Emitter, type Scope } from './emitter.js';
import { enterLet } from './locals.js';
import type { Action } from './runtime.js';

/** Makes the leaves, from functions that read the runtime's variables. The code finds one in `leaves`. */
export interface Leaves {
  state(holds: () => boolean): Property;
  step(holds: () => boolean): Property;
  fair(facts: Pick<FairAction, 'name' | 'strong' | 'site'>, action: Action, taken?: () => boolean): Property;
}

export function writeProperty(emitter: Emitter, term: Term, scope: Scope): string {
  const { script } = emitter;
  const { site, traits } = term;
  const part = (each: Term): string => writeProperty(emitter, each, scope);
  const node = (op: string, fields: string): string => script.computed(`{ op: '${op}', site: ${site}, ${fields} }`);
  const junction = (op: 'and' | 'or', parts: string[]): string => node(op, `parts: [${parts.join(', ')}]`);
  const negation = (of: string): string => node('not', `part: ${of}`);
  const conditional = (condition: string, whenTrue: string, whenFalse: string): string =>
    junction('or', [junction('and', [condition, whenTrue]), junction('and', [negation(condition), whenFalse])]);
  const rigid = (each: Term, what: string): string => {
    if (each.traits & (READS_STATE | READS_NEXT_STATE))
      throw new Unsupported(`${what} that depends on the state`, site);
    return emitter.value(each, scope);
  };
  if (!(traits & TEMPORAL)) {
    const holds = script.arrow([], () => emitter.truth(term, scope));
    return script.computed(`leaves.${traits & READS_NEXT_STATE ? 'step' : 'state'}(${holds})`);
  }

  switch (term.kind) {
    case 'and':
    case 'or':
      return junction(term.kind, term.parts.map(part));
    case 'implies':
      return node('implies', `premise: ${part(term.premise)}, conclusion: ${part(term.conclusion)}`);
    case 'if':
      return conditional(part(term.condition), part(term.whenTrue), part(term.whenFalse));
    case 'always':
    case 'eventually':
      return node(term.kind, `part: ${part(term.body)}`);
    case 'fair':
      if (term.action.traits & TEMPORAL || !(term.action.traits & READS_NEXT_STATE))
        throw new Unsupported('fairness to what is not an action', site);
      {
        const { strong, action, taken } = term;
        const test = taken ? script.arrow([], () => emitter.truth(taken, scope)) : 'undefined';
        const named = [...termsReachedFrom(emitter.program, action)].find((each) => each.kind === 'action');
        const facts = script.constant({ name: named && emitter.program.names[named.action]!.name, strong, site });
        return script.computed(`leaves.fair(${facts}, ${emitter.action(action, scope)}, ${test})`);
      }
    case 'let':
      return writeProperty(emitter, term.body, enterLet(emitter, term, scope, true));
    case 'apply': {
      const { operator, args } = term;
      if (operator.kind !== 'lambda') break;
      const values = args.map((arg) => rigid(arg, 'an argument'));
      return writeProperty(emitter, operator.body, extended(scope, operator.params, values));
    }
    case 'binder': {
      if (term.binder !== 'forall' && term.binder !== 'exists') break;
      const [set, member] = [rigid(term.set, `a temporal ${term.binder} over a set`), script.fresh()];
      const each = script.arrow([member], () =>
        writeProperty(emitter, term.body, extended(scope, [term.symbol], [member])),
      );
      return node(
        term.binder === 'forall' ? 'and' : 'or',
        `parts: ${script.constant(ordered)}(${script.constant(emitter.runtime.store)}, ${set}).map(${each})`,
      );
    }
    case 'primitive':
      if (term.name === 'not') return negation(part(term.args[0]!));
      if (term.name === 'equal') {
        const [left, right] = term.args.map(part);
        return conditional(left!, right!, negation(right!));
      }
  }
  throw new Unsupported('a temporal formula in this place', site);
}
