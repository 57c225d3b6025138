import type { SourceLocation, Trace } from '../../engines/evidence.js';
import type { CheckOptions, Settings } from '../check/options.js';
import type { ExitCode, Reason, Verdict } from '../verdict/result.js';

export interface DiffOptions extends Omit<CheckOptions, 'audit' | 'profile' | 'symmetry' | 'secondOpinion'> {
  /** The most states to explore in each version. The default is 100,000. */
  maxStates?: number;
  /** For a folder: globs of the files and folders to leave out. */
  exclude?: string[];
}

export type DiffSettings = DiffOptions & Settings;

/** The older of two versions: a path, or the newer one's own path as it was at a git ref. */
export type Baseline = string | { base: string };

/** Names, in the order in which they are written. */
export interface Changes {
  added: string[];
  removed: string[];
  changed: string[];
}

export interface ChangesWithValues extends Changes {
  /** For each of those names, what it is in the version that has it. */
  old: Record<string, string>;
  new: Record<string, string>;
}

export interface VersionSummary {
  spec: string;
  /** With what tells it from the spec's other models. */
  label: string;
  /** Both are null where no graph was made. */
  states: number | null;
  edges: number | null;
}

interface Outcome {
  schema: number;
  /** PASS if nothing differs, VIOLATION if something does, and UNPROVEN if a search was cut before that was known. */
  verdict: Verdict;
  exitCode: ExitCode;
  /** Why it is an ERROR, or why the comparison is not whole. */
  reason: Reason | null;
  message: string;
  advice: string | null;
  location: SourceLocation | null;
  /** The git ref that the old version is from. */
  base: string | null;
  warnings: string[];
}

export interface ModelDiff extends Outcome {
  /** The new version's path, or the old one's if it was removed. */
  spec: string | null;
  /** `untouched` means that both versions read the same bytes with the same settings, so neither was searched. */
  status: 'compared' | 'untouched' | 'added' | 'removed' | 'renamed' | null;
  old: VersionSummary | null;
  new: VersionSummary | null;
  /** A shortest run of the new version that the old one cannot follow. Its last step is the one. */
  gained: Trace | null;
  /** The same the other way round. */
  lost: Trace | null;
  actions: Changes;
  properties: Changes;
  fairness: ChangesWithValues;
  constants: ChangesWithValues;
  /** Those that only one version has. They are left out of the comparison, and are no difference themselves. */
  variables: Omit<Changes, 'changed'>;
}

export interface FolderDiff extends Outcome {
  results: ModelDiff[];
}

export type DiffResult = ModelDiff | FolderDiff;
