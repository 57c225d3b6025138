/** Shows that a spec's properties would catch a bug, by putting bugs into its model. */
import { Refusal, type Problem } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import type { Mutator } from '../../engines/mutation.js';
import { languageOf, LANGUAGES } from '../../engines/registry.js';
import { checkSpec } from '../check/check.js';
import { plan, type SoundPlan } from '../check/plan.js';
import { defaultJobs } from '../run/jobs.js';
import { ServicePool } from '../run/services.js';
import { withoutLeak } from '../spec/confinement.js';
import { checkerNamed } from '../spec/engine.js';
import { problemOf } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { candidatesOf, changeOf, textsOf, type Candidates } from './candidates.js';
import { creditAlone } from './credit.js';
import { markEquivalent } from './equivalence.js';
import { Lab } from './lab.js';
import { evenSample } from './sample.js';
import { failedMutation, interruptedMutation, summarise, unmutated } from './summary.js';
import { trialOf, type Trial } from './trial.js';
import { writeTwin } from './twin.js';
import type { MutantResult, MutateSettings, MutationResult } from './types.js';

interface Subject {
  path: string;
  planned: SoundPlan;
  mutator: Mutator;
  original: Result;
  candidates: Candidates;
}

/** Never rejects: every failure is a result with the verdict ERROR. */
export async function mutateSpec(path: string, given: MutateSettings = {}): Promise<MutationResult> {
  const services = new ServicePool(given.signal);
  const settings = { ...given, services };
  let soFar: ((interruption: Problem) => MutationResult) | undefined;
  const onPartial: MutateSettings['onPartial'] = (each) => {
    soFar = each;
    given.onPartial?.(each);
  };
  try {
    validate(given);
    const planned = await plan(path, 'verify', settings);
    if (planned.fault) return unmutated(await checkSpec(path, 'verify', settings));
    const mutator = await mutatorFor(path, planned);
    // Each may have to load a parser, so they go side by side. The check's complaint comes first.
    const [checked, listed] = [checkSpec(path, 'verify', settings), candidatesOf(planned, mutator)];
    await Promise.allSettled([checked, listed]);
    const original = await checked;
    if (original.verdict !== 'PASS') return unmutated(original);
    given.onSources?.(textsOf(planned));
    return await runMutants({ path, planned, mutator, original, candidates: await listed }, { ...given, onPartial });
  } catch (error) {
    const problem = withoutLeak(problemOf(error), given.confinement);
    return problem.reason === 'interrupted' && soFar ? soFar(problem) : failedMutation(problem);
  } finally {
    await services.close();
  }
}

async function runMutants(subject: Subject, settings: MutateSettings): Promise<MutationResult> {
  const { path, planned, mutator, original, candidates } = subject;
  const { maxMutants = Infinity, sampleSeed: seed = 1, onStatus } = settings;
  const lab = new Lab(path, planned, mutator, original, jobsFor(subject, settings));
  const mutations = evenSample(candidates.mutations, maxMutants, seed);

  const { exempt } = candidates;
  const sample = mutations.length < candidates.mutations.length ? { of: candidates.mutations.length, seed } : null;

  const done = new Map<number, Trial>();
  settings.onPartial?.((interruption) => {
    const mutants = [...done].sort(([a], [b]) => a - b).map(([, trial]) => mutantOf(trial, planned));
    return interruptedMutation(interruption, { original, mutants, exempt, sample }, mutations.length - done.size);
  });
  const trials = await lab.each(mutations, async (mutation, index) => {
    const trial = trialOf(mutation, await lab.check(mutation));
    if (trial.result.reason !== 'interrupted') done.set(index, trial);
    onStatus?.(`${done.size} of ${counted(mutations.length, 'mutant')} done`);
    return trial;
  });
  const undecidedAlone = new Map<string, number>();
  for (const { name } of original.properties) {
    if (trials.some(({ killedBy }) => killedBy.includes(name))) continue;
    const onDone = (at: number, total: number): void =>
      onStatus?.(`${name} alone on ${at} of ${counted(total, 'mutant')}`);
    undecidedAlone.set(name, await creditAlone(name, trials, lab, onDone));
  }
  const uncompared = await markEquivalent(trials, original, lab, (at, total) =>
    onStatus?.(`${at} of ${counted(total, 'survivor')} compared`),
  );
  const saved = settings.writeTwin ? await writeTwin(path, trials, planned, mutator, lab) : { twin: [], warnings: [] };

  const mutants = trials.map((trial) => mutantOf(trial, planned));
  const warnings = [...candidates.warnings, ...uncompared, ...saved.warnings];
  const summary = summarise(
    { original, mutants, undecidedAlone, exempt, sample, twin: saved.twin, warnings },
    planned.settings.minScore,
  );
  const places = mutator.definitions(planned.task);
  const properties = summary.properties.map((property) => {
    const location = places(property.name);
    return location ? { ...property, location } : property;
  });
  return { ...summary, properties };
}

function mutantOf({ mutation, status, killedBy, result }: Trial, planned: SoundPlan): MutantResult {
  const { verdict, reason, message } = result;
  return {
    ...changeOf(planned, mutation),
    status,
    killedBy,
    reason,
    message: status === 'invalid' && verdict === 'VIOLATION' ? `it changes the property itself: ${message}` : message,
  };
}

function validate({ minScore, maxMutants, sampleSeed, jobs }: MutateSettings): void {
  const ranges: [string, number | undefined, number, number?][] = [
    ['minScore', minScore, 0, 100],
    ['maxMutants', maxMutants, 1],
    ['sampleSeed', sampleSeed, 0],
    ['jobs', jobs, 1],
  ];
  for (const [name, value, least, most] of ranges) {
    if (value === undefined || (Number.isSafeInteger(value) && value >= least && value <= (most ?? value))) continue;
    throw new Refusal(
      'bad-usage',
      `${name} takes a whole number from ${least}${most ? ` to ${most}` : ''}, not ${value}`,
    );
  }
}

async function mutatorFor(path: string, { flags, checker }: SoundPlan): Promise<Mutator> {
  const language = languageOf(path);
  if (!language?.loadMutator) {
    const offered = LANGUAGES.filter((each) => 'loadMutator' in each).map(({ name }) => name);
    throw new Refusal(
      'bad-usage',
      `${String(language?.name)} specs cannot be mutated; these can: ${offered.join(', ')}`,
    );
  }
  for (const { name, values } of flags) {
    const rule = checker.grammar.rule(name, values);
    if (rule?.notInSweep ?? rule?.file === 'write') {
      throw new Refusal('bad-usage', `${name} is for a single check, and mutate runs one for each mutant`);
    }
  }
  return (await language.loadMutator()).mutator;
}

/** Checks in this process share one thread, so side by side they would only use up each other's time. */
function jobsFor({ path, planned }: Subject, { jobs, heap }: MutateSettings): number {
  const language = languageOf(path);
  return language && checkerNamed(language, planned.name ?? '')?.inProcess ? 1 : (jobs ?? defaultJobs(heap));
}
