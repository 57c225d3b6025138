/** A Result for the terminal. */
import { counted, grouped } from '../../engines/kit/text.js';
import type { Result, Vacuity } from '../verdict/result.js';
import { assignments, labelOf } from '../verdict/label.js';
import { comparedNote, difference } from './conformance.js';
import { markedLines } from './marked-line.js';
import { inVerdictColour, type Palette } from './palette.js';
import { renderProfile } from './profile.js';
import { extentOfSimulation, renderFirings } from './simulation.js';
import { storiesOf } from './story/index.js';
import { block, duration, printable, readable } from './text.js';
import { renderStory } from './trace.js';
import { whyParagraph } from './why.js';

const STEPS_AT_EACH_END = 250;

export function renderResult(result: Result, palette: Palette): string[] {
  const { engine, verdict } = result;
  const label = engine ? [engine.name, engine.version].filter(Boolean).join(' ') : 'rsm';
  const constants = assignments(result.constants).join(', ');
  const verdictLine = `=== VERDICT [${printable(label)}] ${inVerdictColour(palette, verdict)}: ${cause(result)}${secondOpinionClause(result)}${constants && ` (with ${printable(constants)})`}${standInClause(result)}`;
  const advice = result.advice?.split('\n') ?? [];
  // An error that needs no more than its cause gets one line, below the line that it is about.
  if (verdict === 'ERROR' && !result.engineOutput && !result.trace && !result.profile)
    return [
      ...markedLines(result, palette.red),
      [verdictLine, ...advice.map(printable)].reduce((line, next) => `${line.replace(/\.$/, '')}. ${next}`),
    ];
  return paragraphs([
    overview(result, palette),
    ...renderProfile(result.profile, palette),
    ...details(result, palette),
    [...auditLine(result), verdictLine],
  ]);
}

/** The trace, the engine's own words and the next thing to do, each as a paragraph. */
export function details(result: Result, palette: Palette): string[][] {
  const { engineOutput, advice } = result;
  return [
    markedLines(result, palette.red),
    ...storiesOf(result, STEPS_AT_EACH_END).map((story) => renderStory(story, palette)),
    whyParagraph(result),
    difference(result),
    result.verdict === 'UNPROVEN' ? renderFirings(result.simulation) : [],
    engineOutput ? block('  | ', engineOutput).map((line) => palette.dim(line)) : [],
    advice ? block('Next: ', advice) : [],
  ];
}

export function auditLine({ audit }: Pick<Result, 'audit'>): string[] {
  return audit ? [`Recorded as entry ${audit.seq}, ${audit.hash}`] : [];
}

export function deadActionsNote({ deadActions }: Vacuity): string {
  return `Actions that never fired: ${deadActions ? deadActions.join(', ') || 'none' : 'not measured'}`;
}

/** What follows the message of a PASS that has a second opinion, as in "; quint-evaluator agrees on all 19 states". */
export function secondOpinionClause({ secondOpinion, properties, stats }: Result): string {
  if (!secondOpinion) return '';
  const { engine, states, tests } = secondOpinion;
  const [count, whole, noun] = tests ? [tests, properties.length, 'test'] : [states, stats.distinctStates, 'state'];
  const extent =
    whole !== null && count < whole
      ? `${grouped(count)} of ${counted(whole, noun)}`
      : `${count === whole && count > 1 ? 'all ' : ''}${counted(count, noun)}`;
  return `; ${printable(engine)} agrees on ${extent}`;
}

export function standInClause({ standsInFor }: Pick<Result, 'standsInFor'>): string {
  return standsInFor ? ` (in place of ${printable(standsInFor)}, which is not installed)` : '';
}

export function cause({ location, message }: Pick<Result, 'location' | 'message'>): string {
  const where = location ? `${[location.file, location.line, location.column].filter(Boolean).join(':')}: ` : '';
  return readable(where + message);
}

export function paragraphs(groups: string[][]): string[] {
  return groups.filter((group) => group.length > 0).flatMap((group, index) => (index > 0 ? ['', ...group] : group));
}

function overview(result: Result, { bold, dim, green, red }: Palette): string[] {
  const { verdict, properties, stats, seed, vacuity, cached } = result;
  const facts = [
    stats.distinctStates === null ? '' : counted(stats.distinctStates, 'state'),
    result.simulation ? extentOfSimulation(result.simulation) : '',
    seed === null ? '' : `seed ${printable(seed)}`,
    cached ? 'cached' : duration(stats.durationMs),
  ];
  const marks = { holds: green('holds   '), violated: red('VIOLATED'), unknown: dim('unknown ') };
  return [
    `${bold(printable(labelOf(result)))} ${dim(`(${facts.filter(Boolean).join(', ')})`)}`,
    ...(verdict === 'ERROR' ? [] : properties).map(({ name, status }) => `  ${marks[status]}  ${printable(name)}`),
    ...comparedNote(result).map((line) => dim(`  ${line}`)),
    ...(vacuity && !result.simulation ? [dim(`  ${printable(deadActionsNote(vacuity))}`)] : []),
  ];
}
