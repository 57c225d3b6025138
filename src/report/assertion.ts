/** Results for a test runner, in the words of the terminal. */
import type { SweepResult } from '../sweep/types.js';
import type { Result } from '../verdict/result.js';
import { paletteFor } from './palette.js';
import { renderResult } from './result.js';
import { renderEntry, renderSweep } from './sweep.js';
import { printable } from './text.js';

/** What the terminal shows of a result, warnings first, with no colour. */
export function formatResult(result: Result | SweepResult): string {
  // A promise that nobody awaited has no verdict.
  if (typeof (result as Partial<Result> | null | undefined)?.verdict !== 'string')
    throw new TypeError('expected a result of rsm; is an await missing?');
  const palette = paletteFor();
  const lines =
    'results' in result
      ? [...result.results.map((entry) => renderEntry(entry, palette)), ...renderSweep(result, palette)]
      : renderResult(result, palette);
  return [...result.warnings.map((warning) => `warning: ${printable(warning)}`), ...lines].join('\n');
}

/** Throws unless the verdict is PASS. The error's message is what the terminal shows, with the trace. */
export function assertPass(result: Result | SweepResult): void {
  const text = formatResult(result);
  if (result.verdict === 'PASS') return;
  // With no `actual` or `expected` on the error, no runner puts a diff in the place of its message.
  const error = new Error(`expected PASS, but got ${result.verdict}\n\n${text}\n`);
  Error.captureStackTrace(error, assertPass);
  throw error;
}
