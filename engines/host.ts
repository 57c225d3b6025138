/** What a checker gets to work with: its tools, a workspace, and a way to run processes. */
import type { Phase } from './evidence.js';
import type { Readable } from 'node:stream';

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  /** Changes to the inherited environment; undefined removes a variable. */
  env?: Record<string, string | undefined>;
  /** Written to stdin, which is otherwise closed. */
  input?: string | Readable;
  /** A limit for this process alone. The job's deadline applies as well. */
  timeoutMs?: number;
  /** Finds the number of states so far in a piece of its output, as its first group. */
  progress?: RegExp;
  /** Matches a piece of its output that says that it has begun to search for a loop. */
  loopSearch?: RegExp;
  /** Called once the process is running. */
  onStart?: () => void;
  /** Sees each piece of stdout as it comes. `stop` kills a process that would not end by itself. */
  watch?: (text: string, stop: () => void) => void;
}

/** Stands in a stream where a flood of output was dropped from its middle. */
export const OMISSION = '\n[rsm: output omitted]\n';

/** Why a process ended. `signal` is one that rsm did not send for a limit. */
export type Stop = 'exit' | 'time' | 'memory' | 'flood' | 'signal';

export interface Run {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  signal: string | null;
  stoppedBy: Stop;
  durationMs: number;
}

/** A private folder that is removed after the job. Engines work on copies, so the user's folder is never written. */
export interface Workspace {
  readonly root: string;
  /** The `TMPDIR` of every process. */
  readonly temp: string;
  /** Creates a folder under the root and returns its absolute path. */
  folder(name: string): string;
  /** Writes a file under the root and returns its absolute path. Messages show `original` in its place. */
  write(name: string, content: string | Uint8Array, original?: string): string;
}

export interface ToolQuery {
  /** The name that `rsm install` knows it by. */
  id: string;
  title: string;
  /** What to do when it is missing or broken. */
  remedy: string;
  /** The environment variable that overrides every other place. */
  variable?: string;
  /** The name to look for on PATH, after the tools folder. */
  command?: string;
  /** Places to try last. */
  elsewhere?: string[];
  /** A jar, say: it need not be executable. */
  data?: boolean;
}

export interface Tool {
  path: string;
  /** Known when rsm installed it, or when its folder's name tells. */
  version: string | null;
}

export interface Progress {
  states: number;
  /** The default is `states`. */
  phase?: Phase;
}

export interface Locator {
  /** The first usable copy that `prefer` accepts, else the first. Throws a Refusal if there is none. */
  locate(query: ToolQuery, prefer?: (tool: Tool) => boolean): Tool;
}

export interface Host extends Locator {
  run: (command: Command) => Promise<Run>;
  /** For work done in this process: lets other events run, and tells whether there is still time. */
  proceed: (progress: Progress) => Promise<boolean>;
  /** Tells the user, at once, something that they may have to act on. */
  notify: (notice: string) => void;
  workspace: Workspace;
}

export interface Lease<S> {
  service: S;
  /** A service that is not reusable is stopped. */
  release(reusable: boolean): Promise<void>;
}

export interface Services {
  /** An idle service with that key, or a new one. `start` gets a host that lasts as long as the service. */
  lease<S>(key: string, start: (host: Host) => Promise<S>): Promise<Lease<S>>;
}
