/** The files that a command line may read besides its spec, so that none of its reports replaces one. */
import { dirname } from 'node:path';
import { placeOf } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';
import { languageOf } from '../../engines/registry.js';
import { plan } from '../check/plan.js';
import { underProject } from '../check/project.js';
import { partsOfRequest } from '../report/publish.js';
import type { Discovery } from '../spec/discovery.js';
import { holdsOtherThanReport } from '../spec/overwriting.js';
import { findProject } from '../spec/project.js';

const STDIN = '/dev/stdin';

/** The values of `--report`, and the other words without the names of their flags. */
export function splitReports(words: string[]): { requests: string[]; others: string[] } {
  const requests: string[] = [];
  const others: string[] = [];
  for (const [at, word] of words.entries()) {
    if (word.startsWith('--report=')) requests.push(word.slice('--report='.length));
    else if (words[at - 1] === '--report') requests.push(word);
    else others.push(word.replace(/^--[\w-]+=/, ''));
  }
  return { requests, others };
}

/**
 * It goes by the words alone, which commander may have refused. Finding the files takes a plan for each spec, so none
 * are given where the reports would replace only earlier reports.
 */
export async function furtherInputs(words: string[]): Promise<string[]> {
  const { requests, others } = splitReports(words);
  if (!requests.some((request) => holdsOtherThanReport(partsOfRequest(request).file))) return [];
  // A driver's command is one word.
  const inputs = [...others, ...others.flatMap((word) => word.split(/[\s"'=]+/)), STDIN].filter(isFile);
  for (const word of others) {
    const { project, specs = [] } = (await specsAt(word).catch(() => undefined)) ?? {};
    for (const { path, model } of specs) {
      for (const mode of ['check', 'verify'] as const) {
        inputs.push(...(await plan(path, mode, underProject({}, project, model))).inputs.files);
      }
    }
  }
  return inputs;
}

/** Rejects for a word that names neither a spec nor a folder. */
async function specsAt(path: string): Promise<Pick<Discovery, 'project' | 'specs'>> {
  if (!languageOf(path)) return (await import('../spec/discovery.js')).discover(path, {});
  const project = findProject(dirname(path));
  const models = project?.models.filter(({ spec }) => placeOf(spec) === placeOf(path)) ?? [];
  return { project, specs: [undefined, ...models].map((model) => ({ path, header: undefined, model })) };
}
