/** What only the source shows: TLC's output for these models looks like that of any other. */
import type { Evidence, Property } from '../../evidence.js';
import { namesIn } from '../../languages/tla/config.js';
import { formulaNamed } from '../../languages/tla/formula.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { allParsed, isDefined, reach } from '../../languages/tla/reach.js';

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

export function sourceWarnings({ modules, config }: TlaModel): string[] {
  const unchecked = modules.filter(({ pluscal }) => pluscal?.translation?.hasChecksum === false);
  return [
    ...unchecked.map(
      ({ file }) => `${file.path}: the PlusCal translation has no checksum, so it may be older than the algorithm`,
    ),
    ...namesIn(config, 'VIEW').map(
      (name) => `VIEW ${name} merges states; the verdict holds only if it keeps all that matters`,
    ),
  ];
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
