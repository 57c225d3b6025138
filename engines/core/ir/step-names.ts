/**
 * Decides which actions give their names to steps. A step is named after the innermost action that is, but for guards,
 * a whole branch of a choice. An action that does only part of a step is a helper, and names nothing.
 */
import { ASSIGNS, termsReachedFrom, type Definition, type Program, type Term } from './program.js';

/** Where a term stands in the step. */
interface Place {
  /** It is, but for guards, a whole branch of a choice. */
  isBranch: boolean;
  /** No action around it names the step. */
  isUnnamed: boolean;
}

/** With `inSequences`, each part of a sequence is a step of its own, as it is in a test. */
export function withStepNames(program: Program, { inSequences = false } = {}): Program {
  const [definitions, names] = [[...program.definitions], [...program.names]];
  /** An action may name steps in one place and be a helper in another, so it gets a copy for each. */
  const copies = new Map<string, number>();

  const copyOf = (number: number, place: Place): number => {
    const key = `${number} ${place.isBranch} ${place.isUnnamed}`;
    if (!copies.has(key)) {
      const { params, body } = program.definitions[number]!;
      const copy: Definition = { params, body };
      copies.set(key, definitions.push(copy) - 1);
      copy.body = marked(body, place);
    }
    return copies.get(key)!;
  };

  /** As on TLC, a branch that has no name is watched under that of its line. */
  const watched = (branch: Term): Term => {
    const line = program.locations[branch.site]?.line;
    if (
      !line ||
      [...termsReachedFrom({ definitions }, branch)].some((term) => term.kind === 'action' && term.namesStep)
    )
      return branch;
    const action = names.push({ name: `${program.step.name} at line ${line}` }) - 1;
    return {
      kind: 'action',
      action,
      params: [],
      namesStep: false,
      isNamedByLine: true,
      body: branch,
      site: branch.site,
      traits: branch.traits,
      outermost: branch.outermost,
    };
  };

  const marked = (term: Term, place: Place): Term => {
    if (!(term.traits & ASSIGNS)) return term;
    const { isBranch, isUnnamed } = place;
    const alike = (part: Term): Term => marked(part, place);
    const apart = (part: Term): Term => marked(part, { isBranch: true, isUnnamed: true });
    const followsTlc = isUnnamed && program.isUntyped;
    switch (term.kind) {
      case 'or': {
        const branches = term.parts.map((part) => marked(part, { isUnnamed, isBranch: true }));
        return {
          ...term,
          parts: followsTlc ? branches.map((branch) => (branch.traits & ASSIGNS ? watched(branch) : branch)) : branches,
        };
      }
      case 'and': {
        // An instance's action is often called beside an UNCHANGED of the variables that it does not know.
        const acting = term.parts.filter((part) => part.traits & ASSIGNS && !(followsTlc && isUnchanged(part)));
        return {
          ...term,
          parts: term.parts.map((part) => marked(part, { isUnnamed, isBranch: isBranch && acting.length === 1 })),
        };
      }
      case 'if':
        return { ...term, whenTrue: alike(term.whenTrue), whenFalse: alike(term.whenFalse) };
      case 'implies':
        return { ...term, conclusion: alike(term.conclusion) };
      case 'binder':
        return { ...term, body: marked(term.body, { isUnnamed, isBranch: isBranch && term.binder === 'exists' }) };
      case 'let':
      case 'lambda':
        return { ...term, body: alike(term.body) };
      case 'apply':
        return { ...term, operator: alike(term.operator) };
      case 'sequence':
        return inSequences ? { ...term, first: apart(term.first), second: apart(term.second) } : term;
      case 'repeat':
        return inSequences ? { ...term, action: apart(term.action) } : term;
      case 'call':
        return { ...term, definition: copyOf(term.definition, place) };
      case 'action': {
        const within = { isBranch: isBranch && onlyPicksArguments(term.body), isUnnamed: isUnnamed && !isBranch };
        return { ...term, namesStep: isBranch, body: marked(term.body, within) };
      }
      default:
        return term;
    }
  };

  // The actions within the step name the steps, and not the step itself.
  const { name, body } = program.step;
  const called = body.kind === 'call' && body.args.length === 0 ? definitions[body.definition]!.body : body;
  const inner = called !== body && called.kind === 'action' ? called.body : body;
  return { ...program, definitions, names, step: { name, body: marked(inner, { isBranch: true, isUnnamed: true }) } };
}

export function isUnchanged(term: Term): boolean {
  if (term.kind === 'and') return term.parts.every(isUnchanged);
  return (
    term.kind === 'assign' && !term.isMember && term.value.kind === 'variable' && term.value.index === term.variable
  );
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
