/** The files that TLC can read for a model. */
import { dirname, isAbsolute, join } from 'node:path';
import { impurityOf, type Inputs } from '../../checker.js';
import type { Surroundings, Task } from '../../language.js';
import { isJar, readJar } from '../../kit/jar.js';
import { awaitsTranslation } from '../../languages/tla/algorithm.js';
import { namesIn } from '../../languages/tla/config.js';
import { EFFECTS, isInstalled } from '../../languages/tla/libraries.js';
import { isCommunityJar } from '../../languages/tla/lower/library/java-overrides.js';
import { importedBy, loadModel, moduleOf, type TlaModel, type Module } from '../../languages/tla/model.js';
import { reach } from '../../languages/tla/reach.js';
import { fieldOf, nodesIn, usedIn } from '../../languages/tla/syntax.js';
import { unusedActions } from '../../languages/tla/unused-actions.js';

/** These only compute. They import one another, and a file of the same name beside the spec takes the place of one. */
const STANDARD = [
  'Naturals',
  'Integers',
  'Reals',
  'Sequences',
  'FiniteSets',
  'Bags',
  'TLC',
  'Randomization',
  'RealTime',
];
const SHADOW = new RegExp(`^(${STANDARD.join('|')}|TLCExt|Json|_\\w+)\\.tla$`);
/** A spec imports these for their effects. */
const FOR_EFFECTS = /^(IOUtils|Json|CSV)$/;

export function inputs(task: Task): Inputs {
  const model = loadModel(task.spec, task);
  const read = inputsOfModel(model, task);
  // Whether an action counts as unused depends on its neighbours.
  const neighbours = unusedActions(model, task.sources).flatMap(({ mentionedIn }) => mentionedIn);
  const found = { ...read, files: [...new Set([...read.files, ...neighbours])] };
  const refused = model.modules.find(({ tree }) => !tree);
  return refused
    ? { ...found, unrepeatable: `rsm cannot parse ${refused.file.path}, so cannot tell what it uses` }
    : found;
}

export function inputsOfModel(model: TlaModel, task: Task): Inputs {
  const { sources, libraries } = task;
  const { root, config } = model;
  const home = dirname(root.file.path);
  const { folders, jars } = namedLibraries(task);
  const shadows = [home, ...folders].flatMap((folder) => sources.list(folder, SHADOW));
  const behindStandard = shadows
    .map((path) => sources.read(path))
    .flatMap((file) => [moduleOf(file), ...importedBy(file, [home, ...libraries], sources)]);
  const modules = [...model.modules, ...behindStandard];
  const [override] = [
    ...[home, ...folders].flatMap((folder) => sources.list(folder, /\.class$/)),
    ...jarsWithCode(task),
  ];
  const unknown = model.modules
    .flatMap(({ imports }) => imports)
    .find((name) => !STANDARD.includes(name) && !modules.some(({ stem }) => stem === name));
  const shadow = shadows.find((path) => dirname(path) === home);
  const open = moduleWithEffects({ ...model, modules }, task);
  const mayRead = (name?: string): string | undefined => name && `the module ${name} may read files or the environment`;
  return {
    files: [
      ...[...modules, config].map(({ file }) => file.path),
      ...dataFiles(model, task).map((name) => join(home, name)),
      ...jars,
    ],
    unknownReads: override
      ? `${override} may override an operator`
      : (mayRead(unknown) ?? (shadow && `${shadow} replaces a standard module`)),
    outsideAccess: mayRead(open),
    unrepeatable: model.modules.some(mayReadClock) ? "the spec may read the clock or TLC's settings" : undefined,
  };
}

/** Whether a search only computes. The code of CommunityModules does, but for the modules that are known to do more. */
export function isPure(model: TlaModel, task: Task): boolean {
  const known = jarsWithCode(task).filter((jar) => isCommunityJar(readJar(jar, task.sources).names));
  return !impurityOf(
    inputsOfModel(model, { ...task, libraries: task.libraries.filter((path) => !known.includes(path)) }),
  );
}

/** Those that the user named. The installed ones hold nothing but modules, which reach TLC as copies. */
export function namedLibraries({ libraries, sources }: Surroundings): Record<'folders' | 'jars', string[]> {
  const jars = libraries.filter((path) => isJar(path, sources));
  return { jars, folders: libraries.filter((path) => !jars.includes(path) && !isInstalled(path, sources)) };
}

export function jarsWithCode(surroundings: Surroundings): string[] {
  return namedLibraries(surroundings).jars.filter((jar) =>
    readJar(jar, surroundings.sources).names.some((name) => name.endsWith('.class')),
  );
}

/** All that the user's own modules mention counts as reached. */
function moduleWithEffects({ modules, config }: TlaModel, { libraries, sources, flags }: Task): string | undefined {
  const installed = libraries.filter((folder) => isInstalled(folder, sources));
  const own = modules.filter((module) => !installed.includes(dirname(module.file.path)) || module.pluscal);
  const all = modules.flatMap(({ imports }) => imports);
  // TLC's own `_` modules write traces.
  const direct =
    own.flatMap(({ imports }) => imports).find((name) => FOR_EFFECTS.test(name)) ??
    all.find((name) => name.startsWith('_'));
  const imported = all.filter((name) => Object.hasOwn(EFFECTS, name));
  if (direct !== undefined || imported.length === 0) return direct;
  const { names } = reach(modules, [
    ...own.flatMap(({ mentions }) => [...mentions]),
    ...modules.flatMap(usedAtStart),
    ...namesIn(config),
    ...flags.flatMap(({ values }) => values.join(' ').match(/\w+/g) ?? []),
  ]);
  return imported.find((module) => [...names].some((name) => EFFECTS[module]?.test(name)));
}

/** TLC evaluates assumptions, and definitions without parameters, even if nothing uses them. */
function usedAtStart({ assumptions, definitions }: Module): string[] {
  const plain = definitions.map(({ node }) => node).filter((node) => !fieldOf(node, 'parameter'));
  return [...assumptions, ...plain].flatMap(usedIn);
}

/** TLCGet is repeatable for a numbered register and for the level. */
function mayReadClock(module: Module): boolean {
  const { tree, mentions } = module;
  if (mentions.has('JavaTime')) return true;
  if (!tree || !mentions.has('TLCGet') || awaitsTranslation(module)) return mentions.has('TLCGet');
  return nodesIn(tree).some(
    ({ type, children: [operator, key] }) =>
      type === 'bound_op' && operator?.text === 'TLCGet' && key?.type !== 'nat_number' && key?.text !== '"level"',
  );
}

/** Data beside the spec that it names, for the modules that read files. */
export function dataFiles({ root, modules }: TlaModel, { sources }: Surroundings): string[] {
  return [...new Set(modules.flatMap(({ strings }) => strings))].filter((name) => {
    const inside = !isAbsolute(name) && !name.split('/').includes('..') && !/\.(tla|cfg)$/.test(name);
    return inside && sources.has(join(dirname(root.file.path), name));
  });
}
