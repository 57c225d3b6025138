/** The cache's entries: a checksum, a line end, and JSON. */
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLongerThan } from '../../engines/kit/json.js';
import { sha256 } from '../../engines/kit/sources.js';
import { cachePath, writeWhole } from './folder.js';

/** Each of 256 folders has a share of the 128 MiB, so a write never looks at more than its own. */
export const BUCKET_BYTES = 2 ** 19;
const BLOCK_BYTES = 4096;

/** The bytes left in each folder that this process has looked at. It looks again once it has used them. */
const rooms = new Map<string, number>();

function pathOf(key: string): string {
  return cachePath('results', key.slice(0, 2), key);
}

/** Undefined for an entry that is missing or damaged, or that belongs to another key. */
export function readEntry(key: string): unknown {
  const path = pathOf(key);
  // Failing to read a file takes several times as long as looking for it.
  if (!existsSync(path)) return undefined;
  try {
    const [checksum, json = ''] = readFileSync(path, 'utf8').split('\n');
    if (checksum !== sha256(key + json)) return undefined;
    markUsed(path);
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function writeEntry(key: string, value: unknown, onNotice?: (notice: string) => void): void {
  if (isLongerThan(BUCKET_BYTES, value)) return;
  const json = JSON.stringify(value);
  const content = `${sha256(key + json)}\n${json}`;
  const [path, bytes] = [pathOf(key), Buffer.byteLength(content)];
  if (bytes > BUCKET_BYTES || !writeWhole(path, content, onNotice)) return;
  const folder = dirname(path);
  const room = (rooms.get(folder) ?? 0) - onDisk(bytes);
  rooms.set(folder, room >= 0 ? room : evict(folder, BUCKET_BYTES));
}

export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // A cache may be read-only.
  }
}

/** Removes the files that were used longest ago, until the rest fit. Returns the bytes to spare, if it removed none. */
export function evict(folder: string, bytes: number): number {
  try {
    const files = readdirSync(folder).map((name) => ({
      path: join(folder, name),
      stats: statSync(join(folder, name)),
    }));
    let room = bytes;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      room -= onDisk(stats.size);
      if (room < 0) rmSync(path, { force: true });
    }
    return Math.max(room, 0);
  } catch {
    // Another process is doing the same.
    return 0;
  }
}

function onDisk(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}
