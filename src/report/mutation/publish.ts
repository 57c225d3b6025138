import type { MutationResult } from '../../mutate/types.js';
import { failedMutation } from '../../mutate/summary.js';
import type { MutatedFolder } from '../../sweep/mutate-all.js';
import { labelOf } from '../../verdict/label.js';
import { asJson, openReports } from '../publish.js';
import { renderMutationHtml } from './html.js';
import { strykerReport } from './stryker.js';

export interface Reported {
  result: MutationResult | MutatedFolder;
  sources: Record<string, string>;
}

const FORMATS = new Map<string, (run: Reported) => string>([
  ['json', ({ result }) => asJson(result)],
  ['stryker', ({ result, sources }) => asJson(strykerReport(asOne(result), sources))],
  ['html', ({ result, sources }) => renderMutationHtml(asOne(result), sources)],
]);

/** A folder's mutants in one list, with each property named after its model. */
function asOne(result: Reported['result']): MutationResult {
  if (!('results' in result)) return result;
  const { verdict, message, results } = result;
  const parts = results.map((model) => ({ ...model, own: (name: string): string => `${labelOf(model)}: ${name}` }));
  return {
    ...failedMutation({ reason: 'bad-input', message }),
    verdict,
    properties: parts.flatMap(({ properties, own }) => properties.map((each) => ({ ...each, name: own(each.name) }))),
    mutants: parts.flatMap(({ mutants, own }) =>
      mutants.map((each) => ({ ...each, killedBy: each.killedBy.map(own) })),
    ),
    exempt: parts.flatMap(({ exempt }) => exempt),
  };
}

export function openMutationReports(requests: string[], inputs: string[]): (run: Reported) => void {
  return openReports(requests, inputs, FORMATS);
}
