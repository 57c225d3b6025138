import { lstatSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { resolveDotDot } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';

export const PROJECT_FILE = 'rsm.json';
const REPORT = /^\{\s*"schema": \d+,/;

/** Where a folder's project file may be, the nearest first. */
export function projectPaths(folder: string): string[] {
  const folders = [resolve(resolveDotDot(folder))];
  for (const each of folders) if (dirname(each) !== each) folders.push(dirname(each));
  return folders.map((each) => join(isAbsolute(folder) ? each : relative('.', each), PROJECT_FILE));
}

/** A JSON report may have the same name. A link that leads nowhere counts, so that it is reported. */
export function isProjectFile(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory() && !(isFile(path) && REPORT.test(readFileSync(path, 'utf8')));
  } catch (error) {
    return (error as NodeJS.ErrnoException).syscall === 'open';
  }
}
