/** What only the source shows: a search of these models looks like that of any other. */
import type { Bound, Evidence, Property } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import type { Sources } from '../../kit/sources.js';
import { namesIn } from './config.js';
import { formulaNamed } from './formula.js';
import type { TlaModel } from './model.js';
import { allParsed, isDefined, reach } from './reach.js';
import { extended, meaningOf, scopeOf, unfold, type ScopedNode } from './terms.js';
import { unusedActions } from './unused-actions.js';

/** The name that a model's asserts go by, when it has no other property. */
export const ASSERT = 'Assert';

const RANDOM_OPERATORS = ['RandomElement', 'RandomSubset', 'RandomSetOfSubsets', 'RandomSubsetSet'];
const RANDOM_MODULES = ['TLC', 'Randomization'];

export function samplingIn({ modules, config }: TlaModel): Evidence['sampled'] {
  const own = modules.filter(({ stem }) => !RANDOM_MODULES.includes(stem));
  const reached = reach(own, namesIn(config)).names;
  // A model that imports neither module can only mean an operator of its own.
  const imported = modules.some(({ imports }) => imports.some((name) => RANDOM_MODULES.includes(name)));
  const random = RANDOM_OPERATORS.find((name) => reached.has(name) && (imported || !isDefined(own, name)));
  return random
    ? { advice: `${random} picks at random. Use \\E or \\in in its place to cover every value.` }
    : undefined;
}

/** A VIEW ends the search at states that look alike. One that lists every variable merges none. */
export function viewsOf({ modules, root, config }: TlaModel): Bound[] {
  const variables = extended(modules, root).flatMap((module) => module.variables.map(({ name }) => name));
  const listedIn = (written: ScopedNode): string[] => {
    const { node, scope } = unfold(written);
    if (node.type !== 'tuple_literal') return [node.text];
    return node.children.flatMap((element) => listedIn({ node: element, scope }));
  };
  const showsAll = (name: string): boolean => {
    const view = config.constants.some((each) => each.name === name)
      ? undefined
      : meaningOf(name, scopeOf(modules, root));
    const listed = view ? listedIn(view) : [];
    return allParsed(modules) && variables.every((variable) => listed.includes(variable));
  };
  return namesIn(config, 'VIEW')
    .filter((name) => !showsAll(name))
    .map((value) => ({ name: 'VIEW', value, declared: true, reached: true }));
}

export function initialOnlySigns(model: TlaModel): string[] {
  return namesIn(model.config, 'PROPERTY')
    .filter((name) => allParsed(model.modules) && formulaNamed(model, name)?.operator === 'plain')
    .map(
      (name) => `PROPERTY ${name} is not temporal, so it is checked in initial states only; did you mean INVARIANT?`,
    );
}

/** An Assert is a property too, unless only actions that never fire lead to it. */
export function assertsIn({ modules, config }: TlaModel, deadActions: string[] = []): Property[] {
  const own = modules.filter(({ stem }) => stem !== 'TLC');
  const live = own.map((module) => ({
    ...module,
    definitions: module.definitions.filter(({ name }) => !deadActions.includes(name)),
  }));
  const roots = (['SPECIFICATION', 'INIT', 'NEXT'] as const).flatMap((section) => namesIn(config, section));
  const asserts = allParsed(own) && !isDefined(own, 'Assert') && reach(live, roots).names.has('Assert');
  return asserts ? [{ name: ASSERT }] : [];
}

/** Undefined when the grammar refuses a module. */
export function constantInvariants({ modules, config }: TlaModel): string[] | undefined {
  if (!allParsed(modules)) return undefined;
  const varying = ['TLCGet', ...modules.flatMap(({ variables }) => variables.map(({ name }) => name))];
  return namesIn(config, 'INVARIANT').filter((name) => {
    // The configuration can put any definition in the place of one that the invariant uses.
    const { names } = reach(modules, [name, ...namesIn(config, 'CONSTANT')]);
    return isDefined(modules, name) && !varying.some((variable) => names.has(variable));
  });
}

export function unusedActionSigns(model: TlaModel, sources: Sources): string[] {
  return unusedActions(model, sources)
    .filter(({ mentionedIn }) => mentionedIn.length === 0)
    .map(({ name, module: { file }, node }) => {
      const place = `${file.path}:${locationOf(file, node.start).line}`;
      return `the action ${name} (${place}) is no part of the next-state action, and nothing else uses it`;
    });
}
