/** A command that fails before it has opened its reports must not leave those of the last run to pass for its own. */
import { existsSync } from 'node:fs';
import type { MutationResult } from '../mutate/types.js';
import { openDiffReports } from '../report/diff/publish.js';
import { openExploreReports } from '../report/explore/html.js';
import { openGraphReports } from '../report/graph/publish.js';
import { openMutationReports } from '../report/mutation/publish.js';
import { openCheckReports, openReports, partsOfRequest } from '../report/publish.js';
import { furtherInputs, splitReports } from './inputs.js';

type Open = (requests: string[], inputs: string[]) => (outcome: never) => void;

const OPENERS = new Map<string, Open>([
  ['diff', openDiffReports],
  ['explore', openExploreReports],
  ['graph', openGraphReports],
  [
    'mutate',
    (requests, inputs) => (result: MutationResult) => openMutationReports(requests, inputs)({ result, sources: {} }),
  ],
]);

/** Gives what writes a failure to every report that the words ask for. They may be words that commander has refused. */
export async function failureReporter(
  command: string,
  words: string[],
  passThrough: string[],
): Promise<(failure: object) => void> {
  const { requests, others } = splitReports(words);
  // Which of the other words are inputs is not known, so all are spared.
  const inputs = [...others, ...(await furtherInputs([...words, ...passThrough]))];
  const open = OPENERS.get(command) ?? openCheckReports;
  return (failure) => {
    for (const request of requests) {
      const { format, file } = partsOfRequest(request);
      // A file whose format is misspelt can only be emptied.
      if (!succeeds(() => open([request], inputs)(failure as never)) && existsSync(file))
        succeeds(() => openReports([request], inputs, new Map([[format, () => '']])));
    }
  };
}

/** The first failure is the one to tell. */
function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
