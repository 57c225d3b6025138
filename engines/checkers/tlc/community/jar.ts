/** The installed jar with the Java code of CommunityModules, and when a model should have it. */
import { dirname, join } from 'node:path';
import { Refusal } from '../../../evidence.js';
import type { Locator } from '../../../host.js';
import type { Surroundings } from '../../../language.js';
import { tokenise } from '../../../languages/tla/lexer.js';
import { isInstalled } from '../../../languages/tla/libraries.js';
import { moduleOf, type Module, type TlaModel } from '../../../languages/tla/model.js';

const HAS_JAVA_CODE = [
  ...['BagsExt', 'Bitwise', 'CSV', 'Combinatorics', 'DyadicRationals', 'FiniteSetsExt', 'Functions', 'GraphViz'],
  ...['IOUtils', 'SVG', 'SequencesExt', 'Statistics', 'VectorClocks'],
];

export function installedCommunityJar(host: Locator): string | undefined {
  const remedy = 'Run `rsm install community-modules`.';
  try {
    return host.locate({ id: 'community-modules-deps', title: 'CommunityModules-deps.jar', remedy, data: true }).path;
  } catch (error) {
    if (error instanceof Refusal && error.problem.reason === 'engine-missing') return undefined;
    throw error;
  }
}

/** TLC's jar names these in its manifest, so they are on the class path if they lie beside it. */
export function communityJarsBeside(tlcJar: string): string[] {
  return ['CommunityModules.jar', 'CommunityModules-deps.jar'].map((name) => join(dirname(tlcJar), name));
}

/**
 * TLC picks Java code by the names of the module and the operator alone. It would take the place of a definition in a
 * user's own `Bitwise.tla`, so the model gets it only if each module of such a name is the library's.
 */
export function wantsCommunityJar({ modules }: TlaModel, surroundings: Surroundings): boolean {
  const affected = modules.filter(({ stem }) => HAS_JAVA_CODE.includes(stem));
  return affected.length > 0 && affected.every((module) => agreesWithInstalled(module, surroundings));
}

function agreesWithInstalled({ stem, file }: Module, { libraries, sources }: Surroundings): boolean {
  const installed = libraries
    .filter((folder) => isInstalled(folder, sources))
    .map((folder) => join(folder, `${stem}.tla`))
    .find(sources.has);
  if (installed === undefined || installed === file.path) return installed !== undefined;
  const definitionsIn = (path: string): Map<string, string> =>
    new Map(moduleOf(sources.read(path)).definitions.map(({ name, node }) => [name, wordsOf(node.text)]));
  const theirs = definitionsIn(installed);
  const shared = [...definitionsIn(file.path)].filter(([name]) => theirs.has(name));
  return shared.length > 0 && shared.every(([name, words]) => theirs.get(name) === words);
}

function wordsOf(text: string): string {
  return [...tokenise(text)].map((token) => token.text).join(' ');
}
