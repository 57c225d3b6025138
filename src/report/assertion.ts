/** Results for a test runner, in the words of the terminal. */
import type { DiffResult } from '../diff/types.js';
import type { MutationResult } from '../mutate/types.js';
import type { SweepResult } from '../sweep/types.js';
import type { Result } from '../verdict/result.js';
import { renderDiff } from './diff/terminal.js';
import type { CheckOrSweep } from './formats/cases.js';
import { renderItf } from './formats/itf.js';
import { renderMutation } from './mutation/terminal.js';
import { paletteFor } from './palette.js';
import { renderResult } from './result.js';
import { renderEntry, renderSweep } from './sweep.js';
import { printable } from './text.js';

type Outcome = Result | SweepResult | MutationResult | DiffResult;

/** A promise that nobody awaited has no verdict. */
function assertIsResult(result: unknown): void {
  if (typeof (result as Partial<Result> | null | undefined)?.verdict !== 'string')
    throw new TypeError('expected a result of rsm that has a verdict; is an await missing?');
}

function linesOf(result: Outcome): string[] {
  const palette = paletteFor();
  if ('base' in result) return renderDiff(result, palette);
  if ('mutants' in result) return renderMutation(result, {}, palette);
  if (!('results' in result)) return renderResult(result, palette);
  return [...result.results.map((entry) => renderEntry(entry, palette)), ...renderSweep(result, palette)];
}

/** What the terminal shows of a result, warnings first, with no colour. */
export function formatResult(result: Outcome): string {
  assertIsResult(result);
  return [...result.warnings.map((warning) => `warning: ${printable(warning)}`), ...linesOf(result)].join('\n');
}

/** The counterexample in the Informal Trace Format, as `--report itf=<file>` writes it. */
export function formatItf(result: CheckOrSweep): string {
  assertIsResult(result);
  return renderItf(result);
}

/** Throws unless the verdict is PASS. The error's message is what the terminal shows, with the trace. */
export function assertPass(result: Outcome): void {
  const text = formatResult(result);
  if (result.verdict === 'PASS') return;
  // With no `actual` or `expected` on the error, no runner puts a diff in the place of its message.
  const error = new Error(`expected PASS, but got ${result.verdict}\n\n${text}\n`);
  Error.captureStackTrace(error, assertPass);
  throw error;
}
