/** Reads one run of Quint. Pure, so that it tests on recordings. */
import type { Bound, Counterexample, ErrorReason, Evidence, Gap, Problem, SourceLocation } from '../../evidence.js';
import type { Run } from '../../host.js';
import { abnormalEnd, lastWords, MORE_HEAP, opening, outOfMemory, unrecognised } from '../../kit/endings.js';
import { flagValue, hasFlag, type Flag } from '../../kit/flags.js';
import { NESTED_TOO_DEEPLY } from '../../kit/mistakes.js';
import { adviceToName } from '../../languages/quint/property-advice.js';
import { unflattened } from '../../languages/quint/unflattened.js';
import type { Attempt } from './attempt.js';
import { isOn } from './flags.js';
import { claimsOf, propertiesOf } from './properties.js';
import { actionsReach, reachesAssert, type QuintError, type Report } from './report.js';
import { traceOf } from './trace.js';
import { constantProperties } from './vacuity.js';

export const APALACHE_DEFAULT_STEPS = 10;
const FAILED_ASSERT = '[QNT508]';
const SERVER_OUT_OF_MEMORY = /OutOfMemoryError|Java heap space/;
const STACK_OVERFLOW = 'RangeError: Maximum call stack size exceeded';
const FLATTENING_CRASH = /^Error: Internal error while flattening .*/m;
const UNTRANSLATED: Problem = {
  reason: 'engine-failed',
  message: 'Apalache did not translate the spec for TLC, and Quint drops the cause',
  advice: 'Run it with --engine apalache to see the cause, or with --engine builtin, which needs no translation.',
};
const NO_SAMPLED_STEP: Gap = {
  reason: 'sampled',
  message: 'no step was possible in any sample, so only initial states were checked',
  advice: 'Look for a guard that init makes false, in each action of the step.',
};
const NO_FAIRNESS: Problem = {
  reason: 'unsupported',
  message: 'Apalache cannot check a property that has fairness in it',
  advice: 'Check it with --engine builtin or --engine tlc.',
};
const STAGES: Record<string, ErrorReason> = {
  loading: 'bad-input',
  parsing: 'parse-error',
  typechecking: 'parse-error',
};

export function readSampling(attempt: Attempt): Evidence {
  const { flags, report, run } = attempt;
  const evidence: Evidence = {
    ...claimed(attempt),
    sampled: {
      advice: 'Run `rsm verify --engine builtin` for a search of every state.',
      seed: flagValue(flags, '--seed'),
    },
  };
  if (report?.status === 'violation') return { ...evidence, counterexample: counterexampleOf(attempt) };

  const [error] = report?.errors ?? [];
  if (report?.status === 'error' && error?.explanation?.startsWith(FAILED_ASSERT)) {
    const found = { ...counterexampleOf(attempt), message: 'an assert failed', location: locationOf(error) };
    return { ...evidence, counterexample: { ...found, reason: 'assertion-failed' } };
  }
  const broken = breakdown(attempt);
  if (broken) return { ...evidence, ...broken };
  if (!Array.isArray(report?.trace))
    return { ...evidence, failure: unrecognised('Quint said ok, but ran no sample', run) };
  if (report.trace.length === 0 && actionsReach(report, flags, ['init'], 'oneOf')) {
    const message = 'no sample found an initial state, so nothing was checked';
    const advice =
      'Run `rsm verify`, which finds one if there is any, or let init choose only among values that it accepts.';
    return { ...evidence, sampled: undefined, gaps: [{ reason: 'sampled', message, advice }] };
  }
  // The trace is the longest that a sample made.
  const isStuck = report.trace.length === 1 && Number(flagValue(flags, '--max-steps')) !== 0;
  return { ...evidence, hasInitialState: report.trace.length > 0, gaps: isStuck ? [NO_SAMPLED_STEP] : [] };
}

export function readVerification(attempt: Attempt): Evidence {
  const { flags, report } = attempt;
  const onTlc = usesTlc(flags);
  const inductive = flagValue(flags, '--inductive-invariant');
  const { properties, ...rest } = claimed(attempt);
  const evidence: Evidence = {
    ...rest,
    properties: inductive ? withInduction(properties ?? [], inductive, flags) : properties,
    proof: Boolean(inductive) && !onTlc,
    bounds: onTlc || inductive ? [] : [stepBound(flags)],
    sampled: isOn(flags, '--random-transitions') ? { advice: 'Drop --random-transitions.' } : undefined,
  };

  if (report?.status === 'violation') {
    const counterexample = counterexampleOf(attempt);
    // Apalache reports an unsatisfiable init as a deadlock in a state with no variables.
    const [first] = counterexample.trace?.states ?? [];
    if (first && Object.keys(first.values).length === 0) return { ...evidence, hasInitialState: false };
    // A counterexample owes nothing to the depth at which the search would have stopped.
    return { ...evidence, counterexample, bounds: evidence.bounds?.filter(({ declared }) => declared) };
  }
  const broken = breakdown(attempt);
  if (broken) return { ...evidence, ...broken, bounds: evidence.bounds?.filter(({ declared }) => declared) };
  // Apalache would have called the lack of an initial state a deadlock. TLC calls it a success.
  return { ...evidence, finished: true, hasInitialState: onTlc ? undefined : true, gaps: blindSpots(attempt) };
}

export function usesTlc(flags: Flag[]): boolean {
  return flagValue(flags, '--backend') === 'tlc';
}

function claimed({ flags, report, specPath }: Attempt): Evidence {
  const claims = claimsOf(flags, report, specPath);
  const properties = claims && propertiesOf(claims, report);
  return {
    properties,
    propertyAdvice: adviceToName(),
    vacuity: { constantProperties: constantProperties(properties, report) },
  };
}

function withInduction(
  properties: NonNullable<Evidence['properties']>,
  name: string,
  flags: Flag[],
): Evidence['properties'] {
  if (usesTlc(flags)) {
    const skipped = {
      why: 'is not checked by the TLC backend',
      advice: 'Name it with --invariant, or drop --backend.',
    };
    return [{ name, skipped }, ...properties];
  }
  const temporal = flagValue(flags, '--temporal')?.split(',') ?? [];
  const skipped = { why: 'is temporal, which induction does not prove', advice: 'Verify it in a run of its own.' };
  const own = claimsOf([{ name: '--invariant', values: [name], tokens: [] }], undefined, '')?.invariants ?? [];
  return [
    ...own.map((each) => ({ name: each })),
    ...properties.map((each) => (temporal.includes(each.name) ? { ...each, skipped } : each)),
  ];
}

function stepBound(flags: Flag[]): Bound {
  const steps = flagValue(flags, '--max-steps');
  return {
    name: '--max-steps',
    value: Number(steps ?? APALACHE_DEFAULT_STEPS),
    declared: steps !== undefined,
    reached: true,
    advice: `Declare it, or a higher one, on the spec's VERIFY-ARGS or CHECK-ARGS line: --max-steps=${APALACHE_DEFAULT_STEPS}`,
  };
}

function blindSpots({ flags, report = {} }: Attempt): Gap[] {
  const gaps: Gap[] = [];
  if (hasFlag(flags, '--apalache-config')) {
    const message = '--apalache-config can hide solver time-outs and filter the search';
    gaps.push({ reason: 'unsound-setting', message, advice: 'Drop --apalache-config.' });
  }
  if (reachesAssert(report, flags)) {
    const message = 'an action can reach an assert, which Apalache reads as a guard and so never sees fail';
    gaps.push({ reason: 'property-skipped', message, advice: 'State the condition as an invariant instead.' });
  }
  return gaps;
}

function counterexampleOf({ flags, report, itf }: Attempt): Counterexample {
  const trace = traceOf(itf, flagValue(flags, '--step') ?? 'step');
  return report?.message === 'reached a deadlock'
    ? { reason: 'deadlock', message: 'deadlock: no path can take another step', violated: [], trace }
    : { reason: 'invariant-violated', message: 'the invariant is violated', violated: [], trace };
}

/** Undefined only when the result file says `ok` and the exit code agrees. */
function breakdown({ run, report }: Attempt): Evidence | undefined {
  if (report?.status === 'ok' && !report.errors?.length) return abnormalEnd('Quint', run);
  if (run.stoppedBy === 'time') return abnormalEnd('Quint', run);
  if (SERVER_OUT_OF_MEMORY.test(report?.message ?? '')) return { gaps: [outOfMemory(MORE_HEAP)] };
  if (!report && run.stderr.includes(STACK_OVERFLOW)) return { failure: NESTED_TOO_DEEPLY };
  if (report) return { failure: problemIn(report, run) };
  const crash = FLATTENING_CRASH.exec(run.stderr)?.[0];
  if (crash) return { failure: unflattened("the spec's modules", crash) };
  return (
    abnormalEnd('Quint', run, MORE_HEAP) ?? {
      failure: unrecognised('Quint exited 0, but left no readable result', run),
    }
  );
}

function problemIn({ stage = '', status, message, errors = [] }: Report, run: Run): Problem {
  const [error] = errors;
  if (message === 'reached a deadlock') {
    return { reason: 'no-initial-state', message: 'Apalache found no initial state, so nothing was checked' };
  }
  if (message === 'error' && !error) return UNTRANSLATED;
  if (message?.startsWith('Handling fairness is not supported')) return NO_FAIRNESS;
  const explanation = error?.explanation ?? message;
  if (!explanation)
    return unrecognised(`Quint ended at the stage "${stage}" with the status "${status ?? 'none'}"`, run);
  const described = errors.map((each) => {
    const at = locationOf(each);
    return `${at ? `${at.file}:${at.line}: ` : ''}${each.explanation ?? ''}`;
  });
  return {
    reason:
      status === 'error'
        ? 'evaluation-error'
        : status
          ? 'engine-failed'
          : message === 'Argument error'
            ? 'bad-usage'
            : (STAGES[stage] ?? 'bad-usage'),
    message: headline(explanation),
    location: error && locationOf(error),
    output: opening([...new Set(described)].join('\n') || explanation) || lastWords(run),
  };
}

/** The first line, and each next one that a colon announces. */
function headline(explanation: string): string {
  return explanation
    .trim()
    .replace(/:\s*\n\s*/g, ': ')
    .split('\n', 1)
    .join();
}

function locationOf({ locs = [] }: QuintError): SourceLocation | undefined {
  const { source, start } = locs[0] ?? {};
  if (!source || start?.line === undefined) return undefined;
  return { file: source, line: start.line + 1, column: (start.col ?? 0) + 1 };
}
