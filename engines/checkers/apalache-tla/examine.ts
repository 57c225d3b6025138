import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import { findCulprit } from '../../kit/culprit.js';
import { flagValue } from '../../kit/flags.js';
import { readJson } from '../../kit/json.js';
import { propertyAdvice } from '../../languages/tla/candidates.js';
import { constantInvariants, unusedActionSigns } from '../../languages/tla/caveats.js';
import { namesIn } from '../../languages/tla/config.js';
import { loadModel, locatedIn, type TlaModel } from '../../languages/tla/model.js';
import { narrowedTo } from '../../languages/tla/narrow.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';
import { launcherEnvironment } from '../apalache/launcher.js';
import { APALACHE_DEFAULT_STEPS } from '../quint/read.js';
import { locateApalache, locateQuint } from '../quint/tools.js';
import { atAlgorithmLines } from '../tlc/algorithm-lines.js';
import { withAssumptions } from '../tlc/faults/assumptions.js';
import { checksDeadlock, configFor, invariantsOf, skippedProperties, vetConfig } from './config.js';
import { OPERATORS, roundingDown } from './division.js';
import { doubted } from './doubts.js';
import { readAttempt } from './read.js';

type BoundedSearch = (invariants: string[], length: number) => Promise<Evidence>;

export async function examine(job: Job): Promise<Evidence> {
  const model = withTranslations(loadModel(job.spec, job), job.mutant?.original);
  return atAlgorithmLines(await examineModel(job, model), model);
}

async function examineModel(job: Job, whole: TlaModel): Promise<Evidence> {
  const only = job.mutant?.only;
  const model = only === undefined ? whole : narrowedTo(whole, only);
  vetConfig(model);
  const invariants = invariantsOf(model, job.flags).filter((name) => name === (only ?? name));
  const claimed: Evidence = {
    properties: [...invariants.map((name) => ({ name })), ...skippedProperties(model)],
    propertyAdvice: propertyAdvice(model),
  };
  if (invariants.length === 0) return claimed;

  const declared = flagValue(job.flags, '--length');
  const length = Number(declared ?? APALACHE_DEFAULT_STEPS);
  const roots = [...namesIn(model.config), ...invariants, flagValue(job.flags, '--cinit') ?? []].flat();
  const { model: copy, operators, gap } = roundingDown(model, roots);
  if (operators) job.workspace.write(`model/${OPERATORS}.tla`, operators);
  const check = checkerOf(job, copy);
  const evidence = await withAssumptions(job.workspace, copy, () =>
    search(check, invariants, length, checksDeadlock(model, job.flags)),
  );
  const advice = `Declare it, or a higher one, beside "ENGINE: apalache" in the header: CHECK-ARGS: --length=${length}`;
  const bound = { name: '--length', value: length, declared: declared !== undefined, reached: true, advice };
  const bounds = evidence.finished || bound.declared ? [bound] : [];
  const vacuity = job.mutant
    ? undefined
    : { constantProperties: constantInvariants(model), otherSigns: unusedActionSigns(model, job.sources) };
  return locatedIn(model, doubted(combine(claimed, evidence, { bounds, vacuity }), model, job.flags, gap));
}

/** Apalache always looks for deadlock here: otherwise it would pass a model that has no initial state. */
async function search(
  check: BoundedSearch,
  invariants: string[],
  length: number,
  deadlock: boolean,
): Promise<Evidence> {
  const evidence = await check(invariants, length);
  const found = evidence.counterexample;
  if (!found) return evidence;
  // Every behaviour ends there, so a search to that depth is the whole of the search.
  if (found.reason === 'deadlock') return deadlock ? evidence : check(invariants, evidence.extent?.depth ?? length);

  // The log numbers the conjuncts of all invariants, in an order of its own.
  const counterexample = await findCulprit(found, invariants, async (names) => {
    const again = await check(names, found.trace ? found.trace.states.length - 1 : length);
    if (again.counterexample?.reason === 'invariant-violated') return again.counterexample;
    return again.finished ? 'hold' : 'unknown';
  });
  return { ...evidence, counterexample };
}

function checkerOf(job: Job, model: TlaModel): BoundedSearch {
  const { workspace } = job;
  const quint = locateQuint(job);
  const program = locateApalache(job, quint).path;
  const env = launcherEnvironment(job, quint, workspace);
  const cinit = flagValue(job.flags, '--cinit');
  for (const { stem, file } of model.modules) workspace.write(`model/${stem}.tla`, file.text, file.path);
  // Apalache would take the settings of a folder further up.
  workspace.write('.apalache.json', '{}');
  let runs = 0;
  return async (invariants, length) => {
    const folder = workspace.folder(`run-${runs++}`);
    const config = workspace.write(`model/${model.root.stem}.cfg`, configFor(model, invariants));
    const args = [
      'check',
      `--out-dir=${workspace.temp}`,
      `--run-dir=${folder}`,
      `--config=${config}`,
      `--length=${length}`,
      ...(cinit ? [`--cinit=${cinit}`] : []),
      `model/${model.root.stem}.tla`,
    ];
    const run = await job.run({ program, args, env });
    const itf = readJson(join(folder, 'violation.itf.json'));
    return readAttempt({ run, invariants, length, files: readdirSync(folder), itf }, model);
  };
}
