/** Reads the directives in a spec's first lines, and refuses one that would be missed in silence. */
import { Refusal } from '../../engines/evidence.js';
import { commentLines, directiveOf, HEADER_LINES, type Directive } from '../../engines/kit/header.js';
import type { SourceFile } from '../../engines/kit/source.js';
import type { Language } from '../../engines/language.js';
import { firstLostDirective } from './lost-directive.js';

export interface Header {
  directives: Directive[];
}

export function readHeader(file: SourceFile, syntax: Language['header']): Header {
  if (typeof syntax === 'function') return { directives: syntax(file) };
  const comments = [...commentLines(file.text, syntax)];
  const directives = comments
    .filter(({ line }) => line <= HEADER_LINES)
    .flatMap((comment) => directiveOf(comment) ?? []);
  const lost = firstLostDirective(file.text, comments, directives);
  if (!lost) return { directives };
  const { name, value, line, why } = lost;
  throw new Refusal('bad-header', `${name} would be ignored, because ${why}`, {
    advice: `Reword it if it is prose, or else write this among the first ${HEADER_LINES} lines: ${String(syntax.line[0])} ${name}: ${value}`,
    location: { file: file.path, line },
  });
}

/** The spec's header with that of a second file. Arguments and required states add up; any other directive may only be repeated. */
export function joinHeaders(path: string, own: Header, second: SourceFile, syntax: Language['header']): Header {
  const words = ({ value }: Directive): string => value.replace(/\s+|,(?=\d)/g, '');
  const added = readHeader(second, syntax)
    .directives.map((directive) => ({ ...directive, file: second.path }))
    .filter((directive) => {
      const twin = own.directives.find(({ name }) => name === directive.name && !/-ARGS$|^REACH$/.test(name));
      if (twin && words(twin) !== words(directive)) throw conflict(path, twin, directive);
      return !twin;
    });
  return { directives: [...own.directives, ...added] };
}

export function conflict(path: string, first: Directive, second: Directive): Refusal {
  const quoted = ({ name, value, file = path, line }: Directive): string => `"${name}: ${value}" (${file}:${line})`;
  return new Refusal('bad-header', `${quoted(second)} conflicts with ${quoted(first)}`, {
    advice: 'Keep one of the two.',
    location: { file: second.file ?? path, line: second.line },
  });
}
