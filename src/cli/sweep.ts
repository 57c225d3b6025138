import type { Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import { renderEntry, renderSweep } from '../report/sweep.js';
import { checkOptions, collect, withRunOptions, type Context, type RunFlags } from './options.js';

interface SweepFlags extends RunFlags {
  exclude?: string[];
  include?: string[];
}

export function addSweepCommands(program: Command, context: Context): void {
  const { output } = context;
  for (const mode of ['check', 'verify'] as const) {
    withRunOptions(program.command(`${mode}-all`))
      .description(`${mode} every spec under a folder; those named "buggy" must violate`)
      .argument('<dir>', 'the folder to sweep')
      .argument('[n]', 'the number of specs that it must hold')
      .option('--exclude <glob>', 'files or folders to leave out; repeatable', collect)
      .option('--include <glob>', 'the .smt2 and .lean files to take as well; repeatable', collect)
      .allowExcessArguments()
      .action(async (folder: string, _count: unknown, flags: SweepFlags, command: Command) => {
        const { count, args } = splitCount(folder, command.args.slice(1));
        const { sweep } = await import('../index.js');
        const result = await sweep(folder, {
          ...checkOptions(flags, args, context),
          mode,
          count,
          exclude: flags.exclude,
          include: flags.include,
          onResult(entry) {
            output.progress([renderEntry(entry, output.palette)]);
            for (const warning of entry.warnings) output.warn(naming(entry.spec ?? '', warning));
          },
        });
        for (const warning of result.warnings) output.warn(warning);
        output.finish(result, () => renderSweep(result, output.palette));
      });
  }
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
