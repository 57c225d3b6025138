/** A checker knows a program: its flags, what it reads, and how to get evidence from it. */
import type { Evidence, StateGraph } from './evidence.js';
import type { Host, Locator, Services } from './host.js';
import type { Flag, FlagGrammar } from './kit/flags.js';
import type { Sources } from './kit/sources.js';
import type { Task } from './language.js';
import type { Question } from './question.js';

export type Mode = 'check' | 'verify';

/** Each reason below keeps a result out of the cache. */
export interface Inputs {
  files: string[];
  /** Why code that rsm cannot see into may read more than `files`. */
  unknownReads?: string;
  /** Why the spec itself may touch files or the environment. */
  outsideAccess?: string;
  /** Why two runs on the same files may differ. */
  unrepeatable?: string;
}

/** Why the files alone do not decide the result, if they do not. */
export function impurityOf({ unknownReads, outsideAccess, unrepeatable }: Inputs): string | undefined {
  return unknownReads ?? outsideAccess ?? unrepeatable;
}

/** A file that is kept between runs, and only makes a checker start sooner. */
export interface StartupFile {
  name: string;
  /** It is made anew when one of these changes. */
  programs: string[];
  make: () => Promise<string | undefined>;
}

/** A piece of work that later checks can reuse. */
export interface CacheEntry {
  read(): string | undefined;
  write(content: string): void;
}

export interface Mutant {
  /** The files as they were when they passed. */
  original: Sources;
  /** The one property to check, as the passing result names it. A deadlock then does not end the search. */
  only?: string;
}

export interface Job extends Host, Task {
  /** How many it may keep busy now. That rises as a sweep runs out of other work. */
  cores: () => number;
  /** Present in a sweep, whose checks can take turns on a server. */
  services?: Services;
  /** Gives the file's path, if it has been made. */
  startupFile?: (file: StartupFile) => Promise<string | undefined>;
  /** Absent without a cache. `inputs` are all that the work depends on, besides rsm's build and the checker's programs. */
  cacheEntry?: (inputs: unknown[]) => CacheEntry | undefined;
  /** Set when the spec is a mutant. Then only a counterexample matters: no vacuity, no shortest trace, no tests. */
  mutant?: Mutant;
  /** Only the built-in checker is asked one. It then answers that, and checks no more than the question needs. */
  question?: Question;
  /** It runs in the place of its language's default checker, and must report what that one would. */
  standsIn?: boolean;
  /** Asks for another checker to repeat the search, where one can. */
  wantsSecondOpinion?: boolean;
  /** When the time limit ends it, as `Date.now()` counts. */
  deadline?: number;
  /** A JVM size such as `8g`. */
  heap: string | undefined;
  /** Shows text that the checker wrote elsewhere than its streams. Present only under `--verbose`. */
  echo: ((text: string) => void) | undefined;
}

export interface Installation {
  path: string;
  version: string | null;
  java?: { path: string; version: number | null; needs: number };
  warnings?: string[];
}

/** One program that `rsm doctor` examines. */
export interface Checkup {
  name: string;
  mode: Mode;
  /** What to do when it is broken. */
  remedy: string;
  /** Its absence does not fail `rsm doctor` unless it is asked for by name. */
  optional?: boolean;
  /** Throws a Refusal if the program is missing. */
  inspect(host: Host): Promise<Installation>;
  /** The property that the failing model breaks, where it cannot be called `Small`. */
  breaks?: string;
  /** File name to text; the first file is the spec. */
  model(outcome: 'passing' | 'failing'): Record<string, string>;
  /** The passing model can only be sampled. */
  samples?: boolean;
}

export interface Checker {
  grammar: FlagGrammar;
  /** A paragraph for `rsm verify --help`, on what a user of this checker needs: where the properties come from, and its flags. */
  help?: string;
  /** Its name in a result, where a flag changes that. */
  nameUnder?(flags: Flag[]): string | undefined;
  /** The files that it reads besides the spec and those that flags name. The cache and confinement rest on them. */
  inputs(task: Task): Inputs;
  /** The files that make the checker what it is, besides rsm's own. Throws a Refusal if it is missing. */
  programs(locator: Locator): string[];
  examine(job: Job): Promise<Evidence>;
  /** Explores the model whatever its properties say, and stops past `maxStates`. With no graph, the evidence says why. */
  graph?(job: Job, maxStates: number): Promise<Evidence & { graph?: StateGraph }>;
  checkup?: Checkup;
}
