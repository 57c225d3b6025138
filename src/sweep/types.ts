import type { CheckOptions, Settings } from '../check/options.js';
import type { Mismatch } from '../conform/types.js';
import type { AuditMark, ExitCode, Reason, Result, SCHEMA_VERSION, Verdict } from '../verdict/result.js';
import type { SkippedFile } from '../spec/walk.js';

export type { SkippedFile };

export interface SweepOptions extends Omit<CheckOptions, 'model'> {
  /** `verify` sends Quint specs to Apalache. The default is `check`. */
  mode?: 'check' | 'verify';
  /** The number of specs that the folder must hold. */
  count?: number;
  /** Globs for files and folders to leave out. */
  exclude?: string[];
  /** Globs for the `.smt2` and `.lean` files to take as well. */
  include?: string[];
  /** The most specs to check at once. The default comes from the machine's cores and memory. */
  jobs?: number;
  /** Checks only this share of the specs. The index counts from 1. */
  shard?: { index: number; count: number };
  /** Called with each result, in the order of `results`. */
  onResult?: (entry: SweepEntry) => void;
}

/** With what only rsm's own callers set. */
export interface SweepSettings extends SweepOptions, Settings {
  /** An entry that still stands, so that its spec need not run. */
  known?: (label: string) => SweepEntry | undefined;
  onDone?: (done: number, total: number) => void;
}

export interface SweepEntry extends Result {
  expected: 'PASS' | 'VIOLATION' | 'UNPROVEN';
  asExpected: boolean;
  /** How the result contradicts the expectation. Set exactly for a wrong verdict. */
  mismatch: string | null;
  /** In the replay of a folder: where the program and the model part, which a single replay gives as its `mismatch`. */
  divergence?: Mismatch;
}

export interface Shard {
  index: number;
  count: number;
  /** In the whole sweep. */
  specs: number;
  strict: boolean;
  /** A digest of the sweep's files and options, which all its shards share. */
  sweep: string;
}

export interface SweepResult {
  schema: typeof SCHEMA_VERSION;
  verdict: Verdict;
  exitCode: ExitCode;
  /** Set when the sweep itself failed, rather than a spec in it. */
  reason: Reason | null;
  message: string;
  results: SweepEntry[];
  skipped: SkippedFile[];
  /** The passing specs that have no buggy twin. */
  withoutTwin: string[];
  warnings: string[];
  /** Set under `--strict`, where a known gap or a model that nothing checked holds the sweep at UNPROVEN. */
  strict?: true;
  shard?: Shard;
  /** Its results are those of `rsm replay`. */
  isReplay?: true;
  audit?: AuditMark;
}
