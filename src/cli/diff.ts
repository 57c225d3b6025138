import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import type { Baseline, DiffResult } from '../diff/types.js';
import {
  collect,
  graphOptions,
  wholeNumber,
  withEngineOptions,
  withModelOptions,
  withReport,
  type Context,
  type GraphFlags,
} from './options.js';
import { inputsOf, performOnce } from './run.js';

type DiffFlags = GraphFlags & { base?: string; exclude?: string[] };

export function addDiffCommand(program: Command, context: Context): void {
  const { output } = context;
  const command = program
    .command('diff')
    .description("show what a change did to a model's behaviours, actions and properties")
    .usage('[options] <old> <new> | <spec or dir> --base <ref>')
    .argument('<paths...>', 'two specs or two folders, or one with --base')
    .option('--base <ref>', 'take the old version from this git commit; the working tree is not touched')
    .option('--max-states <n>', 'the most states to explore in each version (default: 100000)', wholeNumber(1))
    .option('--exclude <glob>', 'files or folders to leave out; repeatable', collect)
    .option('--model <name>', 'the model of rsm.json to compare, where the spec has several')
    .option('--engine <name>', 'the checker that makes the state graphs (default: the built-in one, where it can)')
    .option('--strict', 'exit 3 if the versions agree only within a declared bound')
    .option('--heap <size>', 'the memory that each search may take, such as 512m or 8g')
    .option('--no-cache', 'neither read nor write the cache');
  withReport(withEngineOptions(withModelOptions(command)), 'markdown or json').action(
    async (words: string[], flags: DiffFlags) => {
      const { base, exclude, report = [] } = flags;
      const { paths, args } = splitPaths(words, base === undefined ? 2 : 1);
      const baseline: Baseline = base === undefined ? String(paths[0]) : { base };
      if (report.length > 0 || output.underGithub) {
        const { addDiffToSummary, openDiffReports } = await import('../report/diff/publish.js');
        const write = openDiffReports(report, await inputsOf(paths, context));
        output.publish = (result: DiffResult) => {
          write(result);
          if (output.underGithub) addDiffToSummary(result);
          return [];
        };
      }
      const [{ diffVersions }, { renderDiff }] = await Promise.all([
        import('../diff/diff.js'),
        import('../report/diff/terminal.js'),
      ]);
      await performOnce(
        output,
        (tally) =>
          diffVersions(baseline, String(paths.at(-1)), { ...graphOptions(flags, args, context, tally), exclude }),
        (result) => renderDiff(result, output.palette),
      );
    },
  );
}

/** The paths come before the engine's flags. Where they come after, they are the last words that name something. */
function splitPaths(words: string[], count: number): { paths: string[]; args: string[] } {
  const leading = words.slice(0, words.some(isFlag) ? words.findIndex(isFlag) : undefined);
  const paths = leading.length > 0 ? leading : words.slice(-count).filter(existsSync);
  if (paths.length !== count)
    throw new Refusal('bad-usage', 'diff takes <old> <new>, or one spec or folder with --base <ref>');
  return { paths, args: leading.length > 0 ? words.slice(count) : words.slice(0, -count) };
}
