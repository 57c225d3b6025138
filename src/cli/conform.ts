import type { Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import type { ConformOptions } from '../conform/types.js';
import { renderResult } from '../report/result.js';
import { commaList, graphOptions, withGraphOptions, withReport, type Context, type GraphFlags } from './options.js';
import { arrangeReports, performOnce } from './run.js';

export function addConformCommand(program: Command, context: Context): void {
  const { output } = context;
  withReport(withGraphOptions(program.command('conform')))
    .description('check that the runs in a log of JSON lines are behaviours of a model')
    .usage('[options] <spec> <log> [args...]')
    .option('--hidden <actions>', 'those that may happen without a line, given as a,b', commaList)
    .option('--by <field>', 'split the log into a run for each value of this field')
    .action(async (first: string, rest: string[], flags: GraphFlags & Pick<ConformOptions, 'hidden' | 'by'>) => {
      const [log, ...args] = rest;
      if (log === undefined || isFlag(first) || (isFlag(log) && log !== '-')) {
        throw new Refusal('bad-usage', "conform takes a spec, a log (or - for stdin), and then the engine's arguments");
      }
      const { hidden, by } = flags;
      const { conformLog } = await import('../conform/conform.js');
      await arrangeReports(flags, [first, log], context);
      await performOnce(
        output,
        (tally) => conformLog(first, log, { ...graphOptions(flags, args, context, tally), hidden, by }),
        (result) => renderResult(result, output.palette),
      );
    });
}
