/** Checks again what an earlier adopt found, since the spec may have been mended or broken anew. */
import { contradiction, formatExpect } from '../../spec/expectation.js';
import type { Discovery } from '../../spec/discovery.js';
import type { ProjectModel } from '../../spec/project.js';
import { identityOf } from '../../verdict/label.js';
import { entryFor } from '../entry.js';
import { runsOf } from '../runs.js';
import type { SweepSettings } from '../types.js';
import { verdictIn } from './trial.js';
import type { Finding } from './types.js';

export interface OpenFinding {
  finding: Finding;
  /** Of its entry among the project file's `models`. */
  index: number;
}

/** Those whose verdict is still what was found, and still not the expected one. */
export async function openFindings(discovery: Discovery, settings: SweepSettings): Promise<OpenFinding[]> {
  const specs = discovery.specs.filter(({ model }) => model?.found && !model.expect);
  // The cells of a matrix share one entry.
  const entries = new Set(discovery.project?.models.map(({ location }) => location));
  const indexes = new Map([...entries].map((location, index) => [location, index]));
  const open: OpenFinding[] = [];
  for (const run of await runsOf({ ...discovery, specs }, { ...settings, mode: 'verify' })) {
    const { found, location } = run.model as Required<ProjectModel>;
    const entry = await entryFor(run, 'verify');
    if (entry.asExpected || entry.verdict === 'ERROR' || verdictIn(entry).verdict !== found.verdict) continue;
    if (contradiction(found, entry)) continue;
    open.push({ finding: { ...identityOf(entry), found: formatExpect(found) }, index: indexes.get(location) ?? -1 });
  }
  return open;
}
