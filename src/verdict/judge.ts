/** Turns evidence into a verdict. This is the only place that can say PASS. */
import type { Bound, Counterexample, Evidence, Gap, Problem } from '../../engines/evidence.js';
import { DEADLOCK_FREE } from '../../engines/kit/deadlock.js';
import { isExhaustion } from '../../engines/kit/endings.js';
import { counted } from '../../engines/kit/text.js';
import { stepsIn } from '../../engines/kit/trace.js';
import { identityOf, type Identity } from './label.js';
import { EXIT_CODES, SCHEMA_VERSION, type Method, type PropertyResult, type Result, type Verdict } from './result.js';

import { signsOf, vacuityOf } from './vacuity.js';

export interface Circumstances extends Identity {
  engine: Result['engine'];
  standsInFor?: string;
  actions?: string[];
  strict?: boolean;
  durationMs?: number;
  cached?: boolean;
}

type Decision = Pick<Result, 'reason' | 'message'> & { verdict: Verdict } & Omit<Problem, 'reason'>;

export function judge(evidence: Evidence, circumstances: Circumstances): Result {
  const { engine, standsInFor, actions, strict = false, durationMs = 0, cached = false } = circumstances;
  const { verdict, reason, message, advice, location, output, trace } = decide(evidence, strict);
  const counterexample = verdict === 'VIOLATION' ? evidence.counterexample : undefined;
  const foundNothing = /^(verified|strict-|sampled)/.test(reason);
  const vacuity = foundNothing && evidence.hasInitialState && !evidence.onlyTests ? vacuityOf(evidence) : null;
  const neverFired = verdict === 'PASS' || verdict === 'UNPROVEN' ? evidence.vacuity?.deadActions : undefined;
  const blocked = counterexample?.blocked ?? evidence.blocked?.filter(({ action }) => neverFired?.includes(action));
  return {
    schema: SCHEMA_VERSION,
    ...identityOf(circumstances),
    engine,
    ...(standsInFor && { standsInFor }),
    verdict,
    exitCode: EXIT_CODES[verdict],
    reason,
    message,
    advice: advice ?? null,
    location: location ?? null,
    method: verdict === 'ERROR' ? null : methodOf(evidence, verdict),
    bounds: (evidence.bounds ?? []).map(({ name, value, declared, reached }) => ({ name, value, declared, reached })),
    properties: propertyResults(evidence, verdict, counterexample, strict),
    ...(actions && { actions }),
    trace: counterexample?.trace ?? trace ?? null,
    ...(counterexample?.why && { why: counterexample.why }),
    ...(blocked?.length ? { blocked } : {}),
    vacuity,
    secondOpinion: (verdict === 'PASS' && evidence.secondOpinion) || null,
    seed: evidence.sampled?.seed ?? null,
    ...(evidence.simulation && { simulation: evidence.simulation }),
    stats: { distinctStates: evidence.distinctStates ?? null, durationMs: Math.round(durationMs) },
    ...(evidence.profile && { profile: evidence.profile }),
    cached,
    warnings: [
      ...new Set([
        ...(evidence.warnings ?? []),
        ...(vacuity || (foundNothing && evidence.proof) ? signsOf(evidence) : []),
      ]),
    ],
    engineOutput: output || null,
  };
}

function propertyResults(
  evidence: Evidence,
  verdict: Verdict,
  found: Counterexample | undefined,
  strict: boolean,
): PropertyResult[] {
  const decidesEach = verdict !== 'ERROR' && keepsWhatWasSettled(evidence, strict);
  const byName = new Map(evidence.properties?.map((property) => [property.name, property]));
  const violated =
    found?.reason === 'deadlock' && byName.has(DEADLOCK_FREE) ? [DEADLOCK_FREE] : (found?.violated ?? []);
  return [...new Set([...byName.keys(), ...violated])].map((name) => {
    const { holds, trace } = byName.get(name) ?? {};
    if (violated.includes(name)) return { name, status: 'violated', ...(trace && violated.length > 1 && { trace }) };
    return { name, status: verdict === 'PASS' || (decidesEach && holds) ? 'holds' : 'unknown' };
  });
}

/** Whether a property that the engine settled on its own still holds, in a check that is no PASS. */
function keepsWhatWasSettled(evidence: Evidence, strict: boolean): boolean {
  const { proof, gaps = [], counterexample } = evidence;
  // One proof stands although another has a gap, unless an argument puts them all in doubt.
  if (proof) return gaps.every(({ reason }) => reason !== 'unvetted-argument');
  // A limit ends only the work that comes later. Any other gap may lie in the search that settled the property.
  if (!gapsIn(evidence).every(isExhaustion) || (strict && limitsReached(evidence).length > 0)) return false;
  return counterexample !== undefined || gaps.length > 0;
}

function decide(evidence: Evidence, strict: boolean): Decision {
  if (evidence.fault) return { verdict: 'ERROR', ...evidence.fault };
  if (evidence.counterexample) return violation(evidence.counterexample);

  const problem = evidence.failure ?? nothingToCheck(evidence);
  if (problem) return { verdict: 'ERROR', ...problem };

  const [gap, ...otherGaps] = gapsIn(evidence);
  if (gap) {
    const all = [gap, ...otherGaps];
    return {
      ...gap,
      verdict: 'UNPROVEN',
      trace: evidence.sampleRun,
      message: [...new Set(all.map(({ message }) => message))].join('; '),
      advice: [...new Set(all.map(({ advice }) => advice))].join('\n'),
    };
  }

  const { witness: trace } = evidence;
  if (trace) {
    const steps = stepsIn(trace);
    const message = `it is true ${steps === 0 ? 'in an initial state' : `after ${counted(steps, 'step')}`}`;
    return { verdict: 'PASS', reason: 'reached', message, trace };
  }

  // Finding nothing is not enough: each of these must have been shown.
  if (!evidence.finished || !(evidence.hasInitialState ?? evidence.proof) || !evidence.properties) {
    return {
      verdict: 'ERROR',
      reason: 'output-unrecognised',
      message: 'the engine gave no evidence of a whole search',
    };
  }
  return pass(evidence, evidence.properties.length, strict);
}

function violation({ reason, message, advice, location, violated }: Counterexample): Decision {
  const named = violated.length > 0 ? `${violated.join(', ')}: ${message}` : message;
  return { verdict: 'VIOLATION', reason, message: named, advice, location };
}

function nothingToCheck({ properties, propertyAdvice, hasInitialState, simulation }: Evidence): Problem | undefined {
  // A simulation cannot pass, and shows what a model does before it has any property.
  if (!simulation && properties?.every(({ skipped }) => skipped)) {
    const [first] = properties;
    return first?.skipped
      ? {
          reason: 'no-property',
          message: `no property was checked: ${first.name} ${first.skipped.why}`,
          advice: first.skipped.advice,
        }
      : { reason: 'no-property', message: 'the spec has no property to check', advice: propertyAdvice };
  }
  if (hasInitialState === false) {
    return {
      reason: 'no-initial-state',
      message: 'the model has no initial state, so nothing was checked',
      advice: 'Look for a contradiction in the initial condition, or a constraint that rejects every state.',
    };
  }
  return undefined;
}

function gapsIn({ gaps = [], sampled, simulation, bounds = [], properties = [] }: Evidence): Gap[] {
  const all = [...gaps];
  // A simulation that was stopped before its first run has only that to say.
  if (sampled && !(simulation?.samples === 0 && gaps.length > 0)) {
    const message =
      simulation && properties.length === 0
        ? 'random runs met no error, and the spec has no property to check'
        : 'random runs found no violation, but most behaviours may not have been tried';
    all.push({ reason: 'sampled', message, advice: sampled.advice });
  }
  for (const bound of bounds.filter(({ declared, reached }) => reached && !declared)) {
    all.push({
      reason: 'undeclared-bound',
      message: `the search was cut at ${describeBound(bound)}, a limit that the spec does not declare`,
      advice: bound.advice ?? `Declare ${bound.name}.`,
    });
  }
  for (const { name, skipped } of properties) {
    if (skipped) all.push({ reason: 'property-skipped', message: `${name} ${skipped.why}`, advice: skipped.advice });
  }
  return all;
}

function pass(evidence: Evidence, count: number, strict: boolean): Decision {
  const hold = count === 1 ? '1 property holds' : `${count} properties hold`;
  const signs = strict ? signsOf(evidence) : [];
  if (signs.length > 0) {
    return {
      verdict: 'UNPROVEN',
      reason: 'strict-vacuous',
      message: `${hold}, but ${signs.join(', and ')}`,
      advice: 'Mend or remove the part that does nothing, or drop --strict.',
    };
  }
  const limits = limitsReached(evidence).map(describeBound).join(', ');
  if (!limits) {
    const passed = `${count === 1 ? '1 test passes' : `${count} tests pass`} on every choice`;
    const message = evidence.onlyTests ? passed : `${hold} ${evidence.proof ? 'by proof' : 'in the whole state space'}`;
    return { verdict: 'PASS', reason: 'verified', message };
  }
  if (!strict) return { verdict: 'PASS', reason: 'verified-within-bounds', message: `${hold}, bounded by ${limits}` };
  return {
    verdict: 'UNPROVEN',
    reason: 'strict-bound',
    message: `${hold} only as far as ${limits}, and --strict accepts no bound`,
    advice: 'Make the model finite so that the search ends short of the bound, or drop --strict.',
  };
}

function methodOf(evidence: Evidence, verdict: Verdict): Method | null {
  if (evidence.sampled) return 'sampled';
  if (limitsReached(evidence).length > 0) return 'bounded';
  if (verdict === 'UNPROVEN') return null;
  if (evidence.proof) return 'proof';
  // Most searches stop at their first violation.
  return evidence.finished ? 'exhaustive' : null;
}

function limitsReached({ bounds = [] }: Evidence): Bound[] {
  return bounds.filter(({ reached }) => reached);
}

function describeBound({ name, value }: Bound): string {
  return `${name} ${value}`;
}
