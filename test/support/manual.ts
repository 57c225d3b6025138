/** Reads the manual's pages, and runs their examples as a reader would. docs/development.md says how to write one. */
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { bare, folderWith, LAUNCHER, QUINT_BIN, ROOT } from './cli.js';

export const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** `tag` is the word after the language: an engine for a console block, and a file for any other. */
export function fencesIn(page) {
  return [...page.matchAll(/^```(\w*) ?(.*)\n([^]*?)^```$/gm)].map(({ 1: language, 2: tag, 3: text, index }) => ({
    language,
    tag,
    text,
    before: page.slice(0, index),
  }));
}

export function blocksOf(path, language) {
  const found = fencesIn(read(path)).filter((fence) => fence.language === language);
  if (found.length === 0) throw new Error(`${path} has no block of ${language}`);
  return found.map(({ text }) => text);
}

/** Each command of the console blocks, with the folder that the page last told its reader to enter. */
export function examplesIn(page) {
  const consoles = fencesIn(page).filter(({ language }) => language === 'console');
  return consoles.flatMap(({ tag: engine, text, before }) => {
    const [stray, ...entries] = text.split(/^\$ /m);
    if (stray || entries.length === 0) throw new Error(`a console block must start with "$ ", and not:\n${text}`);
    return entries.flatMap((entry) => {
      const [, command, shown] = /^((?:.*\\\n)*.*)\n([^]*)$/.exec(entry);
      before += `\n$ ${entry}`;
      const folder = [...before.matchAll(/(?:`|^\$ |^)cd ((?:docs|examples)[\w/.-]*)/gm)].at(-1)?.[1] ?? '.';
      const input = [...shown.matchAll(/^> (.*\n)/gm)].map(([, line]) => line).join('');
      return /^cd \S+$/.test(command) ? [] : [{ engine, folder, command, input, shown }];
    });
  });
}

const VARYING = [
  // A slow machine reports its progress.
  [/^checking: .*\n/gm, ''],
  [/\b\d+(?:\.\d+)? m?s\b/g, '<time>'],
  [/(?<="durationMs": ?)\d+/g, '<time>'],
  [/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<date>'],
  [/(?<=\[[\w-]+ )\d[\w.-]*(?=\])/g, '<version>'],
  [/\b[\da-f]{64}\b/g, '<hash>'],
  [/[ \t]+$/gm, ''],
];

export const masked = (text) =>
  VARYING.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text).replace(/\n*$/, '\n');

/** A line of three dots stands for any lines, and three dots within a line for any text on it. */
export function isShownBy(output, shown) {
  const literal = (text) => text.replace(/[^\w\s]/g, '\\$&');
  const lines = masked(shown).split('\n').slice(0, -1);
  const pattern = lines.map((line) =>
    line.trim() === '...' ? '(?:.*\n)*?' : `${line.split('...').map(literal).join('.*')}\n`,
  );
  return new RegExp(`^${pattern.join('')}$`).test(masked(output));
}

/** A shell in a copy of the manual's files, with `rsm` on its PATH. Unless asked for, it has no engine. */
export function readersShell({ engines = false } = {}) {
  const [clone, bin] = [folderWith({ 'package.json': '{"type": "module"}' }), folderWith()];
  for (const name of ['docs', 'examples', 'schema']) cpSync(join(ROOT, name), join(clone, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  mkdirSync(join(clone, 'docs', 'node_modules'));
  symlinkSync(ROOT, join(clone, 'docs', 'node_modules', 'run-state-model'));
  symlinkSync(LAUNCHER, join(bin, 'rsm'));
  const env = { ...(engines ? { QUINT_BIN } : bare()), NO_COLOR: '1', PATH: bin + delimiter + process.env.PATH };
  let status = 0;
  async function type(command, { folder = '.', input = '' } = {}) {
    const script = `exec 2>&1; (exit ${status})\n${command}`;
    const options = { cwd: join(clone, folder), env, input, reject: false, stripFinalNewline: false };
    const { stdout: output, exitCode } = await execa('sh', ['-c', script], options);
    status = exitCode;
    return { output, exitCode };
  }
  return { clone, type };
}
