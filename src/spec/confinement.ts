/** The limits on a caller who is not the user at the keyboard. */
import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { Refusal, type Problem } from '../../engines/evidence.js';
import { languageOf, type CheckerEntry, type LanguageEntry } from '../../engines/registry.js';
import { problemOf } from '../verdict/problem.js';

export interface Confinement {
  /** No file outside it may be named, through links or otherwise. */
  root: string;
  /** Only specs that execute nothing may be checked. */
  dataOnly: boolean;
}

export const ANOTHER_ROOT = 'Start the server with another --root.';

export function confinePath(path: string, root: string): void {
  // Not resolved first: `link/..` is not the folder that holds the link.
  const real = realPathOf(isAbsolute(path) ? path : process.cwd() + sep + path);
  if (real === undefined || relative(realpathSync.native(root), real).split(sep)[0] === '..') {
    throw new Refusal('bad-input', `${path} is outside the root folder`, {
      advice: ANOTHER_ROOT,
    });
  }
}

export function isConfined(path: string, confinement: Confinement | undefined): boolean {
  try {
    if (confinement) confinePath(path, confinement.root);
    return true;
  } catch {
    return false;
  }
}

export function confineSpec(path: string, confinement: Confinement): void {
  confinePath(path, confinement.root);
  const language = languageOf(path);
  if (language)
    confineChecker(
      language,
      language.checkers.find(({ takesData }) => takesData),
      confinement,
    );
}

export function confineChecker(
  language: LanguageEntry,
  checker: CheckerEntry | undefined,
  { dataOnly }: Confinement,
): void {
  if (!dataOnly || language.isData || checker?.takesData) return;
  const offered = '.sm.json, .smt2, and .qnt and .tla with the engine builtin';
  throw new Refusal('bad-usage', `${language.name} specs are code, and this server takes only data: ${offered}`);
}

/** Finding a spec's inputs reads them, and a complaint about one may quote it. */
export function withoutLeak(problem: Problem, confinement: Confinement | undefined): Problem {
  try {
    if (confinement && problem.location) confinePath(problem.location.file, confinement.root);
    return problem;
  } catch (error) {
    return problemOf(error);
  }
}

/** Also of a file that does not exist yet. Undefined for a link that leads nowhere, since writing would follow it. */
function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    if (isLink(path)) return undefined;
    const folder = realPathOf(dirname(path));
    return folder && join(folder, basename(path));
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
