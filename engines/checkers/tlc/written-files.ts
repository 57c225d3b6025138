/** TLC runs in a copy of the spec's folder, so a file that the spec writes under a relative path goes with that copy. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../../host.js';
import { isFile } from '../../kit/source.js';
import { stampOf } from '../../kit/sources.js';

const MOST_NAMED = 3;

/** Call it before the search. The function that it gives warns of what has been written since. */
export function watchWrittenFiles(workspace: Workspace): () => string[] {
  const folder = workspace.folder('model');
  const stamps = (): [string, string][] =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => !/\.(tla|cfg)$/.test(name) && isFile(join(folder, name)))
      .map((name) => [name, stampOf(join(folder, name))]);
  const before = new Map(stamps());
  return () => {
    const written = stamps().flatMap(([name, stamp]) => (before.get(name) === stamp ? [] : name));
    const others = written.length > MOST_NAMED ? ` and ${written.length - MOST_NAMED} more` : '';
    const names = written.toSorted().slice(0, MOST_NAMED).join(', ') + others;
    return names ? [`the spec wrote ${names} in rsm's copy of its folder; give an absolute path to keep a file`] : [];
  };
}
