/** The options of a check, shared by the library and the command line, and their validation. */
import type { Mutant } from '../../engines/checker.js';
import { Refusal, type Phase } from '../../engines/evidence.js';
import type { Services } from '../../engines/host.js';
import type { Question } from '../../engines/question.js';
import type { Confinement } from '../spec/confinement.js';
import { isLibrary } from '../spec/libraries.js';
import type { ModelArgs, Project } from '../spec/model.js';

export interface CheckOptions {
  /** Arguments for the engine. They replace the same flags in the spec's header. */
  args?: string[];
  /** The checker, where the language has several. It beats the header's `ENGINE`. */
  engine?: string;
  /** Values for the spec's constants, each as its language writes it. */
  constants?: Record<string, string>;
  /** For one spec: the name of the model in rsm.json, where the spec has several. */
  model?: string;
  /** Makes a PASS within a declared bound UNPROVEN. */
  strict?: boolean;
  /** Makes a state with no successor a VIOLATION, in Quint and TLA+. */
  deadlock?: boolean;
  /** Adds a `profile` to the result, which says why the model is large. */
  profile?: boolean;
  /** Constant sets of a Quint spec whose members are interchangeable. States that differ only in those count as one. */
  symmetry?: string[];
  /** For each spec. The default is `DRIVER_TIMEOUT_MS`, else five minutes. */
  timeoutMs?: number;
  /** The memory that the search may take, such as `8g`. */
  heap?: string;
  /** The most threads that one search may use. The default is every core, or in a sweep a job's share of them. */
  threads?: number;
  /** Folders and jars to search for TLA+ modules. */
  libraries?: string[];
  /** False neither reads nor writes the cache of results. */
  cache?: boolean;
  /** False keeps the built-in checker from repeating TLC's search. */
  secondOpinion?: boolean;
  /** An audit chain to append the result to. */
  audit?: string;
  /** Receives the engine's raw output as it comes. */
  onOutput?: (text: string) => void;
  /** Called now and then during a long search by the built-in checker or TLC. */
  onProgress?: (progress: { states: number; phase: Phase }) => void;
  /** Receives what the user may have to act on during a run, such as a server that waits for workers. */
  onNotice?: (notice: string) => void;
  /** Stops the engine. The result is then an ERROR with the reason `interrupted`. */
  signal?: AbortSignal;
}

/** With what only rsm's own callers set. */
export interface Settings extends CheckOptions {
  /** What is wrong with a call of the library. The job ends with it, before it does anything. */
  misuse?: Refusal;
  /** Looks for an rsm.json, and takes what it says of the spec, unless `project` shows that to be done. */
  findsProject?: boolean;
  /** A model's configuration. It beats the header's, and yields to one in `args`. */
  config?: string;
  /** A model's name, for the result. */
  name?: string;
  modelArgs?: ModelArgs;
  /** A model's conditions that some state must meet, besides the header's. */
  required?: string[];
  /** The least mutation score that passes. */
  minScore?: number;
  /** Adds the model's `actions` to the result. */
  listsActions?: boolean;
  /** The file that some of these settings came from. */
  project?: Pick<Project, 'path' | 'sha256'>;
  confinement?: Confinement;
  services?: Services;
  /** Does without even the files that speed up an engine's start. */
  coldStart?: boolean;
  mutant?: Mutant;
  /** Is put to the built-in checker, in place of a check of the properties. */
  question?: Question;
  /** Texts that stand in for files, by path. */
  overlay?: Record<string, string>;
  /** How many the checker may keep busy. The default is all. */
  cores?: () => number;
  /** The arguments are meant for several checkers, and each takes its own. */
  inSweep?: boolean;
}

const DEFAULT_TIMEOUT_MS = 300_000;

export function timeoutOf(options: CheckOptions): number {
  const fromEnvironment = process.env.DRIVER_TIMEOUT_MS;
  const [name, value] =
    options.timeoutMs === undefined && fromEnvironment
      ? ['DRIVER_TIMEOUT_MS', fromEnvironment]
      : ['timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS];
  if (Number(value) > 0) return Number(value);
  throw new Refusal('bad-usage', `${name} must be a positive number of milliseconds, not "${value}"`);
}

export function validateOptions(options: Settings): void {
  if (options.misuse) throw options.misuse;
  timeoutOf(options);
  if (options.heap !== undefined && !/^[1-9]\d*[mg]$/i.test(options.heap)) {
    throw new Refusal('bad-usage', `--heap takes a size such as 512m or 8g, not "${options.heap}"`);
  }
  if (options.threads !== undefined && !(Number.isSafeInteger(options.threads) && options.threads > 0)) {
    throw new Refusal('bad-usage', `threads must be a whole number from 1, not "${options.threads}"`);
  }
  for (const path of options.libraries ?? []) {
    if (!isLibrary(path)) throw new Refusal('bad-usage', `--lib takes a folder or a jar, and ${path} is not one`);
  }
}
