/** What a mutant's check shows. */
import { ASSERTIONS, type Mutation } from '../../engines/mutation.js';
import type { Reason, Result } from '../verdict/result.js';
import type { MutantStatus } from './types.js';

export interface Trial {
  mutation: Mutation;
  result: Result;
  status: MutantStatus;
  killedBy: string[];
}

/** The errors that are the mutant's own. Any other says nothing about it. */
const INVALID = new Set<Reason>([
  'parse-error',
  'evaluation-error',
  'assumption-false',
  'no-initial-state',
  'no-property',
  'source-ignored',
  'bad-input',
  'bad-config',
]);

export function trialOf(mutation: Mutation, result: Result): Trial {
  const status = statusOf(result);
  if (status !== 'killed') return { mutation, result, status, killedBy: [] };
  const broken = brokenIn(result);
  const fair = broken.filter((name) => !isAltered(name, mutation));
  if (broken.length > 0 && fair.length === 0) return { mutation, result, status: 'invalid', killedBy: [] };
  return {
    mutation,
    result,
    status,
    killedBy: fair.filter((name) => result.properties.some((each) => each.name === name)),
  };
}

export function isAltered(property: string, { alters = [] }: Mutation): boolean {
  return alters.includes(property) || (property.toLowerCase() === ASSERTIONS && alters.includes(ASSERTIONS));
}

/** A failed assertion names no property, and the assertions are listed as one only where the spec has no other. */
function brokenIn({ reason, properties }: Result): string[] {
  const violated = properties.filter(({ status }) => status === 'violated').map(({ name }) => name);
  if (violated.length > 0 || reason !== 'assertion-failed') return violated;
  return [properties.find(({ name }) => name.toLowerCase() === ASSERTIONS)?.name ?? ASSERTIONS];
}

function statusOf({ verdict, reason }: Result): MutantStatus {
  if (verdict === 'PASS') return 'survived';
  if (verdict === 'VIOLATION' && reason !== 'test-failed') return 'killed';
  return INVALID.has(reason) ? 'invalid' : 'undecided';
}
