/** What a check and a sweep share on the command line: reports, progress and watching. */
import { Refusal, type Phase } from '../../engines/evidence.js';
import type { CheckOrSweep } from '../report/formats/cases.js';
import { duration, progressText } from '../report/text.js';
import type { Watched } from '../sweep/watch.js';
import type { Context, RunFlags } from './options.js';
import type { Output } from './output.js';

const TICK_MS = 250;

export interface Tally {
  specs?: string;
  states?: number;
  phase?: Phase;
}

type Outcome = Pick<CheckOrSweep, 'exitCode' | 'warnings'>;

export interface Work<T extends Outcome> extends Omit<Watched, 'round'> {
  run(tally: Tally, watching?: { unchanged: ReadonlySet<string>; signal: AbortSignal }): Promise<T>;
  render(outcome: T): string[];
}

export async function arrangeReports(
  { report = [], audit }: Pick<RunFlags, 'report' | 'audit'>,
  inputs: string[],
  context: Context,
): Promise<void> {
  const { output } = context;
  if (report.length === 0 && !output.underGithub) return;
  const { prepareReports } = await import('../report/publish.js');
  output.publish = prepareReports(report, await inputsOf([...inputs, audit ?? []].flat(), context));
}

/** What no report may replace: the files that the command names, and those that they lead to. */
export async function inputsOf(named: string[], { words }: Context): Promise<string[]> {
  const { furtherInputs } = await import('./inputs.js');
  return [...named, ...(await furtherInputs(words))];
}

/** An outcome that comes after `signal` is not shown. */
export async function performOnce<T extends Outcome>(
  output: Output,
  run: (tally: Tally) => Promise<T>,
  render: (outcome: T) => string[],
  signal?: AbortSignal,
): Promise<void> {
  const outcome = await withStatus(output, run);
  if (signal?.aborted) return;
  for (const warning of outcome.warnings) output.warn(warning);
  output.finish(outcome, () => render(outcome));
}

export async function perform<T extends Outcome>(work: Work<T>, flags: RunFlags, output: Output): Promise<void> {
  const once = (watching?: Parameters<Work<T>['run']>[1]): Promise<void> =>
    performOnce(
      output,
      (tally) => work.run(tally, watching),
      (outcome) => work.render(outcome),
      watching?.signal,
    );
  if (!flags.watch) return once();
  if (output.json)
    throw new Refusal('bad-usage', '--json prints one object, so it cannot go with --watch; use --report json=<file>');

  const { watch } = await import('../sweep/watch.js');
  await watch({
    ...work,
    async round(unchanged, signal) {
      output.reopen();
      await once({ unchanged, signal });
      if (!signal.aborted) for (const line of ['', 'Watching for changes; Ctrl-C ends it.', '']) output.note(line);
    },
  });
}

async function withStatus<T>(output: Output, work: (tally: Tally) => Promise<T>): Promise<T> {
  const [started, tally] = [performance.now(), {} as Tally];
  const timer = setInterval(() => {
    const { specs, states, phase } = tally;
    const facts = [specs, states && progressText({ states, phase }), duration(Math.round(performance.now() - started))];
    output.status(`checking: ${facts.filter(Boolean).join(', ')}`);
  }, TICK_MS);
  try {
    return await work(tally);
  } finally {
    clearInterval(timer);
  }
}
