/** Reads a model: its module, its configuration and the modules it imports. */
import { dirname } from 'node:path';
import type { Evidence, SourceLocation } from '../../evidence.js';
import type { Flag } from '../../kit/flags.js';
import { locationOf, type SourceFile } from '../../kit/source.js';
import type { Sources } from '../../kit/sources.js';
import type { Surroundings } from '../../language.js';
import { withAlgorithm } from './algorithm.js';
import { readConfig, type Config } from './config.js';
import { withDeadlockAsAsked } from './deadlock.js';
import { configOf, filesOfModules, isConfig, moduleOfConfig, stemOf } from './files.js';
import { outlineOf, type ModuleOutline } from './outline.js';

export interface Module extends ModuleOutline {
  file: SourceFile;
  /** The name that TLC is to know the file by. */
  stem: string;
  /** Set if its PlusCal has been translated: the user's file, and the offset there that one in `file` comes from. */
  translated?: { written: SourceFile; origin: (offset: number) => number };
}

/** What TLC checks: a module, the modules that it imports, and a configuration. */
export interface TlaModel {
  root: Module;
  /** The root first. */
  modules: Module[];
  config: Config;
}

export function loadModel(spec: SourceFile, surroundings: Surroundings & { flags?: Flag[] }): TlaModel {
  const { sources, libraries, flags = [] } = surroundings;
  const rootFile = isConfig(spec.path) ? sources.read(moduleOfConfig(spec)) : spec;
  const config = configOf(spec, surroundings);
  const root = moduleOf(rootFile);
  const imported = importedBy(rootFile, [dirname(rootFile.path), ...libraries], sources);
  return { root, modules: [root, ...imported], config: withDeadlockAsAsked(readConfig(config), flags) };
}

/** Directly or not. */
export function importedBy(file: SourceFile, folders: string[], sources: Sources): Module[] {
  const files = sources.withImports(file, (each) => filesOfModules(moduleOf(each).imports, folders, sources));
  return files.slice(1).map(moduleOf);
}

type Placing = (module: Module, offset: number) => SourceLocation;

/** `place` is for a checker that counts lines in another text than the module's, such as the user's own PlusCal. */
export function locatedIn(model: TlaModel, evidence: Evidence, place?: Placing): Evidence {
  const { counterexample } = evidence;
  if (!counterexample || counterexample.location) return evidence;
  const location = definitionAt(model, /\w+$/.exec(counterexample.violated[0] ?? '')?.[0], place);
  return location ? { ...evidence, counterexample: { ...counterexample, location } } : evidence;
}

/** Where the first definition of that name stands. */
export function definitionAt(
  { modules }: TlaModel,
  wanted: string | undefined,
  place: Placing = ({ file }, offset) => locationOf(file, offset),
): SourceLocation | undefined {
  return modules.flatMap((module) =>
    module.definitions.filter(({ name }) => name === wanted).map(({ node }) => place(module, node.start)),
  )[0];
}

/** The offset of the line of equals signs. */
export function endOf({ tree, file }: Module): number {
  return tree?.children.at(-1)?.start ?? file.text.search(/^\s*={4,}/m);
}

export function moduleOf(file: SourceFile): Module {
  const outline = withAlgorithm(outlineOf(file.text));
  const stem = stemOf(file.path);
  // TLC wants the file named as its module, which a name with a space or an accent can never be.
  return { ...outline, file, stem: /^\w+$/.test(stem) ? stem : (outline.name ?? 'Spec') };
}
