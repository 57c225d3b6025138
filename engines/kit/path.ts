/** Paths as the operating system reads them. To `node:path`, `link/..` is the folder that holds the link. */
import { realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, normalize, relative, resolve, sep } from 'node:path';
import { isFile, linkTarget } from './source.js';

/** Every file of that name on PATH, in order. */
export function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(pathFrom(folder, name))).filter(isFile);
}

/** The PATH of an engine. Quint starts with `env node`, so rsm's own Node comes last. */
export function enginePath(...first: string[]): string {
  return [...first, process.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
}

/** The same place, under a name that `node:path` may be used on. It is the given one unless `..` follows a link. */
export function resolveDotDot(path: string): string {
  const steps = path.split(sep);
  if (!steps.includes('..')) return path;
  let reached: string = isAbsolute(path) ? sep : '.';
  for (const step of steps) {
    reached = join(step === '..' && linkTarget(reached) !== undefined ? realFolder(reached) : reached, step);
  }
  if (resolve(reached) === resolve(path)) return path;
  return isAbsolute(path) ? reached : relative('.', reached) || '.';
}

/** Where a path leads that is written in a file of that folder. */
export function pathFrom(folder: string, written: string): string {
  return normalize(resolveDotDot(isAbsolute(written) ? written : folder + sep + written));
}

/** What to write in a file of that folder, to lead to the path. */
export function pathTo(folder: string, path: string): string {
  const written = relative(folder, path);
  return resolve(pathFrom(folder, written)) === resolve(path) ? written : relative(realFolder(folder), path);
}

/** One name for a file, whichever linked folders lead to it. The file need not exist. */
export function placeOf(path: string): string {
  return join(realFolder(dirname(path)), basename(path));
}

function realFolder(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return resolve(folder);
  }
}
