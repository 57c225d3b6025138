import type { DiffResult } from '../../diff/types.js';
import { asJson, openReports } from '../publish.js';
import { addStepSummary } from '../step-summary.js';
import { renderDiffMarkdown } from './markdown.js';

const FORMATS = new Map<string, (result: DiffResult) => string>([
  ['markdown', renderDiffMarkdown],
  ['json', asJson],
]);

export function openDiffReports(requests: string[], inputs: string[]): (result: DiffResult) => void {
  return openReports(requests, inputs, FORMATS);
}

export function addDiffToSummary(result: DiffResult): void {
  addStepSummary(renderDiffMarkdown(result));
}
