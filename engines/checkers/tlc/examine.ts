import { createReadStream } from 'node:fs';
import type { Job } from '../../checker.js';
import { amend, combine, type Counterexample, type Evidence } from '../../evidence.js';
import { findCulprit } from '../../kit/culprit.js';
import { comparableTime } from '../../kit/endings.js';
import { flagValue, withoutFlags, type Flag } from '../../kit/flags.js';
import { isFile } from '../../kit/source.js';
import { configText, namesIn } from '../../languages/tla/config.js';
import { loadModel, locatedIn, type TlaModel } from '../../languages/tla/model.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';
import { atAlgorithmLines } from './algorithm-lines.js';
import { withCalls } from './calls.js';
import { stage, type Stage } from './command.js';
import { withCorrectedLibraries } from './community/definitions.js';
import { shortfallWithoutJava } from './community/without-java.js';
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
import { grammar } from './flags.js';
import { inputsOfModel } from './inputs.js';
import { unmetPremiseSigns } from './leads-to.js';
import { CODES, readToolOutput } from './messages.js';
import { asAsked } from './mutant.js';
import { probeOf, type Probe } from './probe.js';
import { LOST_STEP, readRun } from './read.js';
import { search } from './search.js';
import { unusedActionSigns } from './vacuity.js';
import { watchWrittenFiles } from './written-files.js';

/** How many times longer a search may take without SYMMETRY and VIEW. */
const UNREDUCED_TIME = 3;

export async function examine(given: Job): Promise<Evidence> {
  const whole = withTranslations(withCorrectedLibraries(loadModel(given.spec, given)), given.mutant?.original);
  const staged = await stage(given, whole, compositionOptions(whole, given.flags));
  const { model: overridden, gaps: ignored } = withOverridesInInstances(whole);
  const [job, model] = asAsked(given, overridden);
  for (const module of model.modules) if (!whole.modules.includes(module)) writeWith(job.workspace, module, []);
  const lostFiles = watchWrittenFiles(job.workspace);
  const here = (flags: Flag[]): Promise<Evidence> => examineHere({ ...job, flags }, model, staged);
  const evidence = await withAssumptions(job.workspace, model, () =>
    asksForServer(job.flags) ? distribute(job, model, staged, here) : here(job.flags),
  );
  const shortfall = staged.hasCommunityCode ? undefined : shortfallWithoutJava(model, evidence);
  // With an override ignored, a counterexample is of another model than the one that was asked for.
  if (ignored.length > 0 && (evidence.counterexample ?? !evidence.failure))
    return amend(evidence, { counterexample: undefined, failure: undefined, gaps: ignored });
  const otherSigns = job.mutant ? [] : unusedActionSigns(model, job.sources);
  const allowed = allowingForFaults(model, evidence);
  const told = asksForServer(job.flags) ? allowed : await withCalls(job, staged, model, allowed);
  return atAlgorithmLines(combine(told, shortfall, { warnings: lostFiles(), vacuity: { otherSigns } }), whole);
}

async function examineHere(job: Job, model: TlaModel, staged: Stage): Promise<Evidence> {
  const first = await search(job, model, staged);
  if (isFile(staged.printFile))
    for await (const text of createReadStream(staged.printFile, 'utf8')) job.echo?.(text as string);

  const evidence = { ...first.evidence };
  let found = evidence.counterexample;

  // Reruns leave alone the files that the first run wrote for the user.
  const quiet = first.flags.filter(
    ({ name, values }) => name !== '-coverage' && !grammar.rule(name, values)?.notInHeader,
  );
  const rerun = async (flags: Flag[], withoutProperties: string[], timeoutMs?: number): Promise<Evidence> => {
    const command = staged.command(configText(model.config, withoutProperties), flags);
    return readRun(await job.run({ ...command, timeoutMs }), model, flags);
  };

  const { messages } = readToolOutput(first.run.stdout);
  const probe = (flags: Flag[], of = model): Probe =>
    probeOf(job.workspace, of, async (text, asked) => {
      const command = staged.command(text, flags, first.isBrief ? {} : undefined);
      return readRun(await job.run(command), asked, flags);
    });
  const plain = withoutFlags(quiet, '-simulate', '-generate', '-depth', '-continue', '-inv');

  if (!found) {
    if (job.mutant || !evidence.finished || evidence.gaps?.length) return evidence;
    const checkedLiveness = messages.some(({ code }) => code === CODES.hasLiveness);
    const fairness = await examineFairness(model, checkedLiveness, probe(plain));
    // A sign of vacuity is not worth making a spec write its files twice.
    const isSkipped = Boolean(fairness.gaps?.length) || inputsOfModel(model, job).outsideAccess !== undefined;
    const otherSigns = isSkipped ? [] : await unmetPremiseSigns(model, probe(withoutFlags(plain, '-workers')));
    return combine(evidence, fairness, { vacuity: { otherSigns } });
  }

  if (found.reason === 'liveness-violated' && messages.some(({ code }) => code === CODES.simulation)) {
    const unreduced = probe(plain, withoutReductions(model));
    return locatedIn(model, await confirmSimulatedLasso(model, evidence, messages, unreduced));
  }

  if (found.reason === 'liveness-violated' && reductionsIn(model).length > 0) {
    // Without a VIEW the states may never end.
    const limit = UNREDUCED_TIME * comparableTime(first.run);
    const run: Job['run'] = (command) => job.run({ ...command, timeoutMs: command.timeoutMs ?? limit });
    return confirmLasso(model, evidence, (whole) => examineHere({ ...job, run, flags: quiet }, whole, staged));
  }

  // Several workers race, and the winner's trace need not be the shortest.
  const raced = (flagValue(first.flags, '-workers') ?? '1') !== '1';
  if (raced && !job.mutant && !evidence.sampled && found.reason !== 'liveness-violated') {
    const alone = await rerun(withoutFlags(quiet, '-workers'), []);
    if (alone.counterexample?.trace) [found, evidence.distinctStates] = [alone.counterexample, alone.distinctStates];
    else if (alone.counterexample && alone.warnings?.includes(LOST_STEP)) {
      found = alone.counterexample;
      evidence.warnings?.push(LOST_STEP);
    } else if (found.trace)
      evidence.warnings?.push('one worker did not get as far in time, so the trace may not be the shortest');
  }

  if (isAnonymous(found)) {
    const properties = namesIn(model.config, 'PROPERTY');
    found = await findCulprit(found, properties, async (kept) => {
      const again = await rerun(
        quiet,
        properties.filter((name) => !kept.includes(name)),
        comparableTime(first.run),
      );
      if (again.counterexample) return aboutProperty(again.counterexample) ? again.counterexample : 'unknown';
      return again.finished && !again.sampled ? 'hold' : 'unknown';
    });
  }
  return locatedIn(model, { ...evidence, counterexample: found });
}

function aboutProperty({ reason }: Counterexample): boolean {
  return reason !== 'deadlock' && reason !== 'assertion-failed';
}

function isAnonymous(found: Counterexample): boolean {
  return aboutProperty(found) && found.violated.length === 0;
}
