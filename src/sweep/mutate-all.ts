/** Mutates every model under a folder that should pass. */
import { Refusal, type Problem } from '../../engines/evidence.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { counted } from '../../engines/kit/text.js';
import { languageOf } from '../../engines/registry.js';
import { validateOptions } from '../check/options.js';
import { mutateSpec } from '../mutate/mutate.js';
import { failedMutation } from '../mutate/summary.js';
import type { MutateSettings, MutationResult } from '../mutate/types.js';
import { discover } from '../spec/discovery.js';
import { expectationOf } from '../spec/expectation.js';
import { identityOf, labelOf, traitsOf, type Identity } from '../verdict/label.js';
import { problemOf } from '../verdict/problem.js';
import { EXIT_CODES, SCHEMA_VERSION, type Verdict } from '../verdict/result.js';
import { runsOf, type Run } from './runs.js';
import type { SkippedFile, SweepOptions, SweepResult } from './types.js';

const WORST_FIRST: Verdict[] = ['ERROR', 'VIOLATION', 'UNPROVEN'];

export type MutatedModel = MutationResult & Identity;

export interface MutatedFolder extends Omit<SweepResult, 'results' | 'withoutTwin'> {
  results: MutatedModel[];
}

export interface MutateAllSettings extends Omit<MutateSettings, 'onPartial'>, Pick<SweepOptions, 'exclude'> {
  onResult?: (model: MutatedModel) => void;
  onPartial?: (soFar: (interruption: Problem) => MutatedFolder) => void;
}

/** Never rejects. The models take turns, since each keeps every core busy with its mutants. */
export async function mutateAll(given: string, options: MutateAllSettings = {}): Promise<MutatedFolder> {
  const { onResult, onPartial, ...shared } = options;
  const folder = resolveDotDot(given);
  const found: Found = { results: [], skipped: [], warnings: [] };
  const leaveOut = ({ identity, path }: Run, why: string): void =>
    void found.skipped.push({ path, reason: [traitsOf(identity) || [], why].flat().join(': ') });
  try {
    validateOptions(shared);
    const discovery = await discover(folder, { ...shared, mode: 'verify' });
    Object.assign(found, { skipped: discovery.skipped, warnings: discovery.warnings });
    const runs = (await runsOf(discovery, { ...shared, mode: 'verify' })).filter((run) => {
      const why = whyNotMutated(run);
      if (why) leaveOut(run, why);
      return !why;
    });
    for (const [at, run] of runs.entries()) {
      const named = (result: MutationResult): MutatedModel => ({ ...identityOf(run.identity), ...result });
      const announce = (soFar?: (interruption: Problem) => MutationResult): void =>
        onPartial?.((interruption) => {
          const results = [...found.results, ...(soFar ? [named(soFar(interruption))] : [])];
          const message = `${interruption.message}, with ${runs.length - at} of ${counted(runs.length, 'model')} unfinished`;
          return summarise({ ...found, results }, { ...interruption, message });
        });
      announce();
      const onStatus = (status: string): void => shared.onStatus?.(`${labelOf(run.identity)}, ${status}`);
      const result = run.fault
        ? failedMutation(run.fault)
        : await mutateSpec(run.path, { ...run.settings, onStatus, onPartial: announce });
      if (hasOnlyTests(result)) {
        leaveOut(run, 'it has only tests');
        continue;
      }
      found.results.push(named(result));
      found.warnings.push(...result.warnings.map((warning) => `${labelOf(run.identity)}: ${warning}`));
      onResult?.(named(result));
    }
    if (found.results.length === 0) throw new Refusal('bad-input', `${folder} holds no model that should pass`);
    return summarise(found);
  } catch (error) {
    return summarise(found, problemOf(error));
  }
}

type Found = Pick<MutatedFolder, 'results' | 'warnings'> & { skipped: SkippedFile[] };

/** Throws a Refusal for a broken `EXPECT`. */
function whyNotMutated({ path, header, model, fault }: Run): string | undefined {
  if (fault) return undefined;
  const { verdict } = model?.expect ?? expectationOf(path, header);
  if (verdict !== 'PASS') return `it expects ${verdict}`;
  return languageOf(path)?.loadMutator ? undefined : 'its language cannot be mutated';
}

/** A PASS has no `vacuity` only if there was no model to search. */
function hasOnlyTests({ original }: MutationResult): boolean {
  return original?.reason === 'verified' && original.vacuity === null && original.stats.distinctStates === null;
}

function summarise(found: Found, failure?: Problem): MutatedFolder {
  const { results, skipped } = found;
  const unread = skipped.filter(({ requested }) => requested).map(({ path }) => path);
  const verdicts = [...results.map(({ verdict }) => verdict), failure && 'ERROR', unread.length > 0 && 'UNPROVEN'];
  const verdict = WORST_FIRST.find((each) => verdicts.includes(each)) ?? 'PASS';
  const tallies = ['PASS', ...WORST_FIRST.toReversed()].flatMap((each) => {
    const count = results.filter((result) => result.verdict === each).length;
    return count > 0 ? `${count} ${each}` : [];
  });
  const left = unread.length > 0 ? `; the models of ${unread.join(', ')} were not taken` : '';
  const { reason = null, location } = failure ?? {};
  const message = failure
    ? (location ? `${location.file}:${location.line}: ` : '') + failure.message
    : `${counted(results.length, 'model')}: ${tallies.join(', ')}${left}`;
  return { schema: SCHEMA_VERSION, verdict, exitCode: EXIT_CODES[verdict], reason, message, ...found };
}
