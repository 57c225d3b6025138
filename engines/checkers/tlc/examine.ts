import { createReadStream } from 'node:fs';
import type { Job } from '../../checker.js';
import { amend, combine, type Evidence } from '../../evidence.js';
import { comparableTime } from '../../kit/endings.js';
import { withoutFlags, type Flag } from '../../kit/flags.js';
import { isFile } from '../../kit/source.js';
import { unusedActionSigns } from '../../languages/tla/caveats.js';
import { loadModel, locatedIn, type TlaModel } from '../../languages/tla/model.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';
import { atAlgorithmLines } from './algorithm-lines.js';
import { withCalls } from './calls.js';
import { stage, type Stage } from './command.js';
import { withCorrectedLibraries } from './community/definitions.js';
import { shortfallWithoutJava } from './community/without-java.js';
import { withDeadlockProperty } from './deadlock.js';
import { distribute } from './distributed/examine.js';
import { asksForServer } from './distributed/settings.js';
import { writeWith } from './faults/additions.js';
import { withAssumptions } from './faults/assumptions.js';
import { compositionOptions } from './faults/composition.js';
import { examineFairness } from './faults/fairness.js';
import { withOverridesInInstances } from './faults/instance-overrides.js';
import { confirmLasso, reductionsIn, withoutReductions } from './faults/liveness.js';
import { allowingForFaults } from './faults/rules.js';
import { confirmSimulatedLasso } from './faults/simulation.js';
import { inputsOfModel } from './inputs.js';
import { unmetPremiseSigns } from './leads-to.js';
import { CODES, readToolOutput } from './messages.js';
import { asAsked } from './mutant.js';
import { probeOf, type Probe } from './probe.js';
import { readRun } from './read.js';
import { flagsForReruns, withBestCounterexample } from './reruns.js';
import type { Scout } from './scout.js';
import { search } from './search.js';
import { watchWrittenFiles } from './written-files.js';

/** How many times longer a search may take without SYMMETRY and VIEW. */
const UNREDUCED_TIME = 3;

export async function examine(given: Job, scout?: Scout): Promise<Evidence> {
  const translated = withTranslations(withCorrectedLibraries(loadModel(given.spec, given)), given.mutant?.original);
  const staged = await stage(given, translated, compositionOptions(translated, given.flags));
  const overrides = withOverridesInInstances(translated);
  const [job, model] = asAsked(given, overrides.model);
  for (const module of model.modules) if (!translated.modules.includes(module)) writeWith(job.workspace, module, []);
  const isDistributed = asksForServer(job.flags);

  const warnOfLostFiles = watchWrittenFiles(job.workspace);
  const onThisMachine = (flags: Flag[]): Promise<Evidence> =>
    examineHere({ ...job, flags }, model, staged, isDistributed ? undefined : scout);
  const searched = await withAssumptions(job.workspace, model, () =>
    isDistributed ? distribute(job, model, staged, onThisMachine) : onThisMachine(job.flags),
  );
  // With an override ignored, a counterexample is of another model than the one that was asked for.
  if (overrides.gaps.length > 0 && (searched.counterexample ?? !searched.failure))
    return amend(searched, { counterexample: undefined, failure: undefined, gaps: overrides.gaps });

  const trusted = allowingForFaults(model, searched);
  const evidence = combine(
    isDistributed ? trusted : await withCalls(job, staged, model, trusted),
    staged.hasCommunityCode ? undefined : shortfallWithoutJava(model, searched),
    { warnings: warnOfLostFiles(), vacuity: { otherSigns: job.mutant ? [] : unusedActionSigns(model, job.sources) } },
  );
  return atAlgorithmLines(withDeadlockProperty(evidence, job), translated);
}

/** One search on this machine, and the further ones that its result calls for. */
async function examineHere(job: Job, model: TlaModel, staged: Stage, scout?: Scout): Promise<Evidence> {
  const first = await search(job, model, staged, scout);
  if (isFile(staged.printFile))
    for await (const text of createReadStream(staged.printFile, 'utf8')) job.echo?.(text as string);

  const { evidence } = first;
  const { messages } = readToolOutput(first.run.stdout);
  const rerunFlags = flagsForReruns(first);
  const probeFlags = withoutFlags(rerunFlags, '-simulate', '-generate', '-depth', '-continue', '-inv');
  const probe = (flags: Flag[], probed = model): Probe =>
    probeOf(job.workspace, probed, async (text, asked) => {
      const command = staged.command(text, flags, first.isBrief ? {} : undefined);
      return readRun(await job.run(command), asked, flags);
    });

  const found = evidence.counterexample;
  if (!found) {
    if (job.mutant || !evidence.finished || evidence.gaps?.length) return evidence;
    const checkedLiveness = messages.some(({ code }) => code === CODES.hasLiveness);
    const fairness = await examineFairness(model, checkedLiveness, probe(probeFlags));
    // A sign of vacuity is not worth making a spec write its files twice.
    const isSkipped = Boolean(fairness.gaps?.length) || inputsOfModel(model, job).outsideAccess !== undefined;
    const ours = await scout?.secondOpinionOn(evidence);
    const arePremisesMet = ours?.finished && !ours.gaps?.length && ours.vacuity?.otherSigns?.length === 0;
    const otherSigns =
      isSkipped || arePremisesMet ? [] : await unmetPremiseSigns(model, probe(withoutFlags(probeFlags, '-workers')));
    const deadActions =
      evidence.vacuity?.deadActions ?? (evidence.sampled ? undefined : await scout?.deadActions(model));
    return combine(evidence, fairness, { vacuity: { otherSigns, deadActions } });
  }

  if (found.reason === 'liveness-violated' && messages.some(({ code }) => code === CODES.simulation)) {
    const unreduced = probe(probeFlags, withoutReductions(model));
    return locatedIn(model, await confirmSimulatedLasso(model, evidence, messages, unreduced));
  }
  if (found.reason === 'liveness-violated' && reductionsIn(model).length > 0) {
    // Without a VIEW the states may never end.
    const limit = UNREDUCED_TIME * comparableTime(first.run);
    const run: Job['run'] = (command) => job.run({ ...command, timeoutMs: command.timeoutMs ?? limit });
    return confirmLasso(model, evidence, (whole) => examineHere({ ...job, run, flags: rerunFlags }, whole, staged));
  }
  return locatedIn(model, await withBestCounterexample(job, model, staged, first, scout));
}
