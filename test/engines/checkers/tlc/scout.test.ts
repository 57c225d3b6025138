/** What the built-in checker tells TLC's driver of a model, so that TLC need not search it twice. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Scout } from '../../../../engines/checkers/tlc/scout.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { inquire } from '../../../../src/check/examine.js';
import { plan } from '../../../../src/check/plan.js';
import { folderWith } from '../../../support/cli.js';
import { tla } from '../../../support/tla.js';

async function scouting(body, config, ask) {
  const path = join(folderWith({ 'M.tla': tla('M', `EXTENDS Integers, TLC\n${body}`), 'M.cfg': config }), 'M.tla');
  const settings = { engine: 'builtin', cache: false };
  const planned = await plan(path, 'verify', settings);
  const inquiry = { ask: async (job) => ({ answer: await ask(new Scout(job), loadModel(job.spec, job)) }) };
  return (await inquire(planned, settings, inquiry)).evidence.answer;
}

const counter = (
  top,
  other,
) => `VARIABLE x\nInit == x = 0\nUp == x < ${top} /\\ x' = x + 1\nOther == ${other} /\\ x' = 0
Next == Up \\/ Other\nSafe == x >= 0`;
const CONFIG = 'INIT Init NEXT Next INVARIANT Safe CHECK_DEADLOCK FALSE';
const deadActions = (scout, model) => scout.deadActions(model);

test('a small model is not large', async () => {
  expect(await scouting(counter(9, 'x = 9'), CONFIG, (scout) => scout.isLarge())).toBe(false);
});

test('the search for actions ends once all have fired, even in a model without end', async () => {
  expect(await scouting(counter('x + 1', 'x = 300000'), CONFIG, deadActions)).toEqual([]);
});

test('an action is dead only after a whole search', async () => {
  expect(await scouting(counter(600_000, 'x < 0'), CONFIG, deadActions)).toEqual(['Other']);
  expect(await scouting(counter(9, '1 \\div (5 - x) < 0'), CONFIG, deadActions)).toBeUndefined();
});

test('of a model that it cannot read, it claims nothing', async () => {
  const asked = async (scout, model) => [
    await scout.isLarge(),
    await scout.canFollow(),
    await scout.deadActions(model),
  ];
  expect(await scouting(counter(9, 'TLCSet(1, x)'), CONFIG, asked)).toEqual([false, false, undefined]);
});
