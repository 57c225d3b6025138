/** Gets the evidence for a plan: from the cache where that is sound, else from the checker. */
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { impurityOf, type CacheEntry, type Job } from '../../engines/checker.js';
import type { Evidence } from '../../engines/evidence.js';
import { PROFILE_FLAG } from '../../engines/kit/profile.js';
import type { Constant } from '../../engines/language.js';
import { keyOf } from '../cache/key.js';
import { readEntry, writeEntry } from '../cache/store.js';
import { withHost } from '../run/host.js';
import { locateTool } from '../run/tools.js';
import { namingFullDisk } from './full-disk.js';
import { timeoutOf, type Settings } from './options.js';
import { digestsOf, type SoundPlan } from './plan.js';
import { withShortfall } from './shortfall.js';

export interface Examination<E extends Evidence = Evidence> {
  evidence: E;
  cached: boolean;
  /** Stores the evidence, if it may be. */
  keep?: () => void;
}

/** What is wanted of the checker. */
export interface Inquiry<E extends Evidence> {
  /** Sets its answers apart in the cache. */
  key?: string;
  ask(job: Job): Promise<E>;
}

export function examine(
  plan: SoundPlan,
  settings: Settings,
  onCommand: (argv: string[]) => void,
): Promise<Examination> {
  return inquire(plan, settings, { ask: (job) => plan.checker.examine(job) }, onCommand);
}

export async function inquire<E extends Evidence>(
  plan: SoundPlan,
  settings: Settings,
  inquiry: Inquiry<E>,
  onCommand?: (argv: string[]) => void,
): Promise<Examination<E>> {
  const { heap, threads, onOutput, onProgress, onNotice, signal, services, cores = availableParallelism } = settings;
  const key = settings.cache === false ? undefined : keyOfPlan(plan, settings, inquiry.key);
  // Whoever asks for the checker's output wants the checker to run.
  const stored = key && !onOutput && readEntry(key);
  if (stored) return { evidence: stored as E, cached: true };

  const [started, timeoutMs] = [performance.now(), timeoutOf(settings)];
  const copied: string[] = [];
  const onCopy = (original: string): void => void copied.push(resolve(original));
  const startupFile: Job['startupFile'] = settings.coldStart
    ? undefined
    : async (file) => (await import('../run/startup-files.js')).obtainStartupFile(file);
  const evidence = await withHost({ timeoutMs, onOutput, onProgress, onNotice, onCommand, onCopy, signal }, (host) =>
    namingFullDisk(() =>
      inquiry.ask({
        ...host,
        ...plan.task,
        mutant: settings.mutant,
        question: settings.question,
        standsIn: plan.standsInFor !== undefined,
        wantsSecondOpinion: settings.secondOpinion !== false,
        deadline: Date.now() + timeoutMs,
        cores: threads === undefined ? cores : () => threads,
        heap,
        echo: onOutput,
        services,
        startupFile,
        cacheEntry: settings.cache === false ? undefined : (inputs) => entryFor(plan, inputs),
      }),
    ),
  );

  // A counterexample stands when time runs out, but more time could tell more about it.
  const inTime = performance.now() - started < timeoutMs;
  const keep = (): void => {
    const listed = plan.inputs.files.map((path) => resolve(path));
    const asPlanned = copied.every((path) => listed.includes(path)) && plan.sources.isCurrent();
    if (key && inTime && asPlanned && key === keyOfPlan(plan, settings, inquiry.key))
      writeEntry(key, evidence, onNotice);
  };
  const constants = (): Constant[] => plan.language.constants?.list(plan.task) ?? [];
  const canProfile = plan.checker.grammar.rule(PROFILE_FLAG) !== undefined && !settings.question;
  return { evidence: { ...evidence, ...withShortfall(evidence, constants, canProfile) }, cached: false, keep };
}

function entryFor({ checker }: SoundPlan, inputs: unknown[]): CacheEntry | undefined {
  const key = keyOf([], checker.programs({ locate: locateTool }), inputs);
  if (key === undefined) return undefined;
  return { read: () => readEntry(key) as string | undefined, write: (content) => writeEntry(key, content) };
}

/** Undefined where a run must really happen: it is random, it has effects, or nobody knows what it reads. */
function keyOfPlan(
  plan: SoundPlan,
  { strict = false, heap, constants, mutant, question, secondOpinion = true }: Settings,
  inquiry?: string,
): string | undefined {
  const { checker, name, standsInFor, flags, inputs } = plan;
  const { libraries, config } = plan.task;
  const plain = flags.every((flag) => {
    const rule = checker.grammar.rule(flag.name, flag.values);
    return rule && !rule.notInHeader && !rule.unvetted;
  });
  if (!plain || impurityOf(inputs) || question?.kind === 'simulate') return undefined;
  try {
    const programs = checker.programs({ locate: locateTool });
    return keyOf(digestsOf(plan), programs, [
      name,
      standsInFor,
      secondOpinion,
      flags,
      libraries,
      config,
      constants,
      strict,
      heap,
      mutant && [mutant.only],
      question,
      inquiry,
    ]);
  } catch {
    // The checker will meet the same fault, and report it.
    return undefined;
  }
}
