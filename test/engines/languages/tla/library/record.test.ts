/** `RSM_RECORD_LIBRARY=<the jar of CommunityModules>` writes into values.txt what the real TLC gives for each expression. */
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith, rsm } from '../../../../support/cli.js';
import { CASES, ERROR, GROUPS, specWith, VALUES_FILE } from './cases.js';

const jar = process.env.RSM_RECORD_LIBRARY;

test.runIf(jar)('record the values of the library operators', { timeout: 300_000 }, async () => {
  // AssertError lets the run go on after an expression that has no value.
  const files = specWith(
    'TLC, TLCExt, Sequences',
    ({ name }, use) =>
      String.raw`AssertError("", PrintT("${name} " \o ToString(TLCEval(${use})))) \in BOOLEAN /\ PrintT("${name}")`,
  );
  const args = ['check', 'M.tla', '--engine', 'tlc', '--lib', jar, '--verbose'];
  const { all } = await rsm(args, { cwd: folderWith(files), all: true });
  expect(all).toContain(`"${CASES.at(-1).name}"`);

  const recorded = ({ name, expression }) => {
    const printed = new RegExp(`"${name} .*"`).exec(all)?.[0];
    return `${expression}\n  ${printed ? JSON.parse(printed).slice(name.length + 1) : ERROR}`;
  };
  const paragraphs = GROUPS.map(({ heading, cases }) => [...heading, ...cases.map(recorded)].join('\n'));
  writeFileSync(VALUES_FILE, `${paragraphs.join('\n\n')}\n`);
});
