/** The models under a folder that its project file does not list yet. */
import { resolve } from 'node:path';
import { Sources } from '../../../engines/kit/sources.js';
import type { Proposal } from '../../../engines/language.js';
import { languageOf, LANGUAGES } from '../../../engines/registry.js';
import { withHost } from '../../run/host.js';
import { discover } from '../../spec/discovery.js';
import { withLibraries } from '../../spec/libraries.js';
import type { ProjectModel, Project } from '../../spec/project.js';
import { walk } from '../../spec/walk.js';
import { uncheckedIn } from '../summary.js';

const SURVEY_TIMEOUT_MS = 30 * 60_000;

export async function candidatesIn(
  folder: string,
  project: Project | undefined,
  libraries: string[],
): Promise<{ candidates: Proposal[]; unpaired: string[] }> {
  const { specs, skipped } = await discover(folder, { libraries, mode: 'verify' });
  const swept = specs.filter(({ fault }) => !fault).map(({ path }) => path);
  const proposals = await proposalsFor(walk(folder, { project }).files, libraries);
  const listed = project?.models ?? [];
  const isMentioned = (path: string, among: Pick<ProjectModel, 'spec' | 'config'>[]): boolean =>
    among.some(({ spec, config }) => isSame(spec, path) || isSame(config, path));
  // A file that a sweep passes over, such as a library, needs no excuse.
  const needsSkip = (path: string): boolean => swept.some((each) => isSame(each, path));
  return {
    candidates: [
      ...proposals.filter(
        (each) => (!each.skip || needsSkip(each.spec)) && !listed.some((model) => covers(model, each)),
      ),
      ...[...new Set(swept)].filter((spec) => !isMentioned(spec, [...proposals, ...listed])).map((spec) => ({ spec })),
    ],
    unpaired: uncheckedIn(skipped).filter((path) => !isMentioned(path, [...proposals, ...listed])),
  };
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
