/** Adds to an ERROR the line of the user's file that it is about. */
import { resolve } from 'node:path';
import type { SourceLocation } from '../../engines/evidence.js';
import { Sources } from '../../engines/kit/sources.js';
import { isConfined, type Confinement } from '../spec/confinement.js';
import type { MarkedLine, Result } from '../verdict/result.js';

/** Of a longer line, only the part around the mark is kept. */
const LONGEST = 120;
const BEFORE_MARK = 60;
const CUT = '...';
const TOKEN = /^(?:[\p{L}\p{N}\p{M}_]+|"[^"]*"|\\[A-Za-z]+|[-+*/\\<>=!:|&~#.]+|\S)/u;
/** The checkers of these count a column in code points, and the others in UTF-16 units. */
const IN_CODE_POINTS = /\.(qnt|lean)$/i;

export interface Reading {
  /** The files as the check saw them. */
  sources?: Sources;
  /** A spec can make a checker print any place, so a place that a checker gave must be in one of these. */
  files?: string[];
  confinement?: Confinement;
}

export function withMarkedLine(result: Result, { sources = new Sources(), files, confinement }: Reading): Result {
  const { verdict, location } = result;
  if (verdict !== 'ERROR' || !location || !isConfined(location.file, confinement)) return result;
  if (files && !files.some((path) => resolve(path) === resolve(location.file))) return result;
  try {
    const line = sources.read(location.file).text.split('\n', location.line)[location.line - 1];
    return line?.trim() ? { ...result, markedLine: marked(line, location) } : result;
  } catch {
    // The error may be that the file cannot be read.
    return result;
  }
}

/** With no column, the whole line is marked. */
function marked(line: string, { file, column }: SourceLocation): MarkedLine {
  const before = column === undefined ? line.search(/\S/) : Math.max(0, column - 1);
  const start = IN_CODE_POINTS.test(file)
    ? Array.from(line.slice(0, 2 * before))
        .slice(0, before)
        .join('').length
    : Math.min(before, line.length);
  const length =
    column === undefined ? line.trim().length : (TOKEN.exec(line.slice(start, start + LONGEST))?.[0].length ?? 0);
  const wholeAt = (offset: number): number => offset - Number(/^[\udc00-\udfff]/.test(line.charAt(offset)));
  const from = wholeAt(Math.max(0, Math.min(start - BEFORE_MARK, line.length - LONGEST)));
  const to = wholeAt(Math.min(line.length, from + LONGEST + 1));
  const [head, tail] = [from > 0 ? CUT : '', to < line.length ? CUT : ''];
  const shift = head.length - from;
  return { text: head + line.slice(from, to) + tail, start: start + shift, end: Math.min(start + length, to) + shift };
}
