import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { Mode } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { isFlag } from '../../engines/kit/flags.js';
import type { Question } from '../../engines/question.js';
import { languageOf } from '../../engines/registry.js';
import { renderResult } from '../report/result.js';
import { rulesOf } from '../spec/foreign-flags.js';
import { checkOptions, withModel, withProfile, withRunOptions, type Context, type RunFlags } from './options.js';
import { arrangeReports, perform } from './run.js';

export type CheckFlags = RunFlags & { model?: string };

const DESCRIPTIONS = {
  check: 'check one spec; a Quint spec is only sampled, unless you name an engine',
  verify: 'check one spec on the checker for its language, and give one verdict',
};

export function addCheckCommands(program: Command, context: Context): void {
  for (const mode of ['check', 'verify'] as const) {
    withModel(withProfile(withRunOptions(program.command(mode))))
      .description(DESCRIPTIONS[mode])
      .action(async (first: string, rest: string[], flags: CheckFlags) =>
        performCheck({ ...(await pickSpec([first, ...rest])), mode }, flags, context),
      );
  }
}

/** Checks one spec, or answers a question about it, with reports, progress and watching. */
export async function performCheck(
  { spec, args, mode, question }: { spec: string; args: string[]; mode: Mode; question?: Question },
  flags: CheckFlags,
  context: Context,
): Promise<void> {
  const { output } = context;
  const options = { ...checkOptions(flags, args, context), model: flags.model, question, findsProject: true };
  const folder = dirname(spec);
  const { checkSpec } = await import('../check/check.js');
  await arrangeReports(flags, [spec], context);
  await perform(
    {
      mode,
      folder,
      survey: () => Promise.resolve({ specs: [{ label: spec, path: spec, settings: options }], folders: [] }),
      run: (tally, watching) =>
        checkSpec(spec, mode, {
          ...options,
          signal: watching?.signal,
          onProgress: (progress) => Object.assign(tally, progress),
        }),
      render: (result) => renderResult(result, output.palette),
    },
    flags,
    output,
  );
}

/** The engine's flags may come first, and then only its extension tells the spec from their values. */
export async function pickSpec(words: string[]): Promise<{ spec: string; args: string[] }> {
  const takesFile = isFlag(words[0] ?? '')
    ? await Promise.all(
        words.map(async (word) => !word.includes('=') && (await rulesOf(word)).some(({ file }) => file)),
      )
    : [];
  const index = words.findIndex((word, at) => !isFlag(word) && (at === 0 || (languageOf(word) && !takesFile[at - 1])));
  const spec = words[index];
  if (spec === undefined) throw new Refusal('bad-usage', `no spec among the arguments: ${words.join(' ')}`);
  return { spec, args: words.toSpliced(index, 1) };
}
