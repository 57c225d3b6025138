import { createReadStream } from 'node:fs';
import type { Job } from '../engine.js';
import type { Counterexample, Evidence } from '../evidence.js';
import { findCulprit } from '../kit/culprit.js';
import { flagValue, withoutFlags, type Flag } from '../kit/flags.js';
import { comparableTime } from '../kit/outcome.js';
import { isFile } from '../kit/source.js';
import { stage } from './command.js';
import { configText, namesIn } from './config.js';
import { grammar } from './flags.js';
import { loadModel } from './model.js';
import { staleTranslation } from './pluscal.js';
import { readRun } from './read.js';

export async function examine(job: Job): Promise<Evidence> {
  const model = loadModel(job.spec, job.flags, job.libraries);
  const staged = stage(job, model);
  const first = await job.run(staged.command(configText(model.config), job.flags));
  if (isFile(staged.printFile))
    for await (const text of createReadStream(staged.printFile, 'utf8')) job.echo?.(text as string);

  const evidence = {
    ...readRun(first, model, job.flags),
    fault: await staleTranslation(job, staged, model, first.stdout),
  };
  let found = evidence.counterexample;
  if (!found || evidence.fault) return evidence;

  // Reruns only improve the report. They leave alone the files that the first run wrote for the user.
  const quiet = job.flags.filter(({ name, values }) => !grammar.rule(name, values)?.notInHeader);
  const rerun = async (flags: Flag[], withoutProperties: string[]): Promise<Evidence> => {
    const command = staged.command(configText(model.config, withoutProperties), flags);
    return readRun(await job.run({ ...command, timeoutMs: comparableTime(first) }), model, flags);
  };

  // Several workers race, and the winner's trace need not be the shortest.
  const raced = (flagValue(job.flags, '-workers') ?? '1') !== '1';
  if (raced && !evidence.sampled && found.reason !== 'liveness-violated') {
    found = (await rerun(withoutFlags(quiet, '-workers'), [])).counterexample ?? found;
  }

  if (isAnonymous(found)) {
    const properties = namesIn(model.config, 'PROPERTY');
    found = await findCulprit(found, properties, async (kept) => {
      const again = await rerun(
        quiet,
        properties.filter((name) => !kept.includes(name)),
      );
      if (again.counterexample) return aboutProperty(again.counterexample) ? again.counterexample : 'unknown';
      return again.finished && !again.sampled ? 'hold' : 'unknown';
    });
  }
  return { ...evidence, counterexample: found };
}

function aboutProperty({ reason }: Counterexample): boolean {
  return reason !== 'deadlock' && reason !== 'assertion-failed';
}

function isAnonymous(found: Counterexample): boolean {
  return aboutProperty(found) && found.violated.length === 0;
}
