/** Puts the user's own line numbers into evidence about modules that were given a translation. */
import type { Evidence, SourceLocation } from '../../evidence.js';
import type { EditedText } from '../../kit/edits.js';
import type { Module } from '../../languages/tla/model.js';
import { originOf } from '../../languages/tla/origins.js';

export interface Insertion {
  /** With the translation. */
  module: Module;
  edited: EditedText;
}

const RANGE = /([Ll]ine) (\d+), (col(?:umn)?) (\d+) to line (\d+), col(?:umn)? (\d+) (of module|in) (\w+)/g;

export function renumbered(evidence: Evidence, insertions: Insertion[]): Evidence {
  return insertions.reduce(renumberedFor, evidence);
}

function renumberedFor(evidence: Evidence, { module, edited }: Insertion): Evidence {
  const { path } = module.file;
  const { isEdited: isTranslation, originalLine } = edited;
  const usersLine = (line: number): number => originalLine(isTranslation(line) ? originOf(module, line) : line);
  const inText = (text: string): string =>
    text
      .replace(RANGE, (whole, ...[word, from, col, start, to, end, of, stem]: string[]) => {
        if (stem !== module.stem) return whole;
        const opening = `${String(word)} ${usersLine(Number(from))}`;
        return isTranslation(Number(from))
          ? `${opening} ${String(of)} ${stem}`
          : [`${opening},`, col, start, 'to line', `${usersLine(Number(to))},`, col, end, of, stem].join(' ');
      })
      .split(`${path}:`)
      .map((part, index) => (index > 0 ? part.replace(/^\d+/, (line) => String(usersLine(Number(line)))) : part))
      .join(`${path}:`);
  // The parser names no module, and an action that has no name goes by its line.
  const inBareText = (text: string): string =>
    text.replace(/(?<=\bat line )\d+\b(?!, col \d+ to)/g, (line) => String(usersLine(Number(line))));

  const finding = <T extends { reason: string; message: string; output?: string; location?: SourceLocation }>(
    found: T,
  ): T => {
    const { reason, message, output, location } = found;
    const here = location?.file === path ? location : undefined;
    const mend = (text: string): string => inText(here && reason === 'parse-error' ? inBareText(text) : text);
    return {
      ...found,
      message: mend(message),
      ...(output !== undefined && { output: mend(output) }),
      ...(here && {
        location: isTranslation(here.line)
          ? { file: path, line: usersLine(here.line) }
          : { ...here, line: usersLine(here.line) },
      }),
    };
  };
  const { fault, failure, counterexample, gaps, warnings, vacuity } = evidence;
  return {
    ...evidence,
    fault: fault && finding(fault),
    failure: failure && finding(failure),
    counterexample: counterexample && finding(counterexample),
    gaps: gaps?.map(finding),
    warnings: warnings?.map(inText),
    vacuity: vacuity && { ...vacuity, deadActions: vacuity.deadActions?.map(inBareText) },
  };
}
