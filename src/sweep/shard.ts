/** Splits a sweep among machines. Each works out the same split from the same files. */
import { relative } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import type { FoundSpec } from '../spec/discovery.js';
import { digestOf, sha256 } from '../spec/inputs.js';
import { filesReadBy } from './routing.js';
import { typicalMs } from './schedule.js';
import type { Shard, SweepOptions } from './types.js';

export async function takeShard(
  folder: string,
  all: FoundSpec[],
  { index, count }: NonNullable<SweepOptions['shard']>,
  options: SweepOptions,
): Promise<{ specs: FoundSpec[]; shard: Shard }> {
  const { mode = 'check', strict = false, args = [] } = options;
  const contents = [];
  for (const { path } of all) {
    const { files } = await filesReadBy(path, mode, options);
    contents.push([relative(folder, path), files.map((file) => digestOf(file).sha256)]);
  }
  // Dealt out like cards, slow engines first. Measured times differ between machines, so they play no part.
  const dealt = new Set(
    all.toSorted((a, b) => typicalMs(b.path) - typicalMs(a.path)).filter((_, place) => place % count === index - 1),
  );
  const sweep = sha256(JSON.stringify([manifest.version, mode, strict, args, contents]));
  return { specs: all.filter((spec) => dealt.has(spec)), shard: { index, count, specs: all.length, strict, sweep } };
}

export function shareOf({ index, count, specs }: Shard): number {
  return Math.max(0, Math.ceil((specs - index + 1) / count));
}
