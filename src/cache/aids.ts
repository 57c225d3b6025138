/** Files that only make an engine start sooner. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Aid } from '../../engines/engine.js';
import { sha256 } from '../spec/inputs.js';
import { cachePath, writeWhole } from './folder.js';
import { identityOf } from './key.js';
import { evict, markUsed } from './store.js';

const MOST_BYTES = 128 * 2 ** 20;

/** An aid takes a while to make, so that is tried once, and only when it is wanted for the second time. */
export async function obtainAid({ name, programs, make }: Aid, mayWrite: boolean): Promise<string | undefined> {
  // A JVM turns down an archive whose jar has another time of change.
  const identity = programs.map((path) => [identityOf(path), statSync(path).mtimeMs]);
  const path = cachePath('aids', `${sha256(JSON.stringify(identity)).slice(0, 32)}-${name}`);
  if (existsSync(path)) {
    if (mayWrite) markUsed(path);
    return path;
  }
  if (!mayWrite || existsSync(`${path}.tried`)) return undefined;
  const wantedBefore = existsSync(`${path}.wanted`);
  if (!writeWhole(`${path}.${wantedBefore ? 'tried' : 'wanted'}`, '\n') || !wantedBefore) return undefined;
  const made = await make();
  if (made === undefined || !writeWhole(path, readFileSync(made))) return undefined;
  evict(cachePath('aids'), MOST_BYTES);
  return path;
}
