/** Reads users' files. Every spec, module and configuration comes through here. */
import { isUtf8 } from 'node:buffer';
import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { Refusal, type Evidence, type SourceLocation } from '../evidence.js';

export interface SourceFile {
  /** As the user would write it: absolute, or relative to the working folder. */
  path: string;
  /** Without a byte order mark, and with `\n` line ends. */
  text: string;
  /** Some bytes were not valid, and `LOST` stands for them in the text. */
  isLossy?: boolean;
}

/** A stretch of a file's text. */
export interface Piece {
  text: string;
  offset: number;
}

/** Gives all of a text but its comments. */
export type CodeFinder = (text: string) => Iterable<Piece>;

export const withNoComments: CodeFinder = (text) => [{ text, offset: 0 }];

export const LOST = '\uFFFD';

const ENCODING_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

export const MAX_MEBIBYTES = 16;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EACCES: 'is not readable: permission denied',
  EPERM: 'is not readable: permission denied',
  ELOOP: 'is a loop of symbolic links',
  ENAMETOOLONG: 'has a name that is too long',
};

export function fileRefusal(path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  const target = code === 'ENOENT' ? linkTarget(path) : undefined;
  const subject = target === undefined ? path : `${path} is a link to ${target}, which`;
  return new Refusal('bad-input', `${subject} ${FILE_ERRORS[code] ?? `cannot be read: ${message}`}`);
}

/** Undefined for what is no link. */
export function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** For a file that is no part of a spec: every byte must be valid. */
export function readSource(path: string, maxMebibytes = MAX_MEBIBYTES): SourceFile {
  const file = decode(path, readBytes(path, maxMebibytes));
  assertNothingLost(file, withNoComments);
  return file;
}

export function readBytes(path: string, maxMebibytes: number): Buffer {
  const refuse = (cause: string): Refusal => new Refusal('bad-input', `${path} ${cause}`);
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw refuse('is a folder, not a file; check-all and verify-all take folders');
    if (!stats.isFile()) throw refuse('is not a regular file');
    if (stats.size > maxMebibytes * 2 ** 20) throw refuse(`is larger than the limit of ${maxMebibytes} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw fileRefusal(path, error);
  }
}

export function decoderFor(start: Buffer): TextDecoder {
  return new TextDecoder(ENCODING_BY_MARK[start.toString('hex', 0, 2)] ?? 'utf-8');
}

export function decode(path: string, bytes: Buffer): SourceFile {
  const raw = decoderFor(bytes).decode(bytes);
  if (raw.includes('\0')) throw new Refusal('bad-input', `${path} is a binary file, not text`);
  const text = raw.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  return text.includes(LOST) && !isUtf8(bytes) ? { path, text, isLossy: true } : { path, text };
}

/** Outside a comment, a lost byte could make equal strings differ, or different ones equal. */
export function assertNothingLost(file: SourceFile, codeIn: CodeFinder): void {
  for (const { text, offset } of file.isLossy ? codeIn(file.text) : []) {
    if (!text.includes(LOST)) continue;
    const location = locationOf(file, offset + text.indexOf(LOST));
    throw new Refusal('bad-input', `line ${location.line} of ${file.path} has a byte that is not valid UTF-8`, {
      advice: 'Save the file as UTF-8.',
      location,
    });
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function locationOf(file: SourceFile, offset: number): SourceLocation {
  const { text } = file;
  const end = text.slice(0, offset).length;
  // A reader asks for place after place in one text, and each count goes on from the last.
  const from = lastPlace.text === text && lastPlace.start <= end ? lastPlace : { line: 1, start: 0 };
  let { line, start } = from;
  for (let next; (next = text.indexOf('\n', start) + 1) > 0 && next <= end; line++) start = next;
  lastPlace = { text, line, start };
  return { file: file.path, line, column: end - start + 1 };
}

let lastPlace = { text: '', line: 1, start: 0 };

/** Spaces in place of the text, so that what follows keeps its line and column. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** Gives a pattern for the start of the line that defines a name. */
export type DefinitionPattern = (name: string) => string;

/** A property's name without the module or instance before it. Undefined for one that is a phrase, and no name. */
export function bareName(property = ''): string | undefined {
  return /^(?:\w+(?:::|[!.]))*(\w+)$/.exec(property)?.[1];
}

export function definitionIn(
  files: SourceFile[],
  name: string | undefined,
  pattern: DefinitionPattern,
): SourceLocation | undefined {
  if (!name) return undefined;
  for (const file of files) {
    const offset = file.text.search(new RegExp(`\\b(?<=^[ \\t]*)${pattern(name)}`, 'm'));
    if (offset >= 0) return locationOf(file, offset);
  }
  return undefined;
}

/** Points a counterexample that has no place yet at the definition of the property that it breaks. */
export function located(evidence: Evidence, files: SourceFile[], pattern: DefinitionPattern): Evidence {
  const { counterexample } = evidence;
  if (!counterexample || counterexample.location) return evidence;
  const location = definitionIn(files, /\w+$/.exec(counterexample.violated[0] ?? '')?.[0], pattern);
  return location ? { ...evidence, counterexample: { ...counterexample, location } } : evidence;
}
