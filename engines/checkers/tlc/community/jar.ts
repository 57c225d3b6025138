/** The installed jar with the Java code of CommunityModules, and when a model should have it. */
import { dirname, join } from 'node:path';
import { Refusal } from '../../../evidence.js';
import type { Locator } from '../../../host.js';
import type { Surroundings } from '../../../language.js';
import { tokenise } from '../../../languages/tla/lexer.js';
import { isInstalled } from '../../../languages/tla/libraries.js';
import { moduleOf, type Module, type TlaModel } from '../../../languages/tla/model.js';
import type { Named } from '../../../languages/tla/outline.js';
import { hasCorrection } from './definitions.js';

/** The operators that the installed jar has code for, by module. */
const IN_JAVA = new Map([
  ['BagsExt', /^FoldBag$/],
  ['Bitwise', /^(And|Or|Xor|Not|shiftR)$/],
  ['CSV', /^CSV(Read|Records|Write|WriteRecord)$/],
  ['Combinatorics', /^(choose|factorial)$/],
  ['DyadicRationals', /^Reduce$/],
  ['FiniteSetsExt', /^(FoldSet|Quantify|kSubset)$/],
  ['Functions', /^(AntiFunction|FoldFunction(OnSet)?|IsInjective)$/],
  ['GraphViz', /^DotDiGraph$/],
  ['IOUtils', /^((IO)?(Des|S)erialize|IO(Env)?Exec(Template)?|IOEnv|atoi)$/],
  ['SVG', /^(NodeOfRingNetwork|NodesOfDirectedMultiGraph|PointOnLine|SVGElemToString)$/],
  [
    'SequencesExt',
    /^(AllSubSeqs|Contains|Fold(Seq|(Left|Right)(Domain)?)|IsPrefix|LongestCommonPrefix|RemoveFirst(Match)?|Replace(AllSubSeqs|FirstSubSeq)|Select(Last)?In(Sub)?Seq|SetToSeqs?|Suffixes)$/,
  ],
  ['Statistics', /^ChiSquare$/],
  ['VectorClocks', /^CausalOrder$/],
]);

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
 * user's own `Bitwise.tla`, so the model gets it only if each definition that it replaces is the library's.
 */
export function wantsCommunityJar({ modules }: TlaModel, surroundings: Surroundings): boolean {
  const affected = modules.filter(({ stem, mentions, tree, definitions }) => {
    // A module that the grammar refuses lists no definitions.
    const names = tree ? definitions.map(({ name }) => name) : [...mentions];
    return names.some((name) => IN_JAVA.get(stem)?.test(name));
  });
  return affected.length > 0 && affected.every((module) => agreesWithLibrary(module, surroundings));
}

function agreesWithLibrary({ stem, file }: Module, { libraries, sources }: Surroundings): boolean {
  const installed = libraries
    .filter((folder) => isInstalled(folder, sources))
    .map((folder) => join(folder, `${stem}.tla`))
    .find(sources.has);
  if (installed === file.path) return true;
  const written = moduleOf(sources.read(file.path));
  const originals = installed === undefined ? [] : moduleOf(sources.read(installed)).definitions;
  const isOriginal = ({ name, node }: Named): boolean =>
    originals.some((each) => each.name === name && wordsOf(each.node.text) === wordsOf(node.text));
  const replaced = written.definitions.filter(({ name }) => IN_JAVA.get(stem)?.test(name));
  return written.tree !== undefined && replaced.every((each) => isOriginal(each) || hasCorrection(written, each));
}

function wordsOf(text: string): string {
  return [...tokenise(text)].map((token) => token.text).join(' ');
}
