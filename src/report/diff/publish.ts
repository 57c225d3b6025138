import type { DiffResult } from '../../diff/types.js';
import { addStepSummary, asJson, openReports } from '../publish.js';
import { renderDiffMarkdown } from './markdown.js';

const FORMATS = new Map<string, (result: DiffResult) => string>([
  ['markdown', renderDiffMarkdown],
  ['json', asJson],
]);

export function openDiffReports(requests: string[], inputs: string[]): (result: DiffResult) => void {
  return openReports(requests, inputs, FORMATS);
}

export function addDiffToSummary(result: DiffResult): void {
  // The empty line keeps it apart from a sweep's report in the same step.
  addStepSummary(`\n${renderDiffMarkdown(result)}`);
}
