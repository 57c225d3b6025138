/** Runs a check or a sweep again whenever a file that it reads is saved. */
import { watch as watchFolder, type FSWatcher } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Mode } from '../../engines/checker.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { Sources } from '../../engines/kit/sources.js';
import type { Settings } from '../check/options.js';
import { digestsOf, plan } from '../check/plan.js';
import { projectPaths } from '../spec/project-paths.js';

/** An editor saves in several steps. */
const SETTLE_MS = 100;

export interface WatchedSpec {
  label: string;
  path: string;
  settings: Settings;
  /** What else decides its result. */
  terms?: unknown;
}

export interface Watched {
  mode: Mode;
  /** Where the search for a project file starts. */
  folder: string;
  /** The specs as they are now, and the folders in which others may appear. */
  survey(): Promise<{ specs: WatchedSpec[]; folders: string[] }>;
  /** `unchanged` holds the labels of the specs that read just what they did in the last finished round. */
  round(unchanged: ReadonlySet<string>, signal: AbortSignal): Promise<void>;
}

/** For each spec, a text that changes when anything that it reads does. */
type Signatures = Map<string, string>;

export async function watch(watched: Watched): Promise<never> {
  const changes = new Changes();
  let finished: Signatures = new Map();
  for (let current = await snapshot(watched, changes); ;) {
    const [signatures, control] = [current, new AbortController()];
    const unchanged = [...signatures.keys()].filter((spec) => finished.get(spec) === signatures.get(spec));
    const round = watched.round(new Set(unchanged), control.signal).then(() => {
      // A round that was cut short may have checked some specs in a state that is now undone.
      finished = control.signal.aborted
        ? new Map([...finished].filter(([spec]) => unchanged.includes(spec)))
        : signatures;
    });
    do {
      await changes.next();
      current = await snapshot(watched, changes);
    } while (JSON.stringify([...current]) === JSON.stringify([...signatures]));
    control.abort();
    await round;
  }
}

async function snapshot(watched: Watched, changes: Changes): Promise<Signatures> {
  const projects = projectPaths(watched.folder);
  changes.listenFor(projects);
  const sources = new Sources();
  // No spec has an empty label. A change here starts a round, which runs only the models that it affects.
  const signatures: Signatures = new Map([['', JSON.stringify(projects.map((path) => sources.digest(path)))]]);
  const { specs, folders } = await watched.survey();
  changes.listenIn(folders);
  for (const { label, path, settings, terms } of specs) {
    const planned = await plan(path, watched.mode, settings);
    const { libraries = [], timeoutMs } = planned.settings;
    changes.listenIn([...libraries, ...[path, ...planned.inputs.files].map((file) => dirname(file))]);
    signatures.set(label, JSON.stringify([digestsOf(planned), planned.fault, libraries, timeoutMs, terms]));
  }
  return signatures;
}

/** Folders are watched, not files, since many editors save by putting a new file in the old one's place. */
class Changes {
  private readonly watchers = new Map<string, FSWatcher>();
  private pending = false;
  private wake: (() => void) | undefined;

  listenIn(folders: string[]): void {
    for (const folder of folders
      .map((each) => resolve(resolveDotDot(each)))
      .filter((each) => !this.watchers.has(each))) {
      try {
        this.watchers.set(
          folder,
          watchFolder(folder, () => this.notice()).on('error', () => this.notice()),
        );
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
        this.listenIn([dirname(folder)]);
      }
    }
  }

  /** For files that may not exist, in folders whose other changes do not matter. */
  listenFor(files: string[]): void {
    for (const file of files) {
      try {
        const watcher = watchFolder(dirname(file), (_event, name) => name === basename(file) && this.notice());
        this.watchers.set(
          resolve(file),
          watcher.on('error', () => this.notice()),
        );
      } catch {
        // A folder above the user's own may be closed to them.
      }
    }
  }

  /** The watchers end here, as a folder may have been replaced. The snapshot that follows sets them anew. */
  async next(): Promise<void> {
    if (!this.pending) await new Promise<void>((wake) => (this.wake = wake));
    await setTimeout(SETTLE_MS);
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
    this.pending = false;
  }

  private notice(): void {
    this.pending = true;
    this.wake?.();
  }
}
