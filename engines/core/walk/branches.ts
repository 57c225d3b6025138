/** Takes a step apart by the actions that name its steps, so that each can be tried without going through the others. */
import { ASSIGNS, partsOf, type Program, type Term, type TermOf } from '../ir/program.js';

/** The symbol of an action, or undefined for the steps that no action names. */
export type Namer = number | undefined;

/** What is left of a step without the branches that other actions name. Undefined if nothing is. */
export function branchOf(program: Program, root: Term, wanted: Namer): Term | undefined {
  const entered: number[] = [];
  const isNamed = (term: Term): boolean => namingActionsIn(program, term).length > 0;

  /** `namer` is the innermost action around the term that names steps. */
  const kept = (term: Term, namer: Namer): Term | undefined => {
    if (!isNamed(term)) return namer === wanted ? term : undefined;
    const around = <T extends Term & { body: Term }>(outer: T, inner = namer): T | undefined => {
      const body = kept(outer.body, inner);
      return body && { ...outer, body };
    };
    const orNever = (part: Term): Term => kept(part, namer) ?? { ...part, kind: 'literal', value: false, traits: 0 };
    switch (term.kind) {
      case 'or': {
        const parts = term.parts.flatMap((part) => kept(part, namer) ?? []);
        return parts.length > 0 ? { ...term, parts } : undefined;
      }
      case 'and': {
        // Where several parts have names, each is needed for the steps that the last one names.
        const [only, another] = term.parts.filter(isNamed);
        if (another) return term;
        const narrowed = kept(only!, namer);
        return narrowed && { ...term, parts: term.parts.map((part) => (part === only ? narrowed : part)) };
      }
      case 'if': {
        const arms = [orNever(term.whenTrue), orNever(term.whenFalse)] as const;
        return arms.every(isNever) ? undefined : { ...term, whenTrue: arms[0], whenFalse: arms[1] };
      }
      case 'binder':
        return term.binder === 'exists' ? around(term) : term;
      case 'action':
        return around(term, term.namesStep ? term.action : namer);
      case 'let':
      case 'lambda':
        return around(term);
      case 'apply': {
        const operator = kept(term.operator, namer);
        return operator && { ...term, operator };
      }
      case 'call': {
        if (entered.includes(term.definition)) return term;
        entered.push(term.definition);
        const operator = around({ ...term, kind: 'lambda' as const, ...program.definitions[term.definition]! });
        entered.pop();
        return operator && { ...term, kind: 'apply', operator };
      }
      default:
        return term;
    }
  };
  return kept(root, undefined);
}

/** The actions within a term that name steps, in the order in which they are written. */
export function namingActionsIn(program: Program, root: Term): TermOf<'action'>[] {
  return [...actingTerms(program, root)].filter(
    (term): term is TermOf<'action'> => term.kind === 'action' && term.namesStep,
  );
}

/** The term and those within it that assign, in the order in which they are written. */
export function actingTerms({ definitions }: Program, root: Term): Set<Term> {
  const terms = new Set<Term>();
  const visit = (term: Term): void => {
    if (!(term.traits & ASSIGNS) || terms.has(term)) return;
    terms.add(term);
    (term.kind === 'call' ? [definitions[term.definition]!.body] : partsOf(term)).forEach(visit);
  };
  visit(root);
  return terms;
}

/** The set that a term picks from, if it does, and the names by which a user may ask for one member. */
export function choiceIn(program: Program, term: Term): { set: Term; names: string[] } | undefined {
  if (term.kind === 'assign' && term.isMember) return { set: term.value, names: [program.variables[term.variable]!] };
  if (term.kind !== 'binder' || term.binder !== 'exists') return undefined;
  // A pick also goes by the name of each parameter that it is passed to as it is.
  const aliases = [term.symbol];
  for (const inner of actingTerms(program, term.body)) {
    if (inner.kind !== 'call' && inner.kind !== 'apply') continue;
    const operator = inner.kind === 'call' ? program.definitions[inner.definition]! : inner.operator;
    if (!('params' in operator)) continue;
    for (const [at, arg] of inner.args.entries())
      if (arg.kind === 'local' && aliases.includes(arg.symbol)) aliases.push(operator.params[at]!);
  }
  return { set: term.set, names: aliases.map((symbol) => program.names[symbol]!.name) };
}

function isNever(term: Term): boolean {
  return term.kind === 'literal' && term.value === false;
}
