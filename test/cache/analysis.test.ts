import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readEntry, writeEntry } from '../../src/cache/store.js';
import { checkSpec } from '../../src/check/check.js';
import { folderWith } from '../support/cli.js';

const limit = (value) => `module limit { pure val LIMIT = ${value} }`;
const RING = `module ring {
  import limit.* from "./limit"
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % LIMIT
  val natural = n >= 0
  val small = n < 3
}`;

afterEach(() => vi.unstubAllEnvs());

function project() {
  const [folder, cache] = [folderWith({ 'ring.qnt': RING, 'limit.qnt': limit(3) }), folderWith()];
  vi.stubEnv('RSM_CACHE_DIR', cache);
  const results = join(cache, 'results');
  return {
    setLimit: (value) => writeFileSync(join(folder, 'limit.qnt'), limit(value)),
    check: (invariant, settings) =>
      checkSpec(join(folder, 'ring.qnt'), 'verify', {
        engine: 'builtin',
        args: ['--invariant', invariant],
        ...settings,
      }),
    /** The files of the cache that hold an analysis. */
    analyses: () =>
      (existsSync(results) ? readdirSync(results, { recursive: true }) : [])
        .filter((name) => name.includes('/') && typeof readEntry(basename(name)) === 'string')
        .map((name) => join(results, name)),
  };
}

/** A project whose limit is 4, with the analyses of that and of the earlier limit of 3. */
async function editedProject() {
  const made = project();
  await made.check('natural');
  const [earlier] = made.analyses();
  made.setLimit(4);
  expect((await made.check('natural')).stats.distinctStates).toBe(4);
  return { ...made, earlier, current: made.analyses().find((path) => path !== earlier) };
}

test('one analysis serves every property, and Quint still audits the search', async () => {
  const { check, analyses } = project();
  await check('natural');
  expect(await check('small')).toMatchObject({ verdict: 'PASS', secondOpinion: { engine: 'quint-evaluator' } });
  expect(await check('n + 1 < LIMIT')).toMatchObject({ verdict: 'VIOLATION' });
  expect(await check('n + 1')).toMatchObject({ verdict: 'ERROR', reason: 'bad-usage' });
  expect(analyses()).toHaveLength(1);
});

test('it is read with the cache, and not without', async () => {
  const { check, earlier, current } = await editedProject();
  writeEntry(basename(current), readEntry(basename(earlier)));
  expect((await check('small', { cache: false })).verdict).toBe('VIOLATION');
  expect((await check('n > -1')).stats.distinctStates).toBe(3);
});

test('nothing is written without the cache', async () => {
  const { check, analyses } = project();
  await check('natural', { cache: false });
  expect(analyses()).toEqual([]);
});

test.each([
  ['belongs to other files', (current, earlier) => writeFileSync(current, readFileSync(earlier))],
  ['is damaged', (current) => writeFileSync(current, readFileSync(current).subarray(0, -9))],
  [
    'was cut short before it was stored',
    (current) => writeEntry(basename(current), readEntry(basename(current)).slice(0, -40)),
  ],
])('one that %s is made anew', async (_, spoil) => {
  const { check, earlier, current } = await editedProject();
  const sound = readEntry(basename(current));
  spoil(current, earlier);
  expect((await check('small')).verdict).toBe('VIOLATION');
  expect(readEntry(basename(current))).toBe(sound);
});
