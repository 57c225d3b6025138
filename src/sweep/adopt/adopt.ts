/** Runs each model under a folder that is new, and records its verdict in the project file. */
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../engines/evidence.js';
import { resolveDotDot } from '../../../engines/kit/path.js';
import type { Proposal } from '../../../engines/language.js';
import { timeoutOf, validateOptions, type Settings } from '../../check/options.js';
import { undoneAtExit } from '../../run/cleanup.js';
import { ServicePool } from '../../run/services.js';
import { discover } from '../../spec/discovery.js';
import { findProject, PROJECT_FILE } from '../../spec/project.js';
import { isProjectFile, projectPaths } from '../../spec/project-paths.js';
import { assertFolder } from '../../spec/walk.js';
import { byLabel, identityOf } from '../../verdict/label.js';
import { EXIT_CODES, SCHEMA_VERSION } from '../../verdict/result.js';
import { defaultJobs } from '../../run/jobs.js';
import { runAll } from '../schedule.js';
import type { Bench } from './attempt.js';
import { candidatesIn } from './candidates.js';
import { openFindings } from './findings.js';
import { Ledger } from './ledger.js';
import { exclusively } from './lock.js';
import { runEntry } from './run.js';
import { accepted, tryOut } from './trial.js';
import type { Adoption, AdoptOptions, Finding } from './types.js';

/** Throws a Refusal if the folder or its project file cannot be used. */
export async function adopt(given: string, options: AdoptOptions = {}): Promise<Adoption> {
  const folder = resolveDotDot(given);
  validateOptions(options);
  assertFolder(folder);
  const file = projectPaths(folder).find(isProjectFile) ?? join(folder, PROJECT_FILE);
  return exclusively(file, () => adoptInto(file, folder, options), options.onWait);
}

async function adoptInto(file: string, folder: string, options: AdoptOptions): Promise<Adoption> {
  const ledger = new Ledger(file, options.timeoutMs);
  const known = findProject(folder)?.libraries ?? [];
  const fresh = (options.libraries ?? [])
    .map(resolveDotDot)
    .filter((path) => !known.some((each) => resolve(each) === resolve(path)));
  const libraries = [...known, ...fresh];

  const discovery = await discover(folder, { libraries, mode: 'verify' });
  const { project } = discovery;
  const { candidates, unpaired } = await candidatesIn(folder, discovery, libraries);
  if (!project && candidates.length === 0) throw new Refusal('bad-input', `${folder} holds no specs`);
  const { heap, timeoutMs, accept, jobs = defaultJobs(heap) } = options;
  const earlier = await openFindings(discovery, { heap, timeoutMs, libraries: fresh });
  if (accept) ledger.accept(earlier.map(({ index }) => index));
  ledger.addLibraries(fresh);
  // A file that cannot be written is better found before the searches than after them.
  ledger.save();

  const services = new ServicePool();
  let done = 0;
  const settings: Settings = {
    timeoutMs: timeoutMs ?? project?.timeoutMs,
    libraries: findProject(folder)?.libraries,
    heap,
    services,
    cores: () => Math.ceil(availableParallelism() / Math.min(jobs, candidates.length - done)),
    // With a listener the checker runs even if the cache has its result, so the time is a true one.
    onOutput: () => undefined,
  };
  const bench: Bench = {
    run: (entry, limitMs) => runEntry(entry, file, { ...settings, timeoutMs: limitMs ?? settings.timeoutMs }),
    limitMs: timeoutOf({ timeoutMs: (project ?? options).timeoutMs }),
  };
  const findings: Finding[] = earlier.map(({ finding }) => finding);
  const [added, pending]: [Adoption['added'], Adoption['pending']] = [[], []];
  const saveWhatIsDone = undoneAtExit(() => ledger.saveIfPossible());
  try {
    options.onDone?.(done, candidates.length);
    await runAll({
      paths: candidates.map(({ spec }) => spec),
      jobs,
      durations: new Map(),
      async run(index) {
        const outcome = await tryOut(candidates[index] as Proposal, bench);
        if (Array.isArray(outcome)) {
          findings.push(
            ...outcome.flatMap(({ entry }) => (entry.found ? { ...identityOf(entry), found: entry.found } : [])),
          );
          const models = accept ? outcome.map(accepted) : outcome;
          ledger.add(models);
          added.push(...models);
          for (const each of models) options.onAdopted?.(each);
        } else {
          pending.push(outcome);
        }
        options.onDone?.(++done, candidates.length);
        return outcome;
      },
      onResult: () => undefined,
    });
    ledger.save();
  } finally {
    saveWhatIsDone();
    await services.close();
  }
  findings.sort(byLabel);
  const runsSome = discovery.specs.some(({ model }) => model) || added.some(({ entry }) => !entry.skip);
  return {
    schema: SCHEMA_VERSION,
    exitCode: pending.length > 0 ? EXIT_CODES.ERROR : EXIT_CODES.PASS,
    file,
    added: added.sort((a, b) => byLabel(a.entry, b.entry)),
    pending: pending.sort(byLabel),
    unaccepted: accept ? [] : findings,
    accepted: accept ? findings : [],
    checksNothing: !runsSome && pending.length === 0,
    unpaired,
  };
}
