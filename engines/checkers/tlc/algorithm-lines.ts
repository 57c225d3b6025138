/** Puts the user's own line numbers into evidence about PlusCal. A place in a translation becomes one in the algorithm. */
import type { Evidence, Problem, SourceLocation } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import type { Module, TlaModel } from '../../languages/tla/model.js';
import { placeIn } from '../../languages/tla/pluscal/model.js';

const RANGE = /([Ll]ine) (\d+), (col(?:umn)?) (\d+) to line (\d+), col(?:umn)? (\d+) (of module|in) (\w+)/g;
/** The parser names no module, and an action that has no name goes by its line. */
const BARE_LINE = /(?<=\bat line )(\d+)\b(?!, col \d+ to)(?:(, column )(\d+))?/g;

export function atAlgorithmLines(evidence: Evidence, { modules }: TlaModel): Evidence {
  return modules.filter(({ translated }) => translated).reduce(mendedFor, evidence);
}

function mendedFor(evidence: Evidence, module: Module): Evidence {
  const { file, stem, pluscal } = module;
  const lines = file.text.split('\n');
  /** Without a column, a line is where its code starts. */
  const placeOf = (line: number, column?: number): SourceLocation => {
    const text = lines[line - 1] ?? '';
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    return placeIn(module, start + Math.min(text.length, column ? column - 1 : text.search(/\S|$/)));
  };
  const lineAt = (offset = 0): number => locationOf(file, offset).line;
  const [first, last] = [lineAt(pluscal?.translation?.start), lineAt(pluscal?.translation?.end)];
  const isInside = (line: number): boolean => line > first && line < last;
  const own = (line = '', column?: string): SourceLocation => placeOf(Number(line), Number(column));

  const inText = (text: string): string =>
    text
      .replace(RANGE, (whole, ...[word, from, col, start, to, end, of, name]: string[]) => {
        if (name !== stem) return whole;
        const opening = `${String(word)} ${own(from, start).line}`;
        return isInside(Number(from))
          ? `${opening} ${String(of)} ${stem}`
          : [`${opening},`, col, start, 'to line', `${own(to).line},`, col, end, of, stem].join(' ');
      })
      .split(`${file.path}:`)
      .map((part, index) => (index > 0 ? part.replace(/^(\d+)(?:(:)(\d+))?/, inPosition) : part))
      .join(`${file.path}:`);
  const inPosition = (_: string, line: string, separator?: string, column?: string): string => {
    const place = own(line, column);
    return separator ? [place.line, isInside(Number(line)) ? place.column : column].join(separator) : `${place.line}`;
  };
  const inBareText = (text: string): string => text.replace(BARE_LINE, inPosition);

  const finding = <T extends Pick<Problem, 'message' | 'output' | 'location'> & { reason: string }>(found: T): T => {
    const { reason, message, output, location } = found;
    const here = location?.file === file.path ? location : undefined;
    const mend = (text: string): string => inText(here && reason === 'parse-error' ? inBareText(text) : text);
    const place = here && placeOf(here.line, here.column);
    return {
      ...found,
      message: mend(message),
      ...(output !== undefined && { output: mend(output) }),
      ...(place && { location: isInside(here.line) ? place : { ...here, line: place.line } }),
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
    vacuity: vacuity && {
      ...vacuity,
      deadActions: vacuity.deadActions?.map(inBareText),
      otherSigns: vacuity.otherSigns?.map(inText),
    },
  };
}
