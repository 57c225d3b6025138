/** What `rsm mutate` takes and gives. docs/mutation.md describes it. */
import type { Problem, SourceLocation } from '../../engines/evidence.js';
import type { MutationRule } from '../../engines/mutation.js';
import type { CheckOptions, Settings } from '../check/options.js';
import type { ExitCode, Reason, Result, SCHEMA_VERSION, Verdict } from '../verdict/result.js';

export interface MutateOptions extends CheckOptions {
  /** The least score that passes, as a whole percentage. The default is that of rsm.json. */
  minScore?: number;
  /** Runs no more than this many, spread over the rules and the text. */
  maxMutants?: number;
  /** Picks that sample. The default is 1. */
  sampleSeed?: number;
  /** Saves a killed mutant beside the spec, as its buggy twin. */
  writeTwin?: boolean;
  /** The most mutants at once. The default comes from cores and memory. */
  jobs?: number;
  /** Called with a few words on how far the work has come. */
  onStatus?: (status: string) => void;
}

export type MutateSettings = MutateOptions &
  Settings & {
    /** Receives the text that the locations refer to, by path. */
    onSources?: (texts: Record<string, string>) => void;
    /** Receives what gives the result so far, for a caller who is interrupted. */
    onPartial?: (soFar: (interruption: Problem) => MutationResult) => void;
  };

export type MutantStatus = 'killed' | 'survived' | 'equivalent' | 'invalid' | 'undecided';

export interface Change {
  location: Required<SourceLocation>;
  rule: MutationRule;
  before: string;
  after: string;
}

export interface MutantResult extends Change {
  status: MutantStatus;
  /** The properties that are known to catch it. A deadlock is none. */
  killedBy: string[];
  /** Those of its check. */
  reason: Reason;
  message: string;
}

export interface PropertyCredit {
  name: string;
  kills: number;
  /** It kills none, and every mutant was tried on it to the end. */
  hollow: boolean;
  /** Missing for one that the spec does not define, such as `deadlock-free`. */
  location?: SourceLocation;
}

export interface MutationResult {
  schema: typeof SCHEMA_VERSION;
  verdict: Verdict;
  exitCode: ExitCode;
  /** That of the first check, unless it passed. */
  reason: Reason | 'mutants-killed' | 'hollow-property' | 'no-kill' | 'low-score' | 'no-mutant';
  message: string;
  advice: string | null;
  location: SourceLocation | null;
  /** The percentage killed, of those that are valid and not equivalent. */
  score: number | null;
  properties: PropertyCredit[];
  mutants: MutantResult[];
  /** How many mutants were left, in a run that was interrupted. */
  notRun?: number;
  /** The changes that a comment ruled out. */
  exempt: (Change & { reason: string })[];
  /** Set when only some of the mutants were run. */
  sample: { of: number; seed: number } | null;
  /** The files that were written. */
  twin: string[];
  /** The check of the spec as it stands. */
  original: Result | null;
  warnings: string[];
}
