/** For the commands that take a spec or a folder. */
import { statSync } from 'node:fs';
import { Refusal } from '../../engines/evidence.js';

/** Whether the path is a folder. Throws a Refusal if one of the options is for the other kind. */
export function takesFolder<F extends { exclude?: string[] }>(
  path: string,
  flags: F,
  forOneSpec: (keyof F & string)[],
): boolean {
  const isFolder = isDirectory(path);
  const misfit = (isFolder ? forOneSpec : (['exclude'] as const)).find((name) => flags[name] !== undefined);
  if (misfit === undefined) return isFolder;
  throw new Refusal(
    'bad-usage',
    `--${misfit} is for ${isFolder ? 'one spec' : 'a folder'}, and ${path} is ${isFolder ? 'a folder' : 'none'}`,
  );
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a spec says what is wrong.
    return false;
  }
}
