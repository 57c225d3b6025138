/** Joins what several checkers made of one spec. A bound or a limit that explains a difference makes it none. */
import { combine, type Evidence } from '../../engines/evidence.js';
import { stepsIn } from '../../engines/kit/trace.js';
import type { Result } from '../verdict/result.js';

export interface Opinion {
  evidence: Evidence;
  result: Result;
}

/** The evidence of the one that says the most, unless two of them cannot both be right. */
export function reconcile(opinions: Opinion[]): Evidence {
  const [telling, ...others] = opinions.toSorted((a, b) => weightOf(b.result) - weightOf(a.result)) as [
    Opinion,
    ...Opinion[],
  ];
  const conflict = opinions.flatMap((a) => opinions.flatMap((b) => conflictOf(a.result, b.result) ?? []))[0];
  if (conflict) {
    const advice = 'One of them is wrong. Run each alone to see what it found, and please report it.';
    return { fault: { reason: 'engines-disagree', message: conflict, advice } };
  }
  const { evidence, result: told } = telling;
  const differing = others.filter(({ result }) => result.verdict !== told.verdict);
  const named = {
    ...evidence,
    properties: evidence.properties?.map((each) => ({ ...each, holds: opinions.every(holding(each.name)) })),
    gaps: evidence.gaps?.map((gap) => ({ ...gap, message: `${nameOf(told)}: ${gap.message}` })),
  };
  return combine(named, ...others.map(({ evidence: { warnings, vacuity } }) => ({ warnings, vacuity })), {
    secondOpinion: [telling, ...others].find(({ result }) => result.secondOpinion)?.evidence.secondOpinion,
    warnings: differing.map(({ result }) => `${nameOf(result)} gives ${result.verdict}: ${result.message}`),
  });
}

function holding(property: string): (opinion: Opinion) => boolean {
  return ({ result }) => result.properties.some(({ name, status }) => name === property && status === 'holds');
}

/** Every checker that was named must pass, so any other verdict outweighs a PASS. */
function weightOf({ verdict, method }: Result): number {
  return verdict === 'PASS' ? (method === 'bounded' ? 0 : 1) : { UNPROVEN: 2, ERROR: 3, VIOLATION: 4 }[verdict];
}

function conflictOf(passed: Result, other: Result): string | undefined {
  if (passed.verdict !== 'PASS') return undefined;
  const [states, otherStates] = [passed.stats.distinctStates, other.stats.distinctStates];
  if (other.verdict === 'PASS') {
    const comparable = [passed, other].every(
      ({ method, stats }) => method === 'exhaustive' && stats.distinctStates !== null,
    );
    if (!comparable || states === otherStates) return undefined;
    return `${nameOf(passed)} counts ${String(states)} states, but ${nameOf(other)} counts ${String(otherStates)}`;
  }
  // Not every checker looks for a deadlock.
  const found = (other.verdict === 'VIOLATION' && other.reason !== 'deadlock') || other.reason === 'evaluation-error';
  const steps = other.trace && other.trace.loop === null ? stepsIn(other.trace) : Infinity;
  // What fails in a step lies one step past its trace.
  const depth = other.reason === 'invariant-violated' || other.reason === 'transition-violated' ? steps : steps + 1;
  const isBeyond = passed.bounds.some(({ reached, value }) => reached && !(depth <= Number(value)));
  return found && !isBeyond
    ? `${nameOf(passed)} passes it, but ${nameOf(other)} gives ${other.verdict}: ${other.message}`
    : undefined;
}

function nameOf({ engine }: Result): string {
  return engine?.name ?? 'a checker';
}
