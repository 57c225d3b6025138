import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { merge, replay } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { LIGHT_FILES, saved, shop, SHOP } from './shop.js';

async function shards(count, driver = shop, options = {}, spec = SHOP) {
  const results = [];
  for (let index = 1; index <= count; index++)
    results.push(await replay(spec, driver(index), { ...options, shard: { index, count } }));
  return results;
}
const right = () => shop();

test.for([1, 3, 12])('%i shards try what one replay tries, and none passes for the whole', async (count) => {
  const { message, coverage, warnings } = await replay(SHOP, shop(), { forbidden: true });
  const parts = await shards(count, right, { forbidden: true });
  for (const part of parts)
    expect(part).toMatchObject({ method: 'bounded', message: expect.stringMatching(/^shard \d+\/\d+ only, /) });
  const merged = await merge(parts.toReversed());
  expect(merged).toMatchObject({ verdict: 'PASS', method: 'exhaustive', message, coverage, warnings });
  expect(merged).not.toHaveProperty('shard');
});

test('a mismatch in one shard is the verdict, also beside a failure in another', async () => {
  const lax = () => shop({ expire: (due, { holder }) => holder !== 'bob' && due });
  const parts = await shards(12, lax);
  const passed = parts.findIndex(({ verdict }) => verdict === 'PASS');
  const broken = { reset: () => JSON.parse('{'), step: () => ({ refused: true }) };
  const failed = await replay(SHOP, broken, { shard: { index: 1, count: 12 } });
  expect([passed, failed.verdict]).toEqual([0, 'ERROR']);
  expect(await merge(parts.with(0, failed))).toMatchObject({ exitCode: 1, mismatch: { step: { action: 'expire' } } });
  expect(await merge((await shards(12, right)).with(0, failed))).toMatchObject({
    exitCode: 2,
    reason: 'driver-failed',
  });
});

test('a shard that is UNPROVEN makes the whole so', async () => {
  const parts = await shards(2, right, { maxStates: 3 });
  expect(await merge(parts)).toMatchObject({ exitCode: 3, reason: 'search-cut' });
});

test('a variable that only one shard reports was not compared everywhere', async () => {
  const busy = (await shards(8, right)).find(({ coverage }) => coverage.edges > 0).shard.index;
  const terse = (index) => {
    const program = shop();
    const step = (...asked) => {
      const { holder, sold, paid } = program.step(...asked).state;
      return { state: { holder, paid, sold: index === busy ? undefined : sold } };
    };
    return { ...program, step };
  };
  const uneven = await shards(8, terse);
  expect(new Set(uneven.map(({ verdict }) => verdict))).toEqual(new Set(['PASS']));
  expect(await merge(uneven)).toMatchObject({ message: expect.stringMatching(/reports sold, but|leaves out sold/) });
});

test('reports that are not those of one whole replay are an ERROR', async () => {
  const [one, two] = await shards(2, right);
  const [, probing] = await shards(2, right, { forbidden: true });
  const other = saved(`module m { var n: int action init = n' = 0 action step = n' = 1 - n }`);
  const [, foreign] = await shards(2, right, {}, other);
  for (const [reports, says] of [
    [[one], 'shard 2/2 is missing'],
    [[one, one, two], 'shard 1/2 is given twice'],
    [[one, probing], 'differ in their models, their options'],
    [[one, foreign], 'differ in their models'],
    [[one, (await shards(3, right))[1]], 'one of 2 shards, but'],
    [[one, await replay(SHOP, shop())], 'ran without --shard'],
    [[one, await replay('missing.qnt', shop(), { shard: two.shard })], 'a replay that failed'],
    [[one, { ...two, coverage: { ...two.coverage, edges: 99 } }], 'but the model has 8'],
    [[one, { schema: 1, results: [] }], 'not the JSON report of a replay'],
  ])
    expect(await merge(reports)).toMatchObject({ exitCode: 2, message: expect.stringContaining(says) });
  expect((await replay(SHOP, shop(), { shard: { index: 3, count: 2 } })).reason).toBe('bad-usage');
});

test('on the command line', async () => {
  const cwd = folderWith(LIGHT_FILES);
  const args = ['replay', 'light.sm.json', '--driver', `'${process.execPath}' driver.cjs step`, '--shard'];
  expect((await rsm([...args, '1/2', '--report', 'json=1.json'], { cwd })).stdout).toContain('PASS: shard 1/2 only');
  writeFileSync(join(cwd, '2.json'), JSON.stringify(await rsmJson([...args, '2/2'], { cwd })));
  expect(await rsm(['merge', '1.json', '2.json'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/PASS: the program follows the model on all 1 edge$/),
  });
  expect(await rsmJson(['merge', '1.json'], { cwd })).toMatchObject({ exitCode: 2, message: 'shard 2/2 is missing' });
});
