/** Finds Java code that TLC could run in the place of a definition, and that rsm cannot know the meaning of. */
import { dirname, join } from 'node:path';
import { isJar, readJar } from '../../../../kit/jar.js';
import type { Surroundings } from '../../../../language.js';
import type { TlaModel } from '../../model.js';
import { modulesRead } from '../sources.js';
import { isLibraryDefinition, namedLikeJava } from './copies.js';
import { LIBRARY } from './index.js';

/** This class lists others, whose code can be for any operator of any module. */
const INDEX = 'tlc2/overrides/TLCOverrides.class';
const OTHERS_IN_COMMUNITY_JAR = ['TLCOverrides', 'CommunityModules', 'AbstractGraphs'];

/** The path of the first such class file or jar. */
export function javaOverrideOf(model: TlaModel, { sources, libraries }: Surroundings): string | undefined {
  const modules = modulesRead(model, sources);
  const names = new Set(modules.flatMap(({ stem, imports }) => [stem, ...imports]));
  const byName = [...names].flatMap((name) => [`${name}.class`, `tlc2/module/${name}.class`]);
  const hasEditedCopy = (): boolean =>
    modules.some((module) => namedLikeJava(module).some((each) => !isLibraryDefinition(module.stem, each)));

  for (const place of [dirname(model.root.file.path), ...libraries]) {
    if (isJar(place, sources)) {
      const { names: entries } = readJar(place, sources);
      // The classes in tlc2/module of TLC's own jar are those of the standard modules.
      const isOfTlc = (entry: string): boolean => entry.startsWith('tlc2/') && entries.includes('tlc2/TLC.class');
      if (byName.some((entry) => entries.includes(entry) && !isOfTlc(entry))) return place;
      if (entries.includes(INDEX) && (!isCommunityJar(entries) || hasEditedCopy())) return place;
    } else {
      const found = [...byName, INDEX].map((entry) => join(place, entry)).find(sources.has);
      if (found) return found;
    }
  }
  return undefined;
}

export function isCommunityJar(entries: string[]): boolean {
  const classes = entries.flatMap((entry) => /^tlc2\/overrides\/(\w+).*\.class$/.exec(entry)?.[1] ?? []);
  return (
    classes.includes('FiniteSetsExt') &&
    classes.every((name) => LIBRARY.has(name) || OTHERS_IN_COMMUNITY_JAR.includes(name))
  );
}
