/** Combines the specs' results into the sweep's. */
import type { Problem } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { EXIT_CODES, SCHEMA_VERSION, type Verdict } from '../verdict/result.js';
import { withoutTwin } from './twins.js';
import type { SkippedFile, SweepEntry, SweepResult } from './types.js';

export type Rating = 'error' | 'wrong' | 'unproven' | 'known gap' | 'as expected';

type LeftOut = Pick<SweepResult, 'skipped' | 'warnings'>;

export function ratingOf({ verdict, mismatch, asExpected }: SweepEntry): Rating {
  if (verdict === 'ERROR') return 'error';
  if (mismatch) return 'wrong';
  if (verdict === 'UNPROVEN') return asExpected ? 'known gap' : 'unproven';
  return 'as expected';
}

export function summarise(results: SweepEntry[], { skipped, warnings }: LeftOut, strict = false): SweepResult {
  const tally = (rating: Rating): number => results.filter((entry) => ratingOf(entry) === rating).length;
  const unchecked = strict ? uncheckedIn(skipped) : [];
  const tooLarge = strict ? tooLargeIn(skipped) : [];
  const unread = skipped.filter(({ requested }) => requested).map(({ path }) => path);
  let verdict: Verdict = 'PASS';
  if (tally('error')) verdict = 'ERROR';
  else if (tally('wrong')) verdict = 'VIOLATION';
  else if (
    tally('unproven') ||
    (strict && tally('known gap')) ||
    unchecked.length + tooLarge.length + unread.length > 0
  )
    verdict = 'UNPROVEN';

  const parts = [
    `${tally('as expected')} as expected`,
    counted(tally('known gap'), 'known gap'),
    `${tally('unproven')} unproven`,
    counted(tally('wrong'), 'wrong verdict'),
    counted(tally('error'), 'error'),
    `${counted(unchecked.length, 'model')} that no spec uses (${unchecked.join(', ')})`,
    `${counted(tooLarge.length, 'model')} skipped as too large (${tooLarge.join(', ')})`,
    `${counted(unread.length, 'project file')} whose models were not checked (${unread.join(', ')})`,
  ].filter((part) => !part.startsWith('0 '));
  const message = [counted(results.length, 'spec'), parts.join(', ')].filter(Boolean).join(': ');
  const exitCode = EXIT_CODES[verdict];
  return {
    schema: SCHEMA_VERSION,
    verdict,
    exitCode,
    reason: null,
    message,
    results,
    skipped,
    withoutTwin: withoutTwin(results),
    warnings,
    ...(strict && { strict }),
  };
}

export function uncheckedIn(skipped: SkippedFile[]): string[] {
  return skipped.filter(({ unchecked }) => unchecked).map(({ path }) => path);
}

export function tooLargeIn(skipped: SkippedFile[]): string[] {
  return skipped.filter(({ tooLarge }) => tooLarge).map(({ path }) => path);
}

/** For a folder whose models are all skipped. */
export function checksNothing(projectFile: string): string {
  return `every model is skipped, so the gate checks nothing. Mend the cause that a "skip" in ${projectFile} names, delete that entry, and adopt again`;
}

export function failedSweep({ reason, message, location }: Problem, leftOut?: LeftOut): SweepResult {
  const { skipped = [], warnings = [] } = leftOut ?? {};
  const exitCode = EXIT_CODES.ERROR;
  return {
    schema: SCHEMA_VERSION,
    verdict: 'ERROR',
    exitCode,
    reason,
    message: location ? `${location.file}:${location.line}: ${message}` : message,
    results: [],
    skipped,
    withoutTwin: [],
    warnings,
  };
}
