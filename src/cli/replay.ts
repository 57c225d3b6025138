import type { Command } from 'commander';
import { languageOf } from '../../engines/registry.js';
import type { ReplayOptions } from '../conform/replay-types.js';
import { renderResult } from '../report/result.js';
import { pickSpec } from './check.js';
import {
  commaList,
  graphOptions,
  parseDuration,
  parseShard,
  withGraphOptions,
  withReport,
  type Context,
  type GraphFlags,
} from './options.js';
import { arrangeReports, performOnce } from './run.js';

interface ReplayFlags extends GraphFlags, Pick<ReplayOptions, 'path' | 'shard'> {
  driver: string;
  forbidden?: true | string;
  replyTimeout?: number;
}

export function addReplayCommand(program: Command, context: Context): void {
  const { output } = context;
  const command = withReport(withGraphOptions(program.command('replay')));
  // In `--forbidden lock.qnt`, commander takes the spec for the option's value.
  command.registeredArguments[0]?.argOptional();
  const values: string[] = [];
  command
    .description('walk every step of a model through your program')
    .usage('[options] <spec> [args...]')
    .requiredOption('--driver <command>', 'the program, which answers JSON lines; it is run with no shell')
    .option('--forbidden [actions]', 'also try the steps that a state does not allow: all, or those of the actions a,b')
    .on('option:forbidden', (value: string | null) => value !== null && values.push(value))
    .option('--path <itf>', 'replay only this saved path, as --report itf=<file> writes it')
    .option('--shard <i/n>', 'replay one of n shares of the edges; rsm merge joins their reports', parseShard)
    .option('--reply-timeout <time>', 'the limit for each reply (default: 30s)', parseDuration)
    .action(async (first: string | undefined, rest: string[], flags: ReplayFlags) => {
      const taken = values.filter((value) => languageOf(value));
      const actions = values.filter((value) => !taken.includes(value)).flatMap((value) => commaList(value));
      const words = [...taken, ...(first === undefined ? [] : [first]), ...rest];
      if (words.length === 0) command.error("missing required argument 'spec'");
      const { spec, args } = await pickSpec(words);
      const { driver, path, shard, replyTimeout: replyTimeoutMs } = flags;
      const own = {
        forbidden: actions.length > 0 ? actions : flags.forbidden !== undefined,
        path,
        shard,
        replyTimeoutMs,
      };
      const { replaySpec } = await import('../conform/replay.js');
      await arrangeReports(flags, [spec, path ?? []].flat(), context);
      await performOnce(
        output,
        (tally) =>
          replaySpec(spec, driver, { ...graphOptions(flags, args, context, tally), ...own }, (done) =>
            Object.assign(tally, { specs: `${done.tried} of ${done.edges} edges`, states: undefined }),
          ),
        (result) => renderResult(result, output.palette),
      );
    });
}
