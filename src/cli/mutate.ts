import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { MutateOptions, MutateSettings, MutationResult } from '../mutate/types.js';
import type { MutatedFolder } from '../sweep/mutate-all.js';
import { pickSpec } from './check.js';
import { takesFolder } from './folder.js';
import {
  checkOptions,
  collect,
  wholeNumber,
  withModel,
  withRunOptions,
  type Context,
  type RunFlags,
} from './options.js';
import type { Output } from './output.js';
import { inputsOf, perform, performOnce, type Tally } from './run.js';

type MutateFlags = RunFlags &
  Pick<MutateOptions, 'model' | 'minScore' | 'maxMutants' | 'sampleSeed' | 'writeTwin' | 'jobs'> & {
    exclude?: string[];
  };

/** The text that the mutants' locations refer to, by path. */
type Texts = Record<string, string>;

export function addMutateCommand(program: Command, context: Context): void {
  const { output } = context;
  withModel(withRunOptions(program.command('mutate'), 'json, stryker or html'))
    .description('put bugs into a passing model, or each in a folder, to show that each property catches one')
    .usage('[options] <spec or dir> [args...]')
    .option(
      '--min-score <percent>',
      "the least share of the mutants that must be killed (default: rsm.json's)",
      wholeNumber(0, 100),
    )
    .option('--max-mutants <n>', 'run an even sample of this size', wholeNumber(1))
    .option('--sample-seed <n>', 'picks that sample (default: 1)', wholeNumber(0))
    .option('--write-twin', 'save a killed mutant beside the spec, as its buggy twin')
    .option('--exclude <glob>', 'in a folder, the files or folders to leave out; repeatable', collect)
    .option('--jobs <n>', 'the most mutants at once (default: from cores and memory)', wholeNumber(1))
    .action(async (first: string, rest: string[], flags: MutateFlags) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      const isFolder = takesFolder(spec, flags, ['model', 'watch']);
      const { model, minScore, maxMutants, sampleSeed, writeTwin, jobs } = flags;
      const sources: Texts = {};
      const settings: MutateSettings = {
        ...checkOptions(flags, args, context),
        ...{ model, minScore, maxMutants, sampleSeed, writeTwin, jobs },
        findsProject: !isFolder,
        onSources: (texts) => Object.assign(sources, texts),
      };
      if (flags.report ?? output.underGithub) {
        const [{ openMutationReports }, { renderMutationMarkdown }, { addStepSummary }] = await Promise.all([
          import('../report/mutation/publish.js'),
          import('../report/mutation/markdown.js'),
          import('../report/step-summary.js'),
        ]);
        const write = openMutationReports(
          flags.report ?? [],
          await inputsOf([spec, flags.audit ?? []].flat(), context),
        );
        output.publish = (result: MutationResult | MutatedFolder) => {
          write({ result, sources });
          if (output.underGithub) addStepSummary(renderMutationMarkdown(result, sources));
          return [];
        };
      }
      await (isFolder ? mutateFolder : mutateOne)(spec, settings, sources, flags, output);
    });
}

function telling(tally: Tally): Pick<MutateSettings, 'onProgress' | 'onStatus'> {
  return {
    onProgress: ({ states }) => (tally.states = states),
    onStatus: (specs) => Object.assign(tally, { specs, states: undefined }),
  };
}

async function mutateOne(
  spec: string,
  settings: MutateSettings,
  sources: Texts,
  flags: MutateFlags,
  output: Output,
): Promise<void> {
  const { mutateSpec } = await import('../mutate/mutate.js');
  const { renderMutation } = await import('../report/mutation/terminal.js');
  const render = (result: MutationResult): string[] => renderMutation(result, sources, output.palette);
  const onPartial: MutateSettings['onPartial'] = (soFar) =>
    (output.partial = (interruption) => {
      const outcome = soFar(interruption);
      return { outcome, lines: render(outcome) };
    });
  await perform(
    {
      mode: 'verify',
      folder: dirname(spec),
      survey: () => Promise.resolve({ specs: [{ label: spec, path: spec, settings }], folders: [] }),
      run: (tally, watching) =>
        mutateSpec(spec, { ...settings, ...telling(tally), signal: watching?.signal, onPartial }),
      render,
    },
    flags,
    output,
  );
}

async function mutateFolder(
  folder: string,
  settings: MutateSettings,
  sources: Texts,
  { exclude }: MutateFlags,
  output: Output,
): Promise<void> {
  const { mutateAll } = await import('../sweep/mutate-all.js');
  const { renderMutatedFolder, renderMutatedModel } = await import('../report/mutation/terminal.js');
  const { palette } = output;
  await performOnce(
    output,
    (tally) =>
      mutateAll(folder, {
        ...settings,
        ...telling(tally),
        exclude,
        onResult: (model) => output.progress(renderMutatedModel(model, sources, palette)),
        onPartial: (soFar) =>
          (output.partial = (interruption) => {
            const outcome = soFar(interruption);
            const cut = outcome.results.filter(({ notRun }) => notRun !== undefined);
            const lines = cut.flatMap((model) => renderMutatedModel(model, sources, palette));
            return { outcome, lines: [...lines, ...renderMutatedFolder(outcome, palette)] };
          }),
      }),
    (outcome) => renderMutatedFolder(outcome, palette),
  );
}
