/** Prepares a `.fizz` file's text for the parser, and finds the files that go with it. */
import { dirname, join } from 'node:path';
import { Refusal } from '../../evidence.js';
import { blank, locationOf, type SourceFile } from '../../kit/source.js';
import { Sources } from '../../kit/sources.js';
import type { Outline } from '../../language.js';

/** Found as FizzBee finds it: anywhere in the file. */
const FRONT_MATTER = /(?<=^|\n)([^\S\n]*---[^\n]*\n)([^]*?)(---[^\n]*\n)/;
const COMMENT = /#.*|"""[^]*?"""|'''[^]*?'''/g;

export function preparedSource(file: SourceFile, adjust: (frontMatter: string) => string): string {
  const text = file.text.endsWith('\n') ? file.text : `${file.text}\n`;
  const match = FRONT_MATTER.exec(text);
  if (!match) return text;
  const [whole, opener = '', yaml = '', closer = ''] = match;
  const above = text.slice(0, match.index);
  const code = above.replace(COMMENT, blank).search(/\S/);
  if (code >= 0) {
    const { line } = locationOf(file, match.index);
    throw new Refusal(
      'source-ignored',
      `FizzBee takes the "---" on line ${line} for front matter, and discards all above it`,
      {
        advice: 'Move the front matter to the top, below comments only. No other line may start with "---".',
        location: locationOf(file, code),
      },
    );
  }
  // Empty lines in place of the comments keep FizzBee's line numbers right.
  return above.replace(/[^\n]/g, '') + opener + adjust(yaml) + closer + text.slice(match.index + whole.length);
}

export function frontMatterOf(text: string): string | undefined {
  return FRONT_MATTER.exec(text)?.[2];
}

/** The text with spaces in place of its front matter. */
export function withoutFrontMatter(text: string): string {
  return text.replace(FRONT_MATTER, blank);
}

export function partPath(spec: SourceFile, part: string): string {
  return join(dirname(spec.path), `${part}.fizz`);
}

/** A spec that asserts nothing is a library when another composes or refines it. */
export function outline(file: SourceFile): Outline {
  const code = file.text.replace(COMMENT, '');
  const block = /^(?:compose|refine)\s*:((?:\n[ \t].*|\s*$)+)/m.exec(code)?.[1] ?? '';
  const imports = [...block.matchAll(/^\s+(\w+)\s*:/gm)].map(([, part = '']) => partPath(file, part));
  return { role: imports.length > 0 || /\b(assertion|invariants)\b/.test(code) ? 'spec' : 'module', imports };
}

/** FizzBee runs every one of these before the spec. */
export function starFiles(spec: SourceFile, sources: Sources): string[] {
  return sources.list(dirname(spec.path), /\.star$/);
}

export function companionsOf(spec: SourceFile, sources: Sources): string[] {
  const named = [join(dirname(spec.path), 'fizz.yaml'), ...outline(spec).imports];
  return [...named.filter(sources.has), ...starFiles(spec, sources)];
}

export function assertionPattern(name: string): string {
  return `[a-z ]*assertion +${name}\\b`;
}
