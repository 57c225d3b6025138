import { delimiter, resolve } from 'node:path';
import { isFile } from './source.js';

/** Every file of that name on PATH, in order. */
export function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).filter(isFile);
}
