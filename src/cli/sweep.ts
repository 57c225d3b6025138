import type { Command } from 'commander';
import type { Mode } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import { counted } from '../../engines/kit/text.js';
import { renderProfile } from '../report/profile.js';
import { renderEntry, renderSweep } from '../report/sweep.js';
import type { SweepEntry, SweepOptions, SweepResult } from '../sweep/types.js';
import { labelOf } from '../verdict/label.js';
import {
  checkOptions,
  collect,
  parseShard,
  wholeNumber,
  withProfile,
  withRunOptions,
  type Context,
  type RunFlags,
} from './options.js';
import type { Output } from './output.js';
import { arrangeReports, perform, type Work } from './run.js';

type SweepFlags = RunFlags & Pick<SweepOptions, 'exclude' | 'include' | 'jobs' | 'shard'>;

export function addSweepCommands(program: Command, context: Context): void {
  const { output } = context;
  for (const mode of ['check', 'verify'] as const) {
    withProfile(withRunOptions(program.command(`${mode}-all`)))
      .description(`${mode} every spec under a folder; those named "buggy" must violate`)
      .argument('<dir>', 'the folder to sweep')
      .argument('[n]', 'the number of specs that it must hold')
      .option('--exclude <glob>', 'files or folders to leave out; repeatable', collect)
      .option('--include <glob>', 'the .smt2 and .lean files to take as well; repeatable', collect)
      .option('--jobs <n>', 'the most specs at once (default: from cores and memory)', wholeNumber(1))
      .option('--shard <i/n>', 'check one of n shares of the specs; rsm merge joins their reports', parseShard)
      .allowExcessArguments()
      .action(async (folder: string, _count: unknown, flags: SweepFlags, command: Command) => {
        const { count, args } = splitCount(folder, command.args.slice(1));
        const { exclude, include, jobs, shard } = flags;
        const options = { ...checkOptions(flags, args, context), mode, count, exclude, include, jobs, shard };
        await arrangeReports(flags, [], context);
        await perform(sweeping(folder, options, output), flags, output);
      });
  }
}

function sweeping(folder: string, options: SweepOptions & { mode: Mode }, output: Output): Work<SweepResult> {
  const latest = new Map<string, SweepEntry>();
  return {
    mode: options.mode,
    folder,
    async survey() {
      const { discover } = await import('../spec/discovery.js');
      const { runsOf, termsOf } = await import('../sweep/runs.js');
      const discovery = await discover(folder, options).catch(() => undefined);
      const runs = discovery ? await runsOf(discovery, options).catch(() => []) : [];
      const specs = runs.map((run) => ({ ...run, label: labelOf(run.identity), terms: termsOf(run) }));
      return { specs, folders: discovery?.folders ?? [folder] };
    },
    async run(tally, watching) {
      const { sweep } = await import('../sweep/sweep.js');
      const known = (label: string): SweepEntry | undefined =>
        watching?.unchanged.has(label) ? latest.get(label) : undefined;
      return sweep(folder, {
        ...options,
        signal: watching?.signal,
        known,
        onProgress: (progress) => Object.assign(tally, progress),
        onDone: (done, total) =>
          Object.assign(tally, {
            specs: `${done} of ${counted(total, 'spec')} done`,
            states: undefined,
            phase: undefined,
          }),
        onResult(entry) {
          const spec = labelOf(entry);
          if (known(spec) || watching?.signal.aborted) return;
          if (watching) latest.set(spec, entry);
          output.progress([renderEntry(entry, output.palette), ...renderProfile(entry.profile, output.palette).flat()]);
          for (const warning of entry.warnings) output.warn(naming(spec, warning));
        },
      });
    },
    render: (result) => renderSweep(result, output.palette),
  };
}

function splitCount(folder: string, words: string[]): { count: number | undefined; args: string[] } {
  if (isFlag(folder)) throw new Refusal('bad-usage', `unknown option '${folder}'`);
  const [first, second] = words;
  if (first === undefined || isFlag(first)) return { count: undefined, args: words };
  if (!/^\d+$/.test(first)) throw new Refusal('bad-usage', `the count must be a whole number, not "${first}"`);
  if (second !== undefined && !isFlag(second)) throw new Refusal('bad-usage', `unexpected argument "${second}"`);
  return { count: Number(first), args: words.slice(1) };
}

function naming(spec: string, warning: string): string {
  return warning.startsWith(spec) ? warning : `${spec}: ${warning}`;
}
