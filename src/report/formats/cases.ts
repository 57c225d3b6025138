/** A check or a sweep, as a list of things that went well or badly. */
import type { Result } from '../../verdict/result.js';
import { ratingOf, type Rating } from '../../sweep/summary.js';
import type { SweepResult } from '../../sweep/types.js';
import { judge } from '../../verdict/judge.js';
import { labelOf } from '../../verdict/label.js';
import { paletteFor } from '../palette.js';
import { details, secondOpinionClause, standInClause } from '../result.js';
import { printable } from '../text.js';

export type CheckOrSweep = Result | SweepResult;

export interface Case {
  name: string;
  result: Result;
  rating: Rating;
  mismatch?: string | null;
  /** One line. */
  summary: string;
}

const RATINGS: Record<Result['verdict'], Rating> = {
  PASS: 'as expected',
  VIOLATION: 'wrong',
  ERROR: 'error',
  UNPROVEN: 'unproven',
};

export function casesOf(outcome: CheckOrSweep): Case[] {
  if (!('results' in outcome)) return [caseOf(outcome, RATINGS[outcome.verdict])];
  const cases = outcome.results.map((entry) => caseOf(entry, ratingOf(entry), entry.mismatch));
  if (outcome.reason === null) return cases;
  // A sweep that failed as a whole must not look like an empty, green one.
  const failure = judge({ fault: { reason: 'bad-input', message: outcome.message } }, { spec: null, engine: null });
  return [caseOf({ ...failure, reason: outcome.reason }, 'error'), ...cases];
}

function caseOf(result: Result, rating: Rating, mismatch?: string | null): Case {
  const summary = `${result.verdict}${result.cached ? ' (cached)' : ''}: ${result.message}${secondOpinionClause(result)}${standInClause(result)}${mismatch ? `; ${mismatch}` : ''}`;
  return { name: labelOf(result), result, rating, mismatch, summary: printable(summary) };
}

export function needsAttention({ rating }: Case): boolean {
  return rating !== 'as expected' && rating !== 'known gap';
}

/** The summary, the trace and the advice, as the terminal shows them. */
export function plainText({ summary, result }: Case): string {
  return [summary, ...details(result, paletteFor()).flat()].join('\n');
}
