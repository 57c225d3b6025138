/** What an engine reports. It holds facts only: src/verdict/judge.ts alone turns them into a verdict. */

export const VIOLATION_REASONS = [
  'invariant-violated',
  'assertion-failed',
  'transition-violated',
  'liveness-violated',
  'deadlock',
  'state-unreachable',
  'refinement-violated',
  'claim-refuted',
  'test-failed',
  'state-differs',
  'step-refused',
  'step-accepted',
  'step-impossible',
] as const;

export const ERROR_REASONS = [
  'bad-usage',
  'bad-input',
  'bad-header',
  'bad-config',
  'parse-error',
  'module-missing',
  'source-ignored',
  'stale-translation',
  'evaluation-error',
  'unsupported',
  'assumption-false',
  'not-symmetric',
  'proof-failed',
  'no-property',
  'no-initial-state',
  'engine-missing',
  'engine-failed',
  'engines-disagree',
  'driver-failed',
  'output-unrecognised',
  'disk-full',
  'interrupted',
  'internal-error',
] as const;

export const UNPROVEN_REASONS = [
  'sampled',
  'timeout',
  'out-of-memory',
  'undeclared-bound',
  'search-cut',
  'edges-untried',
  'property-skipped',
  'unsound-setting',
  'checker-fault',
  'induction-failed',
  'solver-unknown',
  'proof-incomplete',
  'axiom-not-allowed',
  'unvetted-argument',
  'strict-bound',
  'strict-vacuous',
] as const;

export type ViolationReason = (typeof VIOLATION_REASONS)[number];
export type ErrorReason = (typeof ERROR_REASONS)[number];
export type UnprovenReason = (typeof UNPROVEN_REASONS)[number];

/** A value in the Informal Trace Format. Integers are `{ "#bigint": "7" }`, so no size loses digits. */
export type ItfValue = boolean | string | ItfValue[] | { [key: string]: ItfValue };

export interface TraceStep {
  /** The action that led here; null in the initial state. */
  action: string | null;
  /** The nondeterministic choices that the action made, where the engine records any. */
  picks?: Record<string, ItfValue>;
  /** The step as the author wrote it, where that differs from the engine's own action and picks. */
  call?: { action: string; picks: Record<string, ItfValue> };
}

export interface TraceState extends TraceStep {
  values: Record<string, ItfValue>;
}

export interface Trace {
  states: TraceState[];
  /** The index of the state that follows the last one, when the trace is a lasso. It counts the omitted states too. */
  loop: number | null;
  /** The step from the last state to that one. A behaviour that only stays in its last state has none. */
  loopStep?: TraceStep;
  /** The states that were cut from the middle of a very long trace: `count` of them, from the index `from`. */
  omitted?: { from: number; count: number };
}

/** One step, as the author thinks of it. */
export interface GraphEdge {
  from: number;
  to: number;
  action: string;
  /** The action's parameters and choices. */
  picks: Record<string, ItfValue>;
}

export interface StateGraph {
  states: Record<string, ItfValue>[];
  initial: number[];
  edges: GraphEdge[];
  /** The states whose steps are not all known, since a bound or a limit lies there. */
  frontier: number[];
  /** Some values are written with `itfBag`. */
  hasBags?: boolean;
}

export interface SourceLocation {
  file: string;
  /** Counted from 1, as is the column. */
  line: number;
  column?: number;
}

interface Finding<Reason> {
  reason: Reason;
  /** One line. */
  message: string;
  advice?: string;
  location?: SourceLocation;
}

export interface Problem extends Finding<ErrorReason> {
  /** The part of the engine's own output that explains it. */
  output?: string;
  /** The way to the state in which it happened. */
  trace?: Trace;
}

/** Something that the run did not cover. */
export interface Gap extends Finding<UnprovenReason> {
  advice: string;
}

/** A condition of the spec, and the values that decided it. */
export interface Why {
  /** The broken property that it is a part of. */
  property?: string;
  /** As the author wrote it. */
  expression: string;
  /** `empty` is said of a set that a step must pick from, or that a quantifier ranges over. */
  is: 'false' | 'true' | 'empty';
  /** Null for an expression from the command line. */
  location: SourceLocation | null;
  /** What the quantifiers and picks around it chose, and the parameters that it uses. */
  bindings: Record<string, ItfValue>;
  /** The two sides of a comparison. For another condition, its arguments or the values of its parts. */
  values: ItfValue[];
  /** What stands between the two sides of a comparison. */
  operator?: string;
  /** For a condition with no one false conjunct, such as a disjunction: the first few conditions that decide it. */
  parts?: Why[];
}

/** A guard that keeps an action from being taken. */
export interface Blocked extends Why {
  action: string;
}

export interface Counterexample extends Finding<ViolationReason> {
  /** The broken properties; none for a deadlock. */
  violated: string[];
  trace: Trace | null;
  /** The innermost false conjunct of the broken property, or of the failed assertion. */
  why?: Why;
  /** For a deadlock: what blocks each action in the last state. */
  blocked?: Blocked[];
}

export interface Bound {
  name: string;
  value: number | string;
  declared: boolean;
  /** False only when the search is known to have ended short of it. */
  reached: boolean;
  /** How to declare it. */
  advice?: string;
}

export interface Property {
  name: string;
  /** Set when the engine did not evaluate the property. */
  skipped?: { why: string; advice: string };
  /** It was settled on its own, whatever becomes of the others. */
  holds?: boolean;
  trace?: Trace;
}

/** Each list is undefined where the engine cannot tell. */
export interface VacuitySigns {
  deadActions?: string[];
  constantProperties?: string[];
  unreachedWitnesses?: string[];
  /** Each is a clause, for a sign that only this engine has. */
  otherSigns?: string[];
}

/** Another implementation that checked the search, and agreed with it. */
export interface SecondOpinion {
  engine: string;
  /** How many states it checked: all of a small search, and a sample of a large one. */
  states: number;
  /** Of a spec that has only tests, and so no states: how many of them it ran on every choice. */
  tests?: number;
}

/**
 * The parts of a check that can take long: the search of the states, the search for a loop, and the audit. A
 * simulation has only its runs, and counts their steps in place of states.
 */
export type Phase = 'states' | 'loops' | 'audit' | 'runs';

/** Why a model is large. Each list has its largest first. */
export interface Profile {
  variables: { name: string; distinctValues: number }[];
  /** `newStates` counts the steps that were the first to reach their state. */
  actions: { name: string; steps: number; newStates: number }[];
}

/** What a simulation was to do, and what it did. */
export interface SimulationTally {
  maxSamples: number;
  maxSteps: number;
  /** The runs that were begun, and their steps in all. */
  samples: number;
  steps: number;
  /** Every action, with the steps that it took. Each step counts for one. */
  actions: { name: string; steps: number }[];
}

export interface Evidence {
  /** The engine did not check the spec as written, so nothing that it found counts. */
  fault?: Problem;
  counterexample?: Counterexample;
  /** The engine broke down or contradicted itself. A counterexample outlives this. */
  failure?: Problem;
  gaps?: Gap[];
  /** The engine showed that its search ran to the end. */
  finished?: boolean;
  /** Undefined when the engine did not get far enough to tell, and for a proof that is about no states. */
  hasInitialState?: boolean;
  sampled?: { advice: string; seed?: string };
  /** A run to the state that was sought. It proves that claim, however little was searched. */
  witness?: Trace;
  simulation?: SimulationTally;
  /** One of a simulation's runs, where none broke a property. */
  sampleRun?: Trace;
  /** The argument is a proof, not a search. */
  proof?: boolean;
  /** Undefined when the engine did not get far enough to tell. */
  properties?: Property[];
  /** The actions that the step reaches, where only the checker has parsed the spec. */
  actions?: string[];
  /** The properties are the spec's tests, each tried on every choice, and there is no model to search. */
  onlyTests?: boolean;
  /** How to state a property in this language, for when there is none. */
  propertyAdvice?: string;
  bounds?: Bound[];
  distinctStates?: number;
  /** How far a search that was cut short had come. */
  extent?: {
    phase?: Phase;
    depth?: number;
    queued?: number;
    queueGrowing?: boolean;
    /** The variables that were still taking new values. */
    growing?: Profile['variables'];
  };
  profile?: Profile;
  vacuity?: VacuitySigns;
  /** What blocks each action that never fires. */
  blocked?: Blocked[];
  secondOpinion?: SecondOpinion;
  warnings?: string[];
  /** The checker's version, where its output tells. */
  version?: string;
}

/** Thrown where it is already clear that the spec cannot be checked. It becomes the evidence's fault. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(reason: ErrorReason, message: string, details: Omit<Problem, 'reason' | 'message'> = {}) {
    super(message);
    this.problem = { reason, message, ...details };
  }
}

/**
 * The evidence of several runs, in which no finding is lost: the first fault, counterexample or failure stands, and the
 * lists are joined. For a measurement, such as the count of states, the last run that took it counts.
 */
export function combine(...runs: (Evidence | undefined)[]): Evidence {
  return runs.reduce<Evidence>(
    (earlier, later = {}) =>
      merged(earlier, later, {
        fault: earlier.fault ?? later.fault,
        counterexample: earlier.counterexample ?? later.counterexample,
        failure: earlier.failure ?? later.failure,
        sampled: earlier.sampled ?? later.sampled,
        hasInitialState: earlier.hasInitialState === false ? false : (later.hasInitialState ?? earlier.hasInitialState),
        gaps: [...(earlier.gaps ?? []), ...(later.gaps ?? [])],
        warnings: [...(earlier.warnings ?? []), ...(later.warnings ?? [])],
        properties: joinByName(earlier.properties, later.properties, (first, second) => ({
          ...first,
          ...second,
          skipped: first.skipped ?? second.skipped,
        })),
        bounds: joinByName(earlier.bounds, later.bounds, (first, second) => (first.reached ? first : second)),
        vacuity: joinVacuity(earlier.vacuity, later.vacuity),
      }),
    {},
  );
}

/**
 * Corrects a run's evidence after a closer look at it. Unlike `combine`, this replaces each finding that the correction
 * names, and `counterexample: undefined` withdraws one. Faults, gaps, warnings and signs of vacuity still add up.
 */
export function amend(evidence: Evidence, correction: Evidence): Evidence {
  const { fault, gaps, warnings, vacuity } = combine(evidence, correction);
  return { ...evidence, ...correction, fault, gaps, warnings, vacuity };
}

/** Each field has the last value that is defined. Spreading objects of so many shapes would take several times as long. */
function merged(...parts: Evidence[]): Evidence {
  const whole: Record<string, unknown> = {};
  for (const part of parts)
    for (const field of Object.keys(part) as (keyof Evidence)[])
      if (part[field] !== undefined) whole[field] = part[field];
  return whole;
}

function joinByName<T extends { name: string }>(
  earlier: T[] | undefined,
  later: T[] | undefined,
  join: (first: T, second: T) => T,
): T[] | undefined {
  if (!earlier || !later) return earlier ?? later;
  const joined = earlier.map((first) => later.filter(({ name }) => name === first.name).reduce(join, first));
  return [...joined, ...later.filter(({ name }) => !earlier.some((first) => first.name === name))];
}

function joinVacuity(earlier: VacuitySigns = {}, later: VacuitySigns = {}): VacuitySigns {
  const joined = { ...earlier };
  for (const kind of Object.keys(later) as (keyof VacuitySigns)[]) {
    if (later[kind]) joined[kind] = [...new Set([...(earlier[kind] ?? []), ...later[kind]])];
  }
  return joined;
}
