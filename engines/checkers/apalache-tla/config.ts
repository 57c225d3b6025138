/** What Apalache is asked to check. It passes over much of a configuration in silence, so it gets only the rest. */
import { Refusal, type Property } from '../../evidence.js';
import { hasFlag, type Flag } from '../../kit/flags.js';
import { locationOf } from '../../kit/source.js';
import { namesIn } from '../../languages/tla/config.js';
import { instantiatedModules } from '../../languages/tla/instances.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { nameOfInstance } from '../../languages/tla/prefixes.js';
import { allParsed, isDefined } from '../../languages/tla/reach.js';
import { extended } from '../../languages/tla/terms.js';

export const ON_TLC = 'Check it with --engine tlc.';
const HOLD_ONE = ['SPECIFICATION', 'INIT', 'NEXT', 'VIEW', 'SYMMETRY', 'ALIAS'];

export function invariantsOf({ config }: TlaModel, flags: Flag[]): string[] {
  const named = flags.flatMap(({ name, values }) => (name === '--inv' ? values.join().split(',') : []));
  return [...new Set([...namesIn(config, 'INVARIANT'), ...named])];
}

/** Apalache ignores fairness, and finds only those temporal counterexamples that end in a loop. */
export function skippedProperties({ config }: TlaModel): Property[] {
  return (['PROPERTY', 'POSTCONDITION', '_POSSIBLE'] as const).flatMap((section) =>
    namesIn(config, section).map((name) => ({
      name,
      skipped: { why: `is a ${section}, and rsm has Apalache check only invariants`, advice: ON_TLC },
    })),
  );
}

export function checksDeadlock({ config }: TlaModel, flags: Flag[]): boolean {
  const setting = config.entries.findLast(({ section }) => section === 'CHECK_DEADLOCK');
  return setting?.text !== 'FALSE' && !hasFlag(flags, '-deadlock', '--no-deadlock');
}

/** SYMMETRY and VIEW only merge states, so nothing is lost with them. */
export function configFor({ config }: TlaModel, invariants: string[]): string {
  const behaviour = (['SPECIFICATION', 'INIT', 'NEXT'] as const).flatMap((section) =>
    namesIn(config, section).map((name) => `${section} ${name}`),
  );
  const constants = config.constants.map(({ text }) => `CONSTANT ${text}`);
  return `${[...constants, ...behaviour, `INVARIANT ${invariants.join(' ')}`].join('\n')}\n`;
}

export function vetConfig(model: TlaModel): void {
  const { config, modules } = model;
  const refusal = (offset: number, message: string): Refusal =>
    new Refusal('bad-config', message, { location: locationOf(config.file, offset) });
  const stray = config.entries.find(
    ({ section, isKeyword, kind, offset }, index) =>
      !isKeyword &&
      (section === 'CONSTANT'
        ? !config.constants.some(({ start, end }) => start <= offset && offset < end)
        : section === 'CHECK_DEADLOCK'
          ? !/^(TRUE|FALSE)$/.test(config.entries[index]?.text ?? '')
          : !section || kind !== 'name' || (HOLD_ONE.includes(section) && !config.entries[index - 1]?.isKeyword)),
  );
  if (stray) throw refusal(stray.offset, `the configuration has "${stray.text}" where it means nothing`);

  // What a named INSTANCE brings has another name, and Apalache passes over a value for a name that it does not find.
  const unnamed = instantiatedModules(model).filter(({ route }) => route.every((step) => !nameOfInstance(step)));
  const visible = [...extended(modules, model.root), ...unnamed.map(({ module }) => module)];
  const isOwn = (wanted: string): boolean =>
    isDefined(visible, wanted) || visible.some(({ constants }) => constants.some(({ name }) => name === wanted));
  const ignored = config.constants.find(({ name, module }) => module ?? (allParsed(modules) && !isOwn(name)));
  if (!ignored) return;
  throw new Refusal(
    'unsupported',
    `Apalache would not apply "${ignored.text}": it replaces only the spec's own names`,
    {
      advice: ON_TLC,
      location: locationOf(config.file, ignored.start),
    },
  );
}
