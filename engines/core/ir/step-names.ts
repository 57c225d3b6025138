/**
 * Decides which actions give their names to steps. A step is named after the innermost action that is, but for guards,
 * a whole branch of a choice. An action that does only part of a step is a helper, and names nothing.
 */
import { ASSIGNS, type Definition, type Program, type Term } from './program.js';

export function withStepNames(program: Program): Program {
  const definitions = [...program.definitions];
  /** An action may name steps in one place and be a helper in another, so it gets a copy for each. */
  const copies = new Map<string, number>();

  const copyOf = (number: number, isBranch: boolean): number => {
    const key = `${number} ${isBranch}`;
    if (!copies.has(key)) {
      const { params, body } = program.definitions[number]!;
      const copy: Definition = { params, body };
      copies.set(key, definitions.push(copy) - 1);
      copy.body = marked(body, isBranch);
    }
    return copies.get(key)!;
  };

  const marked = (term: Term, isBranch: boolean): Term => {
    if (!(term.traits & ASSIGNS)) return term;
    const alike = (part: Term): Term => marked(part, isBranch);
    switch (term.kind) {
      case 'or':
        return { ...term, parts: term.parts.map((part) => marked(part, true)) };
      case 'and': {
        const isAlone = term.parts.filter(({ traits }) => traits & ASSIGNS).length === 1;
        return { ...term, parts: term.parts.map((part) => marked(part, isBranch && isAlone)) };
      }
      case 'if':
        return { ...term, whenTrue: alike(term.whenTrue), whenFalse: alike(term.whenFalse) };
      case 'implies':
        return { ...term, conclusion: alike(term.conclusion) };
      case 'binder':
        return { ...term, body: marked(term.body, isBranch && term.binder === 'exists') };
      case 'let':
      case 'lambda':
        return { ...term, body: alike(term.body) };
      case 'apply':
        return { ...term, operator: alike(term.operator) };
      case 'call':
        return { ...term, definition: copyOf(term.definition, isBranch) };
      case 'action':
        return { ...term, namesStep: isBranch, body: marked(term.body, isBranch && onlyPicksArguments(term.body)) };
      default:
        return term;
    }
  };

  // The actions within the step name the steps, and not the step itself.
  const { name, body } = program.step;
  const called = body.kind === 'call' && body.args.length === 0 ? definitions[body.definition]!.body : body;
  const step = { name, body: marked(called !== body && called.kind === 'action' ? called.body : body, true) };
  return { ...program, definitions, step };
}

function onlyPicksArguments(term: Term): boolean {
  if (term.kind === 'binder') return term.binder === 'exists' && onlyPicksArguments(term.body);
  if (term.kind === 'let' || term.kind === 'lambda') return onlyPicksArguments(term.body);
  return term.kind === 'apply' ? onlyPicksArguments(term.operator) : term.kind === 'call' || term.kind === 'action';
}

/** By the symbol of each action: its short name, unless that would stand for two. A helper yields the name to a step. */
export function actionNames({ names }: Program, actions: Map<number, { namesSteps: boolean }>): Map<number, string> {
  const namesakes = new Map<string, { namesSteps: boolean }[]>();
  for (const [symbol, action] of actions)
    namesakes.set(names[symbol]!.name, [...(namesakes.get(names[symbol]!.name) ?? []), action]);
  return new Map(
    [...actions].map(([symbol, { namesSteps }]) => {
      const { name, qualifiedName = name } = names[symbol]!;
      const rivals = namesakes.get(name)!.filter((each) => each.namesSteps || !namesSteps);
      return [symbol, rivals.length === 1 ? name : qualifiedName];
    }),
  );
}
