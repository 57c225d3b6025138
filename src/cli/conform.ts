import type { Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import type { ConformOptions } from '../conform/types.js';
import { renderResult } from '../report/result.js';
import { pickSpec } from './check.js';
import {
  commaList,
  graphOptions,
  parseDuration,
  withGraphOptions,
  withReport,
  type Context,
  type GraphFlags,
} from './options.js';
import { arrangeReports, performOnce } from './run.js';

interface ReplayFlags extends GraphFlags {
  driver: string;
  forbidden?: boolean;
  replyTimeout?: number;
}

export function addConformanceCommands(program: Command, context: Context): void {
  const { output } = context;
  withReport(withGraphOptions(program.command('replay')))
    .description('walk every step of a model through your program')
    .requiredOption('--driver <command>', 'the program, which answers JSON lines; it is run with no shell')
    .option('--forbidden', 'also try the steps that a state does not allow, which it must refuse')
    .option('--reply-timeout <time>', 'the limit for each reply (default: 30s)', parseDuration)
    .action(async (first: string, rest: string[], flags: ReplayFlags) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      const { driver, forbidden, replyTimeout: replyTimeoutMs } = flags;
      const { replaySpec } = await import('../conform/replay.js');
      await arrangeReports(flags, [spec], context);
      await performOnce(
        output,
        (tally) =>
          replaySpec(
            spec,
            driver,
            { ...graphOptions(flags, args, context, tally), forbidden, replyTimeoutMs },
            (done) => Object.assign(tally, { specs: `${done.tried} of ${done.edges} edges`, states: undefined }),
          ),
        (result) => renderResult(result, output.palette),
      );
    });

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
