import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { MutateOptions, MutateSettings, MutationResult } from '../mutate/types.js';
import { pickSpec } from './check.js';
import { checkOptions, wholeNumber, withModel, withRunOptions, type Context, type RunFlags } from './options.js';
import { inputsOf, perform } from './run.js';

type MutateFlags = RunFlags &
  Pick<MutateOptions, 'model' | 'minScore' | 'maxMutants' | 'sampleSeed' | 'writeTwin' | 'jobs'>;

export function addMutateCommand(program: Command, context: Context): void {
  const { output } = context;
  withModel(withRunOptions(program.command('mutate'), 'json, stryker or html'))
    .description('put bugs into a passing model, to show that each property catches one')
    .option('--min-score <percent>', 'the least share of the mutants that must be killed', wholeNumber(0, 100))
    .option('--max-mutants <n>', 'run an even sample of this size', wholeNumber(1))
    .option('--sample-seed <n>', 'picks that sample (default: 1)', wholeNumber(0))
    .option('--write-twin', 'save a killed mutant beside the spec, as its buggy twin')
    .option('--jobs <n>', 'the most mutants at once (default: from cores and memory)', wholeNumber(1))
    .action(async (first: string, rest: string[], flags: MutateFlags) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      const { model, minScore, maxMutants, sampleSeed, writeTwin, jobs } = flags;
      let sources: Record<string, string> = {};
      const settings: MutateSettings = {
        ...checkOptions(flags, args, context),
        ...{ model, minScore, maxMutants, sampleSeed, writeTwin, jobs },
        findsProject: true,
        onSources: (texts) => (sources = texts),
      };
      if (flags.report) {
        const { openMutationReports } = await import('../report/mutation/publish.js');
        const inputs = await inputsOf([spec, flags.audit ?? []].flat(), context);
        const write = openMutationReports(flags.report, inputs);
        output.publish = (result: MutationResult) => (write({ result, sources }), []);
      }
      const { mutateSpec } = await import('../mutate/mutate.js');
      const { renderMutation } = await import('../report/mutation/terminal.js');
      await perform(
        {
          mode: 'verify',
          folder: dirname(spec),
          survey: () => Promise.resolve({ specs: [{ label: spec, path: spec, settings }], folders: [] }),
          run: (tally, watching) =>
            mutateSpec(spec, {
              ...settings,
              signal: watching?.signal,
              onProgress: ({ states }) => (tally.states = states),
              onStatus: (specs) => Object.assign(tally, { specs, states: undefined }),
            }),
          render: (result) => renderMutation(result, sources, output.palette),
        },
        flags,
        output,
      );
    });
}
