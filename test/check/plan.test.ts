import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE } from '../../src/agent/tools/machine-help.js';
import { checkSpec } from '../../src/check/check.js';
import { digestsOf, plan } from '../../src/check/plan.js';
import { folderWith } from '../support/cli.js';

const module = (name, body = '') => `---- MODULE ${name} ----\n${body}\n====\n`;

test('an overlay decides the verdict and the key, and leaves the folder alone', async () => {
  const folder = folderWith({ 'a.sm.json': JSON.stringify(EXAMPLE) });
  const spec = join(folder, 'a.sm.json');
  const overlay = { [spec]: JSON.stringify({ ...EXAMPLE, transitions: EXAMPLE.transitions.slice(0, 2) }) };
  expect(await checkSpec(spec, 'check')).toMatchObject({ verdict: 'VIOLATION' });
  expect(await checkSpec(spec, 'check', { overlay })).toMatchObject({ verdict: 'PASS', cached: false });
  expect(await checkSpec(spec, 'check', { overlay })).toMatchObject({ verdict: 'PASS', cached: true });
  expect(await checkSpec(spec, 'check')).toMatchObject({ verdict: 'VIOLATION', cached: true });
  expect(readdirSync(folder)).toEqual(['a.sm.json']);
});

test('an overlay may import a file that exists only in memory', async () => {
  const folder = folderWith({ 'A.tla': module('A'), 'A.cfg': 'INIT I' });
  const [spec, config, added] = ['A.tla', 'A.cfg', 'B.tla'].map((name) => join(folder, name));
  const planned = await plan(spec, 'check', { overlay: { [spec]: module('A', 'EXTENDS B'), [added]: module('B') } });
  expect(digestsOf(planned)).toEqual([spec, added, config].map((path) => ({ path, sha256: expect.any(String) })));
});
