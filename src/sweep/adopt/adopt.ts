/** Runs each model under a folder that is new, and records its verdict in the project file. */
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../engines/evidence.js';
import { resolveDotDot } from '../../../engines/kit/path.js';
import type { Proposal } from '../../../engines/language.js';
import { timeoutOf, validateOptions, type Settings } from '../../check/options.js';
import { ServicePool } from '../../run/services.js';
import { findProject, PROJECT_FILE } from '../../spec/project.js';
import { byLabel } from '../../verdict/label.js';
import { EXIT_CODES, SCHEMA_VERSION } from '../../verdict/result.js';
import { defaultJobs } from '../../run/jobs.js';
import { runAll } from '../schedule.js';
import { candidatesIn } from './candidates.js';
import { Ledger } from './ledger.js';
import { runEntry } from './run.js';
import { tryOut, type Bench } from './trial.js';
import type { Adoption, AdoptOptions } from './types.js';

/** Throws a Refusal if the folder or its project file cannot be used. */
export async function adopt(given: string, options: AdoptOptions = {}): Promise<Adoption> {
  const folder = resolveDotDot(given);
  validateOptions(options);
  const project = findProject(folder);
  const file = project?.path ?? join(folder, PROJECT_FILE);
  const ledger = new Ledger(file, options.timeoutMs);
  const known = project?.libraries ?? [];
  const fresh = (options.libraries ?? [])
    .map(resolveDotDot)
    .filter((path) => !known.some((each) => resolve(each) === resolve(path)));
  const libraries = [...known, ...fresh];
  ledger.addLibraries(fresh);

  const { candidates, unpaired } = await candidatesIn(folder, project, libraries);
  if (!project && candidates.length === 0) throw new Refusal('bad-input', `${folder} holds no specs`);
  // A file that cannot be written is better found before the searches than after them.
  ledger.add([]);

  const { heap, jobs = defaultJobs(heap) } = options;
  const services = new ServicePool();
  let done = 0;
  const settings: Settings = {
    timeoutMs: options.timeoutMs ?? project?.timeoutMs,
    libraries: findProject(folder)?.libraries,
    heap,
    services,
    cores: () => Math.ceil(availableParallelism() / Math.min(jobs, candidates.length - done)),
    // With a listener the checker runs even if the cache has its result, so the time is a true one.
    onOutput: () => undefined,
  };
  const bench: Bench = {
    run: (entry) => runEntry(entry, file, settings),
    limitMs: timeoutOf({ timeoutMs: (project ?? options).timeoutMs }),
  };
  const adoption: Adoption = { schema: SCHEMA_VERSION, exitCode: 0, file, added: [], pending: [], unpaired };
  try {
    options.onDone?.(done, candidates.length);
    await runAll({
      paths: candidates.map(({ spec }) => spec),
      jobs,
      durations: new Map(),
      async run(index) {
        const outcome = await tryOut(candidates[index] as Proposal, bench);
        if (Array.isArray(outcome)) {
          ledger.add(outcome);
          adoption.added.push(...outcome);
          for (const each of outcome) options.onAdopted?.(each);
        } else {
          adoption.pending.push(outcome);
        }
        options.onDone?.(++done, candidates.length);
        return outcome;
      },
      onResult: () => undefined,
    });
  } finally {
    await services.close();
  }
  adoption.added.sort((a, b) => byLabel(a.entry, b.entry));
  adoption.pending.sort(byLabel);
  return { ...adoption, exitCode: adoption.pending.length > 0 ? EXIT_CODES.ERROR : EXIT_CODES.PASS };
}
