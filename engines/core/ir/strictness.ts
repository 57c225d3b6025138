import type { Term } from './program.js';

/** Whether the term cannot have a value unless this local name has one. Then the name need not wait for its first use. */
export function surelyEvaluates(term: Term, symbol: number): boolean {
  const surely = (part: Term | undefined): boolean => part !== undefined && surelyEvaluates(part, symbol);
  switch (term.kind) {
    case 'local':
      return term.symbol === symbol;
    case 'primitive':
    case 'call':
    case 'apply':
      return term.args.some(surely);
    case 'and':
    case 'or':
      return surely(term.parts[0]);
    case 'if':
      return surely(term.condition) || (surely(term.whenTrue) && surely(term.whenFalse));
    case 'implies':
      return surely(term.premise);
    case 'binder':
      return surely(term.set);
    case 'assign':
      return surely(term.value);
    case 'let':
      return (
        surely(term.body) ||
        term.definitions.some((each) => surely(each.body) && surelyEvaluates(term.body, each.symbol))
      );
    case 'action':
      return surely(term.body);
    default:
      return false;
  }
}
