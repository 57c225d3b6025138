/** Checks one model of a sweep, and holds its result against what is expected. */
import type { Mode } from '../../engines/checker.js';
import type { Problem } from '../../engines/evidence.js';
import { checkSpec } from '../check/check.js';
import { withMarkedLine } from '../check/marked-line.js';
import { contradiction, expectationOf, lossIn, type Expectation } from '../spec/expectation.js';
import { judge } from '../verdict/judge.js';
import { problemOf } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import type { Run } from './runs.js';
import type { SweepEntry } from './types.js';

const UNACCEPTED = 'mend it, or accept it with `rsm adopt --accept`';

export async function entryFor(run: Run, mode: Mode): Promise<SweepEntry> {
  const { path, header, model, identity, settings, overrides } = run;
  const refused = (fault: Problem): SweepEntry =>
    compare(withMarkedLine(judge({ fault }, { ...identity, engine: null }), settings), expectationOf(path), run);
  if (run.fault) return refused(run.fault);
  let written: Expectation;
  try {
    written = expectationOf(path, header);
  } catch (error) {
    return refused(problemOf(error));
  }
  const result = await checkSpec(path, mode, settings);
  // A count holds only for the constants that it was taken with, and not every checker gives one.
  const hasOtherConstants = Object.keys(identity.constants ?? {}).length > 0;
  const hasOtherChecker = overrides.engine !== undefined || (model && result.method === 'sampled');
  const comparable = !overrides.constants && !(hasOtherChecker && result.stats.distinctStates === null);
  const states = model?.states ?? (hasOtherConstants ? undefined : written.states);
  return compare(result, { ...(model?.expect ?? written), states: comparable ? states : undefined }, run);
}

function compare(result: Result, expected: Expectation, { model }: Run): SweepEntry {
  // A project's expectations are those of a whole search, which random runs cannot refute by finding nothing.
  const isOpen = model?.expect && result.reason === 'sampled';
  const wrong = isOpen ? undefined : contradiction(expected, result);
  const isUnaccepted = wrong && !model?.expect && model?.found?.verdict === result.verdict;
  const mismatch =
    [model && lossIn(model, result), wrong, isUnaccepted && UNACCEPTED].filter(Boolean).join('; ') || null;
  const gapClosed = expected.verdict === 'UNPROVEN' && result.verdict === 'PASS';
  const source = model?.expect ? model.location.file : 'its header';
  return {
    ...result,
    warnings: gapClosed ? [...result.warnings, `it passes, although ${source} expects UNPROVEN`] : result.warnings,
    expected: expected.verdict,
    asExpected: !mismatch && (gapClosed || result.verdict === expected.verdict),
    mismatch,
  };
}
