/** Lists the files under a folder that some engine reads, and accounts for what it passes over. */
import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { Refusal } from '../../engines/evidence.js';
import { fileRefusal, linkTarget } from '../../engines/kit/source.js';
import { isOnRequest, isSwept } from '../../engines/registry.js';

import { confinePath, type Confinement } from './confinement.js';
import type { Project } from './model.js';

export interface SkippedFile {
  path: string;
  reason: string;
  /** It is a model that nothing ran. */
  unchecked?: true;
  /** It asks for checks that were not made, so the sweep cannot pass. */
  requested?: true;
  /** It is a model that is skipped for its size. */
  tooLarge?: true;
}

const FOREIGN_FOLDERS = new Set(['node_modules', '_apalache-out']);

export interface Selection {
  exclude?: string[];
  /** Adds files that a sweep does not take unasked. */
  include?: string[];
  confinement?: Confinement;
  project?: Project;
}

export function walk(
  root: string,
  { exclude = [], include = [], confinement, project }: Selection,
): { files: string[]; folders: string[]; skipped: SkippedFile[]; warnings: string[] } {
  const files: string[] = [];
  const skipped: SkippedFile[] = [];
  const warnings: string[] = [];
  const isExcluded = matcher(root, exclude);
  const isExcludedByProject = project && matcher(dirname(project.path), project.exclude, false);
  const isIncluded = matcher(
    root,
    include.flatMap((glob) => [glob, glob && `${glob.replace(/\/+$/, '')}/**`]),
  );
  const visited = new Set<string>();
  // Linked folders wait until the real ones are done, so that a spec goes by its real name.
  const roots = [root];

  const confine = (path: string): void => confinement && confinePath(path, confinement.root);
  const passOverBroken = (path: string): void => {
    const reason = `a link to ${linkTarget(path) ?? '?'}, which cannot be reached`;
    skipped.push({ path, reason });
    warnings.push(`${path} is ${reason}; any specs behind it were not checked`);
  };
  const visit = (folder: string): void => {
    confine(folder);
    const real = realpathSync(folder);
    if (visited.has(real)) return void skipped.push({ path: folder, reason: 'a link to a folder already swept' });
    visited.add(real);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? targetOf(path) : entry;
      // What a broken link led to may have been a folder of specs.
      const isFolder = target?.isDirectory() ?? !(isSwept(path) || (isOnRequest(path) && isIncluded(path)));
      if (!isFolder && !isSwept(entry.name) && !isOnRequest(entry.name)) continue;

      if (isExcluded(path)) skipped.push({ path, reason: 'excluded' });
      else if (isExcludedByProject?.(path)) skipped.push({ path, reason: 'excluded by rsm.json' });
      else if (isFolder && entry.name.startsWith('.')) skipped.push({ path, reason: 'a dot folder' });
      else if (FOREIGN_FOLDERS.has(entry.name)) skipped.push({ path, reason: "a tool's folder" });
      else if (/^\.[_#]/.test(entry.name)) skipped.push({ path, reason: "an editor's or file manager's own file" });
      else if (!isFolder && (isSwept(path) || isIncluded(path))) files.push(path);
      else if (!isFolder) skipped.push({ path, reason: 'taken only with --include' });
      else if (!target) passOverBroken(path);
      else if (entry.isSymbolicLink()) roots.push(path);
      else visit(path);
    }
  };

  try {
    confine(root);
    assertFolder(root);
    for (const folder of roots) visit(folder);
    files.forEach(confine);
  } catch (error) {
    throw fileRefusal((error as NodeJS.ErrnoException).path ?? root, error);
  }
  return { files: files.sort(), folders: [...visited], skipped, warnings };
}

export function assertFolder(path: string): void {
  try {
    if (statSync(path).isDirectory()) return;
  } catch (error) {
    throw fileRefusal(path, error);
  }
  throw new Refusal('bad-input', `${path} is not a folder; check and verify take a single spec`);
}

function targetOf(link: string): Stats | undefined {
  try {
    return statSync(link);
  } catch {
    return undefined;
  }
}

/** A glob may start from the swept folder or from the working one. With no slash, it matches a name at any depth. */
export function matcher(root: string, globs: string[], fromWorking = true): (path: string) => boolean {
  if (globs.includes('')) throw new Refusal('bad-usage', 'a glob must not be empty');
  const patterns = globs
    .map((glob) => glob.replace(/(?<=.)\/+$/, ''))
    .map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(relative(root, path)) || (fromWorking && matches(path));
}
