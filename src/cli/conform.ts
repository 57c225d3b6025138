import { InvalidArgumentError, type Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import type { ConformOptions } from '../conform/log-types.js';
import { renderResult } from '../report/result.js';
import { commaList, graphOptions, withGraphOptions, withReport, type Context, type GraphFlags } from './options.js';
import { arrangeReports, performOnce } from './run.js';

type LogFlags = GraphFlags & Pick<ConformOptions, 'hidden' | 'by' | 'ids' | 'midRun'>;

export function addConformCommand(program: Command, context: Context): void {
  const { output } = context;
  withReport(withGraphOptions(program.command('conform')))
    .description('check that logs, as JSON lines or ITF traces, are behaviours of a model')
    .usage('[options] <spec> <log>... [args...]')
    .option(
      '--ids <SET=pick>',
      "take a constant set from the log's values for these picks, given as a,b; repeatable",
      collectIds,
    )
    .option('--mid-run', 'let a run start in any reachable state')
    .option('--hidden <actions>', 'those that may happen without a line, given as a,b', commaList)
    .option('--by <field>', 'split the log into a run for each value of this field')
    .action(async (spec: string, rest: string[], flags: LogFlags) => {
      const firstFlag = rest.findIndex((word) => isFlag(word) && word !== '-');
      const [logs, args] = firstFlag < 0 ? [rest, []] : [rest.slice(0, firstFlag), rest.slice(firstFlag)];
      if (logs.length === 0 || isFlag(spec)) {
        throw new Refusal('bad-usage', "conform takes a spec, a log (or - for stdin), and then the engine's arguments");
      }
      const { hidden, by, ids, midRun } = flags;
      const { conformLog } = await import('../conform/conform.js');
      await arrangeReports(flags, [spec, ...logs], context);
      await performOnce(
        output,
        (tally) => conformLog(spec, logs, { ...graphOptions(flags, args, context, tally), hidden, by, ids, midRun }),
        (result) => renderResult(result, output.palette),
      );
    });
}

function collectIds(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, set, picks] = /^\s*([^=\s]+)\s*=(.*\S.*)$/.exec(text) ?? [];
  if (set === undefined || picks === undefined)
    throw new InvalidArgumentError('It takes a set and a pick, as in USERS=user.');
  return { ...earlier, [set]: commaList(picks, Object.hasOwn(earlier, set) ? earlier[set] : []) };
}
