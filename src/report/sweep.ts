/** A sweep for the terminal: a line a spec as it finishes, then the details of those that need attention. */
import { ratingOf, type Rating } from '../sweep/summary.js';
import type { SweepEntry, SweepResult } from '../sweep/types.js';
import { labelOf } from '../verdict/label.js';
import { renderClosing } from './closing.js';
import { inVerdictColour, type Palette } from './palette.js';
import { auditLine, cause, details, paragraphs } from './result.js';
import { duration, printable } from './text.js';

const MARKS: Record<Rating, [label: string, colour: 'green' | 'yellow' | 'red']> = {
  'as expected': ['ok', 'green'],
  'known gap': ['known gap', 'yellow'],
  unproven: ['unproven', 'yellow'],
  wrong: ['WRONG', 'red'],
  error: ['FAILED', 'red'],
};

export function renderEntry(entry: SweepEntry, palette: Palette): string {
  const [label, colour] = MARKS[ratingOf(entry)];
  const violated = entry.properties.filter(({ status }) => status === 'violated').map(({ name }) => name);
  const bounds = entry.bounds.filter(({ reached }) => reached).map(({ name, value }) => `${name} ${value}`);
  const gist =
    entry.verdict === 'PASS'
      ? bounds.map((bound) => `bounded by ${bound}`)
      : violated.length > 0
        ? violated
        : [entry.reason];
  const notes = [
    ...gist,
    entry.secondOpinion && `${entry.secondOpinion.engine} agrees`,
    entry.standsInFor && `builtin in place of ${entry.standsInFor}`,
    entry.seed && `seed ${entry.seed}`,
    entry.mismatch,
    entry.cached ? 'cached' : duration(entry.stats.durationMs),
  ].filter(Boolean);
  return [
    palette[colour](label.padEnd(9)),
    inVerdictColour(palette, entry.verdict, entry.verdict.padEnd(9)),
    printable(labelOf(entry)),
    palette.dim(`(${printable(notes.join(', '))})`),
  ].join(' ');
}

/** Undefined when no spec passed, for a shard and for a replay. */
export function twinsNote({ results, withoutTwin, shard, isReplay }: SweepResult): string | undefined {
  const passing = results.filter(({ verdict, asExpected }) => verdict === 'PASS' && asExpected).length;
  if (passing === 0 || shard !== undefined || isReplay) return undefined;
  return `Passing specs with no buggy twin: ${withoutTwin.length} of ${passing}`;
}

export function leftOutLines(skipped: SweepResult['skipped'], { dim }: Palette): string[] {
  return skipped.map(({ path, reason }) => dim(printable(`left out: ${path} (${reason})`)));
}

export function renderSweep(sweep: SweepResult, palette: Palette): string[] {
  const { results, skipped } = sweep;
  const attention = results
    .filter((entry) => !entry.asExpected)
    .flatMap((entry) => {
      const title = `--- ${palette.bold(printable(labelOf(entry)))}: ${entry.verdict}: ${cause(entry)}`;
      return [
        [
          title,
          ...(entry.mismatch ? [printable(`Wrong verdict: ${entry.mismatch}`)] : []),
          ...details(entry, palette).flat(),
        ],
      ];
    });
  const closing = [
    twinsNote(sweep) ?? [],
    auditLine(sweep),
    renderClosing(sweep.isReplay ? 'REPLAY' : 'SWEEP', sweep, palette),
  ].flat();
  const summary = paragraphs([...attention, leftOutLines(skipped, palette), closing]);
  return results.length > 0 ? ['', ...summary] : summary;
}
