/** A language knows a file: how it is parsed, what it imports, where its header stands, and what a new one looks like. */
import type { Host } from './host.js';
import type { Flag } from './kit/flags.js';
import type { CommentSyntax, Directive } from './kit/header.js';
import type { CodeFinder, SourceFile } from './kit/source.js';
import type { Sources } from './kit/sources.js';

/** What a file's meaning depends on, besides its text. */
export interface Surroundings {
  /** Every other file is read through this. */
  sources: Sources;
  /** Folders to search for modules. */
  libraries: string[];
  /** The configuration to use in place of the spec's own. */
  config?: string;
}

/** What is to be checked. */
export interface Task extends Surroundings {
  spec: SourceFile;
  /** The header's and the command line's arguments, merged and vetted. */
  flags: Flag[];
}

/** A file with one of the language's endings that is never a spec. */
export interface Companion {
  /** It describes a check, so a sweep that no spec uses it in has left something out. Else it may be another tool's. */
  isModel: boolean;
  /** The spec that it goes with by its name. */
  owner: string | undefined;
}

/** What a file is to a sweep. */
export interface Outline {
  /**
   * `spec` is always run. `module` has nothing to check by itself: a library if another file imports it, and otherwise
   * run, so that it shows up as an error.
   */
  role: 'spec' | 'module' | 'generated';
  /** The files that it reads directly. */
  imports: string[];
}

/** What `rsm init` writes. */
export interface Template {
  ending: string;
  /** Added to the model's name to name its twin. */
  twinSuffix: string;
  /** Ending to text. `name` is the file's, without its ending. Throws a Refusal if the language cannot use it. */
  files(name: string, isBuggy: boolean): Record<string, string>;
}

/** A value that sizes a model, as the language writes it. */
export interface Constant {
  name: string;
  /** Missing if the spec gives it none. */
  value?: string;
}

export interface Constants {
  list(task: Task): Constant[];
  /** The files' texts with these values in place, by path. Each name is one that `list` gives; lines keep their numbers. */
  apply(task: Task, values: Record<string, string>): Record<string, string>;
}

/** One way to run a proposed model. */
export interface Way {
  /** The default checker if missing. A way whose checker does not take the language is passed over. */
  engine?: string;
  args?: string[];
}

/** Ways to run a model with a limit that cuts its search, the tightest first. */
export type Ladder = Way[];

/** A Boolean definition, which its author may have meant for a property. */
export interface Condition {
  name: string;
  isTemporal: boolean;
  /** The other conditions that it is a part of. */
  usedBy: string[];
  /** Why its form or its use shows it to be none. */
  unfit?: string;
}

export const UNFIT = {
  parameters: 'with parameters',
  constant: 'of no variable',
  guard: 'used by the init or the step',
} as const;

/** A model that `rsm adopt` may record. */
export interface Proposal {
  spec: string;
  /** Missing where the spec finds its own. */
  config?: string;
  /** The one that it finds. */
  ownConfig?: string;
  /** Tells apart the models of one file. */
  name?: string;
  /** The arguments that pick this model out of its file, whichever way it runs. */
  args?: string[];
  /** Tried in order, until one gives a verdict. */
  ways?: Way[];
  /** For a search that does not end. The first ladder that has a way which does is taken. */
  ladders?: Ladder[];
  /** Each is either checked or listed as left out. */
  conditions?: Condition[];
  /** The conditions to try as properties. */
  guesses?: { names: string[]; argsFor(names: string[]): string[] };
  /** Why it cannot be part of a gate. */
  skip?: string;
  /** What a reviewer should know of how it was found. */
  note?: string;
}

export interface Language {
  /** The comments that carry directives, or for a language that has none, a reader of them. */
  header: CommentSyntax | ((file: SourceFile) => Directive[]);
  /** For each ending, in lower case, of the files that a spec reads as text. */
  code: Record<string, CodeFinder>;
  /** Another file whose directives count as the spec's. */
  secondHeader?(file: SourceFile, surroundings: Surroundings): string | undefined;
  /** Never throws, whatever the file holds. */
  companion?(path: string, sources: Sources): Companion | undefined;
  outline(file: SourceFile, surroundings: Surroundings): Outline;
  template: Template;
  constants?: Constants;
  /** The actions that the step reaches. A language that is parsed only in its checkers' processes has them in the evidence. */
  actions?(task: Task): Promise<string[] | undefined>;
  /** For a language in which a value does not tell its type: what the spec shows of each variable's. */
  variableTypes?(task: Task): Promise<Record<string, string>>;
  /** How to cut short the search of any of its models. */
  ladders?: Ladder[];
  /** The models among these files. A spec that it says nothing of is run as it stands. */
  propose?(paths: string[], surroundings: Surroundings, host: Pick<Host, 'run' | 'workspace'>): Promise<Proposal[]>;
}
