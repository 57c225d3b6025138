import { cpSync, existsSync } from 'node:fs';
import type { Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import { comparableTime } from '../../kit/endings.js';
import { flagValue, withoutFlags } from '../../kit/flags.js';
import { located } from '../../kit/source.js';
import type { Artefacts } from './artefacts.js';
import { claimsOf } from './ast.js';
import { settleDefaults, settleSimulation } from './confirm.js';
import type { Doubt } from './copy.js';
import { variantFor, withLimitOfSplit } from './mutant.js';
import { checksLiveness } from './properties.js';
import { readRun, type Reading } from './read.js';
import { doubted, doubtsAbout, withMissedLoops } from './recheck.js';
import { widened } from './settings.js';
import { Stage, type SearchRun } from './stage.js';

const SAMPLING = ['-x', '--simulation', '--seed', '--max_runs', '--parallel', '--simulation_first_traces'];

export async function examine(job: Job): Promise<Evidence> {
  const { workspace, spec, mutant } = job;
  const stage = new Stage(job, variantFor(mutant));
  const { main, parts, yaml, version } = stage;
  const first = await stage.firstSearch(job.flags);
  if (stage.fault) return { fault: stage.fault, version };
  const wanted = flagValue(job.flags, '--output-dir');
  if (wanted && !mutant && existsSync(first.folder)) cpSync(first.folder, wanted, { recursive: true });

  const files = [main, ...parts].map(({ file }) => file);
  const read = ({ run, artefacts, flags }: SearchRun): Reading => readRun(run, artefacts, spec, { flags, yaml });
  const rechecked = async (raw: SearchRun): Promise<SearchRun> => ({
    ...raw,
    artefacts: await withMissedLoops(raw.artefacts),
  });
  const settle = async (raw: SearchRun): Promise<Evidence> => {
    const searched = await rechecked(raw);
    const reading = mutant ? withLimitOfSplit(read(searched), mutant, files) : read(searched);
    const widen = async (): Promise<Reading> => {
      workspace.write('spec/fizz.yaml', widened(yaml));
      return read(await rechecked(await stage.search(raw.flags, { timeoutMs: comparableTime(raw.run) })));
    };
    // After a pass, a wider run tells a survivor from an undecided mutant. Neither is a credit to one property.
    const isMoot = mutant?.only !== undefined && !reading.evidence.counterexample;
    const settled = isMoot ? reading.evidence : await settleDefaults(reading, widen);
    const doubts: Doubt[] = [];
    for (const part of searched.artefacts.parts) {
      doubts.push(...(await doubtsAbout(part, parts.find(({ name }) => name === part.name) ?? main, settled)));
    }
    return doubted(settled, doubts);
  };

  let evidence = await settle(first);
  if (mayBlameUnfairly(evidence, first.artefacts)) {
    const full = await stage.search(withoutFlags(job.flags, ...SAMPLING), { timeoutMs: comparableTime(first.run) });
    evidence = settleSimulation(evidence, await settle(full));
  }
  if (mutant) evidence = { ...evidence, vacuity: undefined };
  return located(stage.reported(evidence), [spec], (name) => `[a-z ]*assertion +${name}\\b`);
}

/** Whether a simulation's failure may be one of liveness, whatever it is called. */
function mayBlameUnfairly({ sampled, counterexample, fault }: Evidence, { ast, parts }: Artefacts): boolean {
  if (!sampled || !counterexample || fault || !parts.some(checksLiveness)) return false;
  return claimsOf(ast).some(
    ({ name, kind }) =>
      kind === 'liveness' && (counterexample.reason === 'deadlock' || counterexample.violated.includes(name)),
  );
}
