/** Runs the code that docs/conformance.md shows. Its console examples run in test/package/manual.test.ts. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blocksOf, read, readersShell } from '../support/manual.js';

const PAGE = 'docs/conformance.md';
const folder = 'docs/tutorial';

test("the driver answers the protocol's example as shown", async () => {
  const lines = blocksOf(PAGE, '')[0].split('\n');
  const said = (mark) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(2));
  const { output } = await readersShell().type('npx tsx driver.ts', { folder, input: said('>').join('\n') });
  const parsed = (texts) => texts.map((line) => JSON.parse(line));
  expect(parsed(output.trimEnd().split('\n'))).toMatchObject(parsed(said('<')));
});

test("the library's example fails as its page says, until the race is gone", async () => {
  const [example] = blocksOf(PAGE, 'js');
  const { clone, type } = readersShell();
  const tested = (text) => {
    writeFileSync(join(clone, folder, 'seat.test.ts'), text);
    return type('npx tsx seat.test.ts', { folder });
  };
  const [, message] = /It fails with `(.*?)`/.exec(read(PAGE));
  expect(await tested(example)).toMatchObject({ exitCode: 1, output: expect.stringContaining(message) });
  expect((await tested(example.replace('buggy: true', 'buggy: false'))).exitCode).toBe(0);
});
