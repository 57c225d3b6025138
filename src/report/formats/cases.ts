/** A check or a sweep, as a list of things that went well or badly. */
import { counted } from '../../../engines/kit/text.js';
import { EXIT_CODES, type Result } from '../../verdict/result.js';
import { ratingOf, type Rating } from '../../sweep/summary.js';
import type { SweepResult } from '../../sweep/types.js';
import { judge } from '../../verdict/judge.js';
import { labelOf } from '../../verdict/label.js';
import { paletteFor } from '../palette.js';
import { details, secondOpinionClause, standInClause } from '../result.js';
import { readable } from '../text.js';

export type CheckOrSweep = Result | SweepResult;

export interface Case {
  name: string;
  result: Result;
  rating: Rating;
  mismatch?: string | null;
  /** One line. */
  summary: string;
}

/** In characters. GitLab reads no text node of over 10 MB, and GitHub takes no larger log, compressed. */
const TEXT = { ofAll: 4_000_000, longest: 60_000, shortest: 600 };

const RATINGS: Record<Result['verdict'], Rating> = {
  PASS: 'as expected',
  VIOLATION: 'wrong',
  ERROR: 'error',
  UNPROVEN: 'unproven',
};

export function casesOf(outcome: CheckOrSweep): Case[] {
  if (!('results' in outcome)) return [caseOf(outcome, RATINGS[outcome.verdict])];
  const { results, skipped, strict, reason, message } = outcome;
  const cases = results.map((entry) => {
    const rating = ratingOf(entry);
    return caseOf(entry, strict && rating === 'known gap' ? 'unproven' : rating, entry.mismatch);
  });
  // Whatever keeps a sweep from passing is a case, or a reader of the cases would show it as green.
  const standIn = (spec: string | null, cause: string): Result =>
    judge({ fault: { reason: 'bad-input', message: cause } }, { spec, engine: null });
  if (reason !== null) return [caseOf({ ...standIn(null, message), reason }, 'error'), ...cases];
  const unchecked = skipped
    .filter((file) => file.requested ?? (strict && (file.unchecked ?? file.tooLarge)))
    .map((file) => standIn(file.path, `it was not checked: ${file.reason}`))
    .map((each) =>
      caseOf({ ...each, verdict: 'UNPROVEN', exitCode: EXIT_CODES.UNPROVEN, reason: 'property-skipped' }, 'unproven'),
    );
  return [...cases, ...unchecked];
}

function caseOf(result: Result, rating: Rating, mismatch?: string | null): Case {
  const summary = `${result.verdict}${result.cached ? ' (cached)' : ''}: ${result.message}${secondOpinionClause(result)}${standInClause(result)}${mismatch ? `; ${mismatch}` : ''}`;
  return { name: labelOf(result), result, rating, mismatch, summary: readable(summary) };
}

export function needsAttention({ rating }: Case): boolean {
  return rating !== 'as expected' && rating !== 'known gap';
}

/** How long the text of each case may be, for a report that its reader can still take. */
export function shareOfText(cases: Case[]): number {
  const told = cases.filter(({ rating }) => rating !== 'as expected').length;
  return Math.max(TEXT.shortest, Math.min(TEXT.longest, Math.floor(TEXT.ofAll / told)));
}

/** The summary, the trace and the advice, as the terminal shows them. Past `longest` characters, it loses its middle. */
export function plainText({ summary, result }: Case, longest: number): string {
  return withoutMiddle([summary, ...details(result, paletteFor()).flat()].join('\n'), longest);
}

export function withoutMiddle(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const [start, end] = [
    text.slice(0, longest / 2).replace(/\p{Cs}$/u, ''),
    text.slice(-longest / 2).replace(/^\p{Cs}/u, ''),
  ];
  const cut = counted(text.length - start.length - end.length, 'character');
  return `${start}\n... ${cut} cut here; the JSON report has the whole result ...\n${end}`;
}
