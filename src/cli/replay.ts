import type { Command } from 'commander';
import { languageOf } from '../../engines/registry.js';
import type { ReplayOptions } from '../conform/replay-types.js';
import { renderResult } from '../report/result.js';
import { renderEntry, renderSweep } from '../report/sweep.js';
import { labelOf } from '../verdict/label.js';
import { pickSpec } from './check.js';
import { isDirectory, takesFolder } from './folder.js';
import {
  collect,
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
  driver?: string;
  exclude?: string[];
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
    .description(
      'walk every step of a model through your program; for a folder, through each driver that rsm.json names',
    )
    .usage('[options] <spec or dir> [args...]')
    .option('--driver <command>', 'the program, which answers JSON lines; it is run with no shell')
    .option('--forbidden [actions]', 'also try the steps that a state does not allow: all, or those of the actions a,b')
    .on('option:forbidden', (value: string | null) => value !== null && values.push(value))
    .option('--path <itf>', 'replay only this saved path, as --report itf=<file> writes it')
    .option('--shard <i/n>', 'replay one of n shares of the edges; rsm merge joins their reports', parseShard)
    .option('--exclude <glob>', 'in a folder, the files or folders to leave out; repeatable', collect)
    .option('--reply-timeout <time>', 'the limit for each reply (default: 30s)', parseDuration)
    .action(async (first: string | undefined, rest: string[], flags: ReplayFlags) => {
      const taken = values.filter(
        (value) =>
          Boolean(languageOf(value)) || (first === undefined && isDirectory(value) && !values.some(languageOf)),
      );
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
      if (takesFolder(spec, flags, ['driver', 'path', 'shard', 'model'])) {
        const { replayAll } = await import('../sweep/replay-all.js');
        await arrangeReports(flags, [], context);
        return performOnce(
          output,
          (tally) =>
            replayAll(spec, {
              ...graphOptions(flags, args, context, tally),
              forbidden: own.forbidden || undefined,
              replyTimeoutMs,
              exclude: flags.exclude,
              onResult(entry) {
                output.progress([renderEntry(entry, output.palette)]);
                for (const warning of entry.warnings) output.warn(`${labelOf(entry)}: ${warning}`);
              },
            }),
          (result) => renderSweep(result, output.palette),
        );
      }
      if (driver === undefined) return command.error("required option '--driver <command>' not specified");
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
