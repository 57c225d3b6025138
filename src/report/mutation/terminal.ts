/** A mutation run for the terminal. */
import { counted } from '../../../engines/kit/text.js';
import { countOf } from '../../mutate/summary.js';
import type { Change, MutantResult, MutationResult } from '../../mutate/types.js';
import type { MutatedFolder, MutatedModel } from '../../sweep/mutate-all.js';
import { labelOf } from '../../verdict/label.js';
import { renderClosing } from '../closing.js';
import { inVerdictColour, type Palette } from '../palette.js';
import { auditLine, cause, paragraphs, renderResult } from '../result.js';
import { leftOutLines } from '../sweep.js';
import { block, printable } from '../text.js';

const STATUSES = ['killed', 'survived', 'equivalent', 'invalid', 'undecided'] as const;
const MOST_LINES = 6;
/** Of a very long line, this much is shown on each side of the change. */
const MARGIN = 100;

export function renderMutation(result: MutationResult, sources: Record<string, string>, palette: Palette): string[] {
  const { original, verdict, mutants, advice, twin } = result;
  if (original && original.verdict !== 'PASS') {
    const message = 'the spec must pass before it is mutated';
    return [...renderResult(original, palette), ...renderClosing('MUTATE', { verdict, message }, palette)];
  }
  const shown = (status: MutantResult['status']): string[][] =>
    mutants
      .filter((mutant) => mutant.status === status)
      .map((mutant) => [heading(mutant, palette), ...diffOf(mutant, sources[mutant.location.file] ?? '', palette)]);
  return paragraphs([
    ...shown('undecided'),
    ...shown('survived'),
    overview(result, palette),
    twin.length > 0 ? [`Wrote ${printable(twin.join(' and '))}`] : [],
    advice ? block('Next: ', advice) : [],
    [...auditLine(original ?? {}), ...renderClosing('MUTATE', { verdict, message: cause(result) }, palette)],
  ]);
}

/** One model of a folder. Only the folder has a closing line. */
export function renderMutatedModel(model: MutatedModel, sources: Record<string, string>, palette: Palette): string[] {
  const lines = renderMutation(model, sources, palette).filter((line) => !line.startsWith('=== '));
  return [...lines, verdictLine(model, palette), ''];
}

export function renderMutatedFolder(folder: MutatedFolder, palette: Palette): string[] {
  const { results, skipped } = folder;
  return paragraphs([
    results.length > 1 ? [palette.bold('All models:'), ...results.map((model) => verdictLine(model, palette))] : [],
    leftOutLines(skipped, palette),
    renderClosing('MUTATE', folder, palette),
  ]);
}

function verdictLine(model: MutatedModel, palette: Palette): string {
  const { verdict } = model;
  return `${inVerdictColour(palette, verdict, verdict.padEnd(9))} ${printable(`${labelOf(model)}: ${cause(model)}`)}`;
}

function heading({ status, location, rule, message }: MutantResult, { yellow, dim }: Palette): string {
  const place = printable(`${location.file}:${location.line}:${location.column}`);
  return status === 'survived'
    ? `${yellow(status)} ${place} ${dim(rule)}`
    : `${dim(status)} ${place} ${dim(`${rule}: ${printable(message)}`)}`;
}

function diffOf({ location: { line, column }, before, after }: Change, source: string, palette: Palette): string[] {
  const text = source
    .split('\n')
    .slice(line - 1, line + before.split('\n').length - 1)
    .join('\n');
  const [head, tail] = [text.slice(0, column - 1).trimStart(), text.slice(column - 1 + before.length)];
  const indent = new RegExp(`^\\s{0,${text.length - text.trimStart().length}}`);
  const side = (sign: string, middle: string, paint: (text: string) => string): string[] => {
    const whole =
      (head.length > MARGIN ? `...${head.slice(-MARGIN)}` : head) +
      middle +
      (tail.length > MARGIN ? `${tail.slice(0, MARGIN)}...` : tail);
    const lines = whole.trim() === '' ? [] : whole.split('\n').map((each) => each.replace(indent, '').trimEnd());
    const clipped = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), '...'] : lines;
    return clipped.map((each) => paint(`  ${sign} ${printable(each)}`));
  };
  return [...side('-', before, palette.red), ...side('+', after, palette.green)];
}

function overview({ original, mutants, properties, exempt }: MutationResult, palette: Palette): string[] {
  if (!original) return [];
  const { bold, dim, green, red, yellow } = palette;
  const counts = [...STATUSES.map((status) => [countOf(mutants, status), status]), [exempt.length, 'exempt']];
  const facts = counts.filter(([count]) => count).map((pair) => pair.join(' '));
  const marks = properties.map(({ kills, hollow }) =>
    kills > 0 ? counted(kills, 'kill') : hollow ? 'HOLLOW' : 'no kill',
  );
  const width = Math.max(...marks.map(({ length }) => length));
  return [
    `${bold(printable(labelOf(original)))} ${dim(`(${facts.join(', ') || 'no mutants'})`)}`,
    ...properties.map(({ name, kills, hollow }, index) => {
      const paint = kills > 0 ? green : hollow ? red : yellow;
      return `  ${paint((marks[index] ?? '').padEnd(width))}  ${printable(name)}`;
    }),
  ];
}
