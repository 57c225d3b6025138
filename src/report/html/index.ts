/** A result or a sweep as one HTML file that loads nothing else. */
import type { Result } from '../../verdict/result.js';
import type { SweepResult } from '../../sweep/types.js';
import { labelOf } from '../../verdict/label.js';
import { bundled, pageOf } from './page.js';
import { resultPage } from './result.js';
import { STYLE } from './style.js';
import { sweepPage } from './sweep.js';

export function renderHtml(outcome: Result | SweepResult): string {
  const [subject, page] =
    'results' in outcome ? [outcome.message, sweepPage(outcome)] : [labelOf(outcome), resultPage(outcome)];
  return pageOf({ title: `${outcome.verdict}: ${subject}`, body: page, style: STYLE, script: bundled('#page/trace') });
}
