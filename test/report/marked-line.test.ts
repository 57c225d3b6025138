import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSpec } from '../../src/check/check.js';
import { withMarkedLine } from '../../src/check/marked-line.js';
import { renderMarkdown } from '../../src/report/formats/markdown.js';
import { markedLines } from '../../src/report/marked-line.js';
import { judge } from '../../src/verdict/judge.js';
import { folderWith, rsm } from '../support/cli.js';

function errorAt(line, column, { name = 'a.tla', ...reading } = {}) {
  const file = join(folderWith({ [name]: `first\r\n${line}\r\n` }), name);
  const fault = { reason: 'parse-error', message: 'wrong', location: { file, line: 2, column } };
  return withMarkedLine(judge({ fault }, { spec: file, engine: null }), reading);
}

test.for([
  ['a word', 'x = credit + 1', 5, 'x = credit + 1', '    ^^^^^^'],
  ['the end of the line', 'x = 1', 6, 'x = 1', '     ^'],
  ['a line with no column', '  x = 1', undefined, '  x = 1', '  ^^^^^'],
  ['tabs', '\t\tx = y', 7, '  x = y', '      ^'],
  ['wide characters', '"日本" = 名前', 8, '"日本" = 名前', '         ^^^^'],
  ['a combining mark', '"e\u0301" = y', 8, '"e\u0301" = y', '      ^'],
  ['control characters', '"\u001b[2J" = y', 10, '"\\u001b[2J" = y', '              ^'],
])('%s', ([, line, column, text, mark]) => {
  expect(markedLines(errorAt(line, column))).toEqual([`  2 | ${text}`, `    | ${mark}`]);
});

test.for([
  ['a.qnt', 7],
  ['a.tla', 8],
])('%s counts a column in its own way', ([name, column]) => {
  expect(errorAt('"😀" = y', column, { name }).markedLine).toEqual({ text: '"😀" = y', start: 7, end: 8 });
});

test('a very long line is cut around the mark', () => {
  const { text, start, end } = errorAt(`${'1 + '.repeat(50_000)}oops${' + 1'.repeat(50_000)}`, 200_001).markedLine;
  expect(text).toMatch(/^\.\.\..{100,130}\.\.\.$/);
  expect(text.slice(start, end)).toBe('oops');
});

test("no line is read from outside an agent's root, or from a file that is not the spec's", () => {
  expect(errorAt('secret', 1, { confinement: { root: folderWith(), dataOnly: false } }).markedLine).toBeUndefined();
  expect(errorAt('secret', 1, { files: ['other.tla'] }).markedLine).toBeUndefined();
});

test('a text that is held in memory is the one that is quoted', async () => {
  const path = join(folderWith({ 'm.sm.json': '{}' }), 'm.sm.json');
  const { markedLine } = await checkSpec(path, 'check', { overlay: { [path]: '{ "vars": oops }' } });
  expect(markedLine.text).toBe('{ "vars": oops }');
});

test('a report has it once', () => {
  expect(renderMarkdown(errorAt('x = credit', 5)).split('x = credit')).toHaveLength(2);
});

test.for([['check'], ['verify', '--engine=builtin'], ['graph']])(
  '%s shows one error, below its line',
  async (command) => {
    const cwd = folderWith({ 'm.qnt': "module m {\n  var a: int\n  action init = all { a' = 0 true }\n}\n" });
    const { stdout, stderr } = await rsm([...command, 'm.qnt'], { cwd });
    expect((stdout || stderr).split('\n').slice(-3)).toEqual([
      "  3 |   action init = all { a' = 0 true }",
      '    |                             ^',
      expect.stringMatching(/^=== VERDICT .* ERROR: m.qnt:3:29: a comma is missing before true$/),
    ]);
  },
);
