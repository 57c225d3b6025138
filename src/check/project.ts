/** Lays the caller's settings over those of a project file. */
import { dirname } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import { parseFlags, type Flag, type FlagGrammar } from '../../engines/kit/flags.js';
import { pathFrom, placeOf } from '../../engines/kit/path.js';
import { defaultChecker, type LanguageEntry } from '../../engines/registry.js';
import { keyOf, namedBy } from '../spec/arguments.js';
import { checkerNamed } from '../spec/engine.js';
import { findProject, PROJECT_FILE, type ProjectModel, type Project } from '../spec/project.js';
import { traitsOf } from '../verdict/label.js';
import type { Settings } from './options.js';

export function underProject<S extends Settings>(settings: S, project: Project | undefined, model?: ProjectModel): S {
  if (!project) return settings;
  return {
    ...settings,
    project: { path: project.path, sha256: project.sha256 },
    libraries: [...(settings.libraries ?? []), ...project.libraries],
    timeoutMs: settings.timeoutMs ?? project.timeoutMs,
    minScore: settings.minScore ?? model?.minScore ?? project.minScore,
    ...(model && {
      config: model.config,
      name: model.name,
      modelArgs: model.args,
      required: model.reach,
      listsActions: model.actions !== undefined,
      engine: settings.engine ?? model.engine,
      constants: { ...model.constants, ...settings.constants },
    }),
  };
}

/** For a check of one spec. Throws a Refusal if the project file is broken, or if several of its models fit. */
export async function settingsFor(path: string, language: LanguageEntry, given: Settings): Promise<Settings> {
  const project = findProject(dirname(path), given.confinement);
  const listed = project?.models.filter(({ spec, skip }) => !skip && placeOf(spec) === placeOf(path)) ?? [];
  const named = listed.filter(({ name }) => given.model === undefined || name === given.model);
  const choices = (models: ProjectModel[]): string => models.map((model) => `[${traitsOf(model)}]`).join(', ');
  if (given.model !== undefined && named.length === 0) {
    const others = listed.length > 0 ? `it has ${choices(listed)}` : `no ${PROJECT_FILE} lists one`;
    throw new Refusal('bad-usage', `${path} has no model named "${given.model}"; ${others}`);
  }
  if (!project || named.length === 0) return underProject(given, project);

  const { grammar } = (await defaultChecker(language, 'verify').load()).checker;
  const flags = parseFlags(given.args ?? [], grammar);
  const fitting = narrowed(named, { path, language, grammar, flags, given });
  const [first, second] = fitting;
  if (!first || !second) return underProject(given, project, first);

  // The command line may replace all that sets them apart.
  const replaced = new Set(flags.map((flag) => keyOf(flag, grammar)));
  const effectOf = (model: ProjectModel): string => {
    const { config, engine, constants, required } = underProject(given, project, model);
    const remaining = flagsOf(model, grammar).filter((flag) => !replaced.has(keyOf(flag, grammar)));
    return JSON.stringify([config, engine, constants, required, remaining]);
  };
  if (new Set(fitting.map(effectOf)).size === 1) return underProject(given, project, { ...first, name: given.model });
  throw new Refusal('bad-usage', `${project.path} has ${fitting.length} models of ${path}: ${choices(fitting)}`, {
    advice: 'Pick one by its name with --model, or by its constants, engine or configuration; or sweep the folder.',
  });
}

interface Wishes {
  path: string;
  language: LanguageEntry;
  grammar: FlagGrammar;
  flags: Flag[];
  given: Settings;
}

/** A wish that no model meets replaces a setting, and picks nothing. But another configuration is another model. */
function narrowed(models: ProjectModel[], { path, language, grammar, flags, given }: Wishes): ProjectModel[] {
  const config = namedBy(flags, grammar, 'config');
  const stem = (file: string): string => placeOf(file).replace(/\.\w+$/, '');
  const configs = config === undefined ? [] : [config, pathFrom(dirname(path), config)].map(stem);
  const checkerOf = (name = ''): unknown => checkerNamed(language, name);
  const wishes: ((model: ProjectModel) => boolean)[] = [
    ...Object.entries(given.constants ?? {}).map(
      ([name, value]) =>
        ({ constants }: ProjectModel) =>
          constants[name] === value,
    ),
    ...flags.map(
      ({ name, values }) =>
        (model: ProjectModel) =>
          flagsOf(model, grammar).some((flag) => flag.name === name && String(flag.values) === String(values)),
    ),
    ({ engine }) => given.engine !== undefined && checkerOf(engine) === checkerOf(given.engine),
  ];
  return wishes.reduce(
    (left, wish) => (left.some(wish) ? left.filter(wish) : left),
    models.filter((model) => config === undefined || configs.includes(stem(model.config ?? path))),
  );
}

function flagsOf({ args }: ProjectModel, grammar: FlagGrammar): Flag[] {
  return parseFlags(args?.tokens ?? [], grammar);
}
