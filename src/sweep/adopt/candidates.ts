/** The models under a folder that its project file does not list yet. */
import { resolve } from 'node:path';
import { Sources } from '../../../engines/kit/sources.js';
import type { Proposal } from '../../../engines/language.js';
import { languageOf, LANGUAGES } from '../../../engines/registry.js';
import { withHost } from '../../run/host.js';
import type { Discovery } from '../../spec/discovery.js';
import { withLibraries } from '../../spec/libraries.js';
import type { ProjectModel } from '../../spec/project.js';
import { walk } from '../../spec/walk.js';
import { uncheckedIn } from '../summary.js';

const SURVEY_TIMEOUT_MS = 30 * 60_000;

export async function candidatesIn(
  folder: string,
  { project, specs, skipped }: Discovery,
  libraries: string[],
): Promise<{ candidates: Proposal[]; unpaired: string[] }> {
  const swept = new Set(specs.filter(({ fault }) => !fault).map(({ path }) => path));
  const proposals = await proposalsFor(walk(folder, { project }).files, libraries);
  const [listed, proposed] = [byFile(project?.models ?? []), byFile(proposals)];
  const isMentioned = (path: string): boolean => listed.has(resolve(path)) || proposed.has(resolve(path));
  const isCovered = (proposal: Proposal): boolean =>
    [proposal.spec, proposal.config ?? proposal.ownConfig ?? []]
      .flat()
      .some((path) => listed.get(resolve(path))?.some((model) => covers(model, proposal)));
  // A file that a sweep passes over, such as a library, needs no excuse.
  const needingSkip = new Set([...swept].map((path) => resolve(path)));
  const fresh: Proposal[] = [
    ...proposals.filter((each) => (!each.skip || needingSkip.has(resolve(each.spec))) && !isCovered(each)),
    ...[...swept].filter((spec) => !isMentioned(spec)).map((spec) => ({ spec })),
  ];
  const candidates: Proposal[] = [];
  for (const each of fresh)
    candidates.push({ ...each, ladders: (await languageOf(each.spec)?.load())?.language.ladders });
  return { candidates, unpaired: uncheckedIn(skipped).filter((path) => !isMentioned(path)) };
}

/** Under the whole path of its spec, and of its configuration. */
function byFile<T extends Pick<ProjectModel, 'spec' | 'config'>>(models: T[]): Map<string, T[]> {
  const found = new Map<string, T[]>();
  for (const model of models) {
    for (const path of [model.spec, model.config ?? []].flat().map((each) => resolve(each))) {
      if (!found.get(path)?.push(model)) found.set(path, [model]);
    }
  }
  return found;
}

async function proposalsFor(files: string[], libraries: string[]): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  const surroundings = withLibraries(new Sources(), libraries);
  for (const entry of LANGUAGES) {
    const own = files.filter((path) => languageOf(path) === entry);
    if (own.length === 0) continue;
    const { language } = await entry.load();
    await withHost({ timeoutMs: SURVEY_TIMEOUT_MS }, async (host) => {
      proposals.push(...((await language.propose?.(own, surroundings, host)) ?? []));
      return {};
    });
  }
  return proposals;
}

/** It still does after the user has renamed the model, changed its properties, or paired its configuration anew. */
function covers(model: ProjectModel, { spec, config, ownConfig, name, args = [], skip }: Proposal): boolean {
  if (isSame(model.config, config ?? ownConfig)) return true;
  if (!isSame(model.spec, spec)) return false;
  if (skip && name === undefined) return true;
  if (config !== undefined || model.config !== undefined) return false;
  const words = (tokens: string[]): string => ` ${tokens.join(' ').replaceAll('=', ' ')} `;
  const picksIt = args.every((arg) => words(model.args?.tokens ?? []).includes(words([arg])));
  return name === undefined || model.name === name || picksIt || (model.name === undefined && !model.args);
}

function isSame(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && resolve(a) === resolve(b);
}
