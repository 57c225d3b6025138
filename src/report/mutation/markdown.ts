/** A mutation for a step summary: what the terminal shows of each model that fails, and then a line for each other one. */
import type { MutationResult } from '../../mutate/types.js';
import type { MutatedFolder } from '../../sweep/mutate-all.js';
import { labelOf } from '../../verdict/label.js';
import { list, preformatted, text } from '../formats/markdown.js';
import { paletteFor } from '../palette.js';
import { renderMutation } from './terminal.js';

export function renderMutationMarkdown(
  outcome: MutationResult | MutatedFolder,
  sources: Record<string, string>,
): string {
  const details = (model: MutationResult): string[] => preformatted(renderMutation(model, sources, paletteFor()));
  const models = 'results' in outcome ? outcome.results : [];
  const blocks = [
    `## rsm mutate: ${outcome.verdict}`,
    text(outcome.message),
    'results' in outcome ? [] : details(outcome),
    ...models.flatMap((model) => (model.verdict === 'PASS' ? [] : [`### ${text(labelOf(model))}`, ...details(model)])),
    list(models.flatMap((model) => (model.verdict === 'PASS' ? `${labelOf(model)}: ${model.message}` : []))),
  ];
  return `${blocks.flat().join('\n\n')}\n`;
}
