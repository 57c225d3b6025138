/** Splits a sweep among machines. Each works out the same split from the same files. */
import { relative } from 'node:path';
import { sha256 } from '../../engines/kit/sources.js';
import manifest from '../../package.json' with { type: 'json' };
import { digestsOf, plan } from '../check/plan.js';
import { argumentsOf } from '../spec/own-flags.js';
import { termsOf, type Run } from './runs.js';
import { typicalMs } from './schedule.js';
import { tooLargeIn, uncheckedIn } from './summary.js';
import type { Shard, SkippedFile, SweepOptions } from './types.js';

export async function takeShard(
  folder: string,
  all: Run[],
  skipped: SkippedFile[],
  { index, count }: NonNullable<SweepOptions['shard']>,
  options: SweepOptions,
): Promise<{ specs: Run[]; shard: Shard }> {
  const { mode = 'check', strict = false } = options;
  const contents = [];
  for (const run of all) {
    const { path, settings } = run;
    const digests = digestsOf(await plan(path, mode, settings));
    contents.push([relative(folder, path), digests.map((each) => each.sha256), termsOf(run)]);
  }
  if (strict) contents.push(...[...uncheckedIn(skipped), ...tooLargeIn(skipped)].map((path) => relative(folder, path)));
  contents.push(...skipped.filter(({ requested }) => requested).map(({ path }) => relative(folder, path)));
  // Dealt out like cards, slow engines first. Measured times differ between machines, so they play no part.
  const dealt = new Set(
    all
      .toSorted((a, b) => typicalMs(b.path, b.settings.engine) - typicalMs(a.path, a.settings.engine))
      .filter((_, place) => place % count === index - 1),
  );
  const sweep = sha256(JSON.stringify([manifest.version, mode, strict, argumentsOf(options), contents]));
  return { specs: all.filter((spec) => dealt.has(spec)), shard: { index, count, specs: all.length, strict, sweep } };
}

export function shareOf({ index, count, specs }: Shard): number {
  return Math.max(0, Math.ceil((specs - index + 1) / count));
}
