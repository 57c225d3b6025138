import type { Command } from 'commander';
import { renderResult } from '../report/result.js';
import { renderEntry, renderSweep } from '../report/sweep.js';
import { wholeNumber, withJson, withReport, type Context } from './options.js';
import { arrangeReports } from './run.js';

export function addMergeCommand(program: Command, context: Context): void {
  const { output } = context;
  withReport(withJson(program.command('merge')))
    .description('give one verdict from the JSON reports of the shards of a sweep or a replay')
    .argument('<reports...>', "one for each shard; a number after them is a sweep's count")
    .option('--count <n>', 'the number of specs that the whole sweep must hold', wholeNumber(0))
    .action(async (words: string[], flags: { count?: number; report?: string[] }) => {
      const counts = flags.count === undefined && /^\d+$/.test(words.at(-1) ?? '');
      const files = counts ? words.slice(0, -1) : words;
      const { merge } = await import('../sweep/merge.js');
      await arrangeReports(flags, files, context);
      const result = merge(files, counts ? Number(words.at(-1)) : flags.count);
      if (!('results' in result)) {
        for (const warning of result.warnings) output.warn(warning);
        return output.finish(result, () => renderResult(result, output.palette));
      }
      output.progress(result.results.map((entry) => renderEntry(entry, output.palette)));
      output.finish(result, () => renderSweep(result, output.palette));
    });
}
