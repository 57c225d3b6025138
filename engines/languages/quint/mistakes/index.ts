/** Makes one error in plain words, at the place to mend, of all that Quint says against a spec. */
import { resolve } from 'node:path';
import { Refusal, type ErrorReason, type SourceLocation } from '../../../evidence.js';
import { NESTED_TOO_DEEPLY, type Mistake } from '../../../kit/mistakes.js';
import { blank, type SourceFile } from '../../../kit/source.js';
import { grouped } from '../../../kit/text.js';
import type { QuintError, QuintEx } from '../library.js';
import { partsOf } from '../reach.js';
import { spanIn } from '../reparse.js';
import { assignedTwice, misplacedPick, unevenBranches, wrongMode } from './effects.js';
import { definedTwice, recursion, unknownModule, unknownName } from './names.js';
import { bodiesOf, type Explanation, type Rejected } from './rejected.js';
import { syntaxMistake } from './syntax.js';
import { typeMistake } from './types.js';

type Explainer = (spec: Rejected, error: QuintError, all: QuintError[]) => Explanation | undefined;

const EXPLAINERS: Explainer[] = [
  unknownName,
  unknownModule,
  definedTwice,
  recursion,
  unevenBranches,
  assignedTwice,
  wrongMode,
  misplacedPick,
  typeMistake,
];

/** Untyped ones, or typed ones with the type of the result, up to the definition's equals sign. */
const PARAMETERS = /^\((?:[\w\s,]*\)\s*|(?:[^=]|=>)*?\)\s*:(?:[^=]|=>)*?)(?==(?![=>]))/;

/** The time of Quint's analysis grows much faster than the depth. */
const DEEPEST = 1000;

/** Throws a Refusal if the parser found errors. Those after the first mostly follow from it. */
export function refuseSyntax(spec: Rejected, errors: QuintError[]): void {
  const [first] = errors;
  if (!first) return;
  const { source = '', start } = spec.sourceMap.get(first.reference ?? -1n) ?? {};
  const file = spec.files.find(({ path }) => resolve(path) === resolve(source));
  if (!file || !start || !/^QNT00[06]$/.test(first.code)) return refuse(spec, errors, 'parse-error');
  const complaint = innermost(spec, file, { offset: offsetAt(file, start.line, start.col), message: first.message });
  const { message, offset } = syntaxMistake(file.text, complaint.offset, complaint.message);
  throw new Refusal('parse-error', message, { location: placeAt(file, offset) });
}

/**
 * For a mistake anywhere in a definition that has parameters, the parser blames their opening parenthesis. With the
 * parameters blanked out, it gets as far as the mistake.
 */
function innermost(spec: Rejected, file: SourceFile, complaint: Mistake): Mistake {
  const [before, after] = [file.text.slice(0, complaint.offset), file.text.slice(complaint.offset)];
  const isDefinition = /\b(def|action|run|temporal|val)\s+[\w:]+\s*$/.test(before.slice(-200));
  const head = isDefinition ? PARAMETERS.exec(after)?.[0] : undefined;
  if (!head) return complaint;
  const without = { ...file, text: before + blank(head) + after.slice(head.length) };
  const ids = spec.quint('./idGenerator').newIdGenerator();
  const { errors, sourceMap } = spec
    .quint('./parsing/quintParserFrontend')
    .parsePhase1fromText(ids, without.text, file.path);
  const { reference = -1n, message = '' } = errors[0] ?? {};
  const { start } = sourceMap.get(reference) ?? {};
  return start ? innermost(spec, without, { offset: offsetAt(without, start.line, start.col), message }) : complaint;
}

/** Throws a Refusal if there are errors. */
export function refuse(spec: Rejected, errors: QuintError[], reason: ErrorReason): void {
  // A pick that lacks its oneOf has the wrong type wherever it is used, and Quint reports those places first.
  const error = errors.find(({ code }) => code === 'QNT204') ?? errors[0];
  if (!error) return;
  const explained = EXPLAINERS.reduce<Explanation | undefined>(
    (found, explain) => found ?? explain(spec, error, errors),
    undefined,
  );
  const { message = error.message.trim().split('\n', 1).join(), advice, at = error.reference, word } = explained ?? {};
  throw new Refusal(reason, message, { advice, location: placeOf(spec, at, word) });
}

/** Throws a Refusal for an expression that Quint would take too long over, or run out of stack on. */
export function assertShallow(spec: Pick<Rejected, 'modules' | 'sourceMap' | 'files'>): void {
  for (const body of bodiesOf(spec.modules)) {
    let level: QuintEx[] = [body];
    for (let depth = 0; depth < DEEPEST && level.length > 0; depth++) level = level.flatMap(partsOf);
    if (level.length === 0) continue;
    const { reason, message, advice } = NESTED_TOO_DEEPLY;
    throw new Refusal(reason, `${message}: it has over ${grouped(DEEPEST)} levels`, {
      advice,
      location: placeOf(spec, body.id),
    });
  }
}

function placeOf(
  { sourceMap, files }: Pick<Rejected, 'sourceMap' | 'files'>,
  id: bigint | undefined,
  word?: string,
): SourceLocation | undefined {
  const span = id === undefined ? undefined : spanIn(sourceMap, files, id);
  if (!span) return undefined;
  const { file, start, end } = span;
  const whole = word && new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  return placeAt(file, start + (whole ? Math.max(0, file.text.slice(start, end).search(whole)) : 0));
}

/** Quint counts lines and columns from 0, and columns in code points. */
function offsetAt({ text }: SourceFile, line: number, column: number): number {
  const lines = text.split('\n', line + 1);
  const before = Array.from(lines.pop() ?? '').slice(0, column);
  return [...lines, before.join('')].join('\n').length;
}

function placeAt({ path, text }: SourceFile, offset: number): SourceLocation {
  const lines = text.slice(0, offset).split('\n');
  return { file: path, line: lines.length, column: Array.from(lines.at(-1) ?? '').length + 1 };
}
