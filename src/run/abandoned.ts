/** A scratch folder is named for the process that owns it, so that a later run can remove what a killed one left. */
import { lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../engines/kit/sources.js';

const SCRATCH = /^rsm-([\da-f]{10})-(\d+)-\w{6}$/;

let place: string | undefined;

/** For mkdtemp. */
export function scratchPrefix(): string {
  return `rsm-${placeOfPids()}-${process.pid}-`;
}

/** Only where the owner is known to be dead: the folder is this user's, and its pid is one that means something here. */
export function removeAbandoned(temp: string): void {
  for (const name of attempt(() => readdirSync(temp)) ?? []) {
    const [, where, pid] = SCRATCH.exec(name) ?? [];
    if (where === undefined || where !== placeOfPids() || isRunning(Number(pid))) continue;
    const path = join(temp, name);
    attempt(() => {
      const stats = lstatSync(path);
      if (stats.isDirectory() && stats.uid === process.getuid?.()) rmSync(path, { recursive: true, force: true });
    });
  }
}

/** Containers and machines may share a temp folder, and each numbers its processes for itself. */
function placeOfPids(): string {
  const linux = (): string =>
    readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + readlinkSync('/proc/self/ns/pid');
  // Without /proc, nothing tells one container from another, so no other run's folder will match.
  const find = (): string => (process.platform === 'linux' ? (attempt(linux) ?? String(Math.random())) : hostname());
  return (place ??= sha256(find()).slice(0, 10));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Tidying up must never fail a run. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
