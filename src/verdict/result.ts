/** The one result that every surface renders. docs/output.md describes it field by field. */
import type {
  Blocked,
  ErrorReason,
  Profile,
  SecondOpinion,
  SimulationTally,
  SourceLocation,
  Trace,
  UnprovenReason,
  ViolationReason,
  Why,
} from '../../engines/evidence.js';

export const SCHEMA_VERSION = 1;

export const EXIT_CODES = { PASS: 0, VIOLATION: 1, ERROR: 2, UNPROVEN: 3 } as const;

export const PASS_REASONS = ['verified', 'verified-within-bounds', 'reached'] as const;

export type Verdict = keyof typeof EXIT_CODES;
export type ExitCode = (typeof EXIT_CODES)[Verdict];
export type Reason = (typeof PASS_REASONS)[number] | ViolationReason | ErrorReason | UnprovenReason;
export type Method = 'exhaustive' | 'bounded' | 'sampled' | 'proof';

export interface PropertyResult {
  name: string;
  status: 'holds' | 'violated' | 'unknown';
  /** Its own shortest counterexample, where the engine finds one for each of several violated properties. */
  trace?: Trace;
}

export interface BoundResult {
  name: string;
  value: number | string;
  declared: boolean;
  /** False only when the search is known to have ended short of it. */
  reached: boolean;
}

/** The entry that records a result. The hash is the one to keep for `rsm audit verify --head`. */
export interface AuditMark {
  seq: number;
  hash: string;
}

/** Null means "not measured". */
export interface Vacuity {
  deadActions: string[] | null;
  singleState: boolean | null;
  /** The properties that depend on no variable. */
  constantProperties: string[] | null;
  unreachedWitnesses: string[] | null;
}

/** A line of a user's file or, of a very long one, the part around the mark. The offsets count UTF-16 units in `text`. */
export interface MarkedLine {
  text: string;
  start: number;
  /** The same as `start` where something is missing there. */
  end: number;
}

export interface Result {
  schema: typeof SCHEMA_VERSION;
  spec: string | null;
  /** The configuration, for a model of rsm.json that names one. */
  config?: string;
  /** The model's name in rsm.json. */
  name?: string;
  /** Those that were given other values. */
  constants?: Record<string, string>;
  engine: { name: string; version: string | null } | null;
  /** The default checker, if it is not installed and the built-in one took its place. */
  standsInFor?: string;
  verdict: Verdict;
  exitCode: ExitCode;
  reason: Reason;
  message: string;
  advice: string | null;
  location: SourceLocation | null;
  /** On an ERROR, the text at that location. */
  markedLine?: MarkedLine;
  method: Method | null;
  bounds: BoundResult[];
  properties: PropertyResult[];
  /** Those that the step reaches, for a model whose actions rsm.json records. */
  actions?: string[];
  trace: Trace | null;
  /** Only with a trace of a TLA+ model: its variables' types, in Apalache's notation, with `a` for what the spec does not show. */
  varTypes?: Record<string, string>;
  /** The innermost false conjunct of a broken property or a failed assertion, where the core can read the spec. */
  why?: Why;
  /** The guards that block each action: in the last state of a deadlock, or of an action that never fires. */
  blocked?: Blocked[];
  /** For a search that found nothing: one that passed or sampled. */
  vacuity: Vacuity | null;
  /** Who else checked a PASS, and on how many states. */
  secondOpinion: SecondOpinion | null;
  /** Repeats a sampled run. */
  seed: string | null;
  /** Of `simulate`. */
  simulation?: SimulationTally;
  stats: { distinctStates: number | null; durationMs: number };
  /** Why the model is large, if that was asked for. */
  profile?: Profile;
  /** The engine did not run: its evidence came from the cache. */
  cached: boolean;
  warnings: string[];
  /** On an ERROR, the part of the engine's output that explains it. */
  engineOutput: string | null;
  audit?: AuditMark;
}
