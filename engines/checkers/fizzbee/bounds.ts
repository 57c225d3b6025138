/** Which bounds were in force, who set them, and whether the search met them. */
import type { Bound } from '../../evidence.js';
import { flagValue, type Flag } from '../../kit/flags.js';
import type { Part } from './artefacts.js';
import { limitsOf, type Limit } from './graph.js';
import { declares } from './settings.js';

export interface Setting {
  flags: Flag[];
  /** The text of the `fizz.yaml` beside the spec. */
  yaml: string | undefined;
}

export function isDeclared({ name, action }: Limit, part: Part, { yaml }: Setting): boolean {
  return action !== undefined || declares(yaml, name) || declares(part.ast?.frontMatter?.yaml, name);
}

/** A default that the search stayed short of is not worth listing. */
export function boundsOf(part: Part, reached: (limit: Limit) => boolean, setting: Setting): Bound[] {
  return limitsOf(part.config ?? {})
    .map((limit): Bound => {
      const name = limit.action ? `${limit.action}.${limit.name}` : limit.name;
      const where = part.name ? `${part.name}.fizz` : 'the spec';
      return {
        name: part.name ? `${name} of ${part.name}` : name,
        value: limit.value,
        declared: isDeclared(limit, part, setting),
        reached: reached(limit),
        advice: `Declare it, or a higher one, between "---" lines at the top of ${where}: options: { ${limit.name}: ${limit.value} }`,
      };
    })
    .filter((bound) => bound.declared || bound.reached);
}

/** Every bound of a part whose search has ended, and whether its graph reaches it. */
export function boundsInGraph(part: Part, setting: Setting): Bound[] {
  const domains = (part.graph?.domains ?? []).map(({ name, value, reached }) => ({
    name: part.name ? `${name} of ${part.name}` : name,
    value,
    declared: true,
    reached,
  }));
  return [...boundsOf(part, reachedIn(part), setting), ...domains];
}

function reachedIn({ graph }: Part): (limit: Limit) => boolean {
  return ({ name, action }) => graph?.reached.some((limit) => limit.name === name && limit.action === action) ?? false;
}

/** A hook can shrink any constant, and leaves no mark in the output. */
export function hookBounds(flags: Flag[]): Bound[] {
  return ['--preinit-hook', '--preinit-hook-file'].flatMap((name) => {
    const value = flagValue(flags, name);
    return value === undefined ? [] : [{ name, value, declared: true, reached: true }];
  });
}
