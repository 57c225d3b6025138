/** A report for a pull request or a step summary. */
import { clipped } from '../../../engines/kit/text.js';
import { formatState } from '../../../engines/kit/values.js';
import { comparedNote, difference } from '../conformance.js';
import { markedLines } from '../marked-line.js';
import { mermaidLabel } from '../mermaid.js';
import { cause, deadActionsNote, secondOpinionClause, standInClause } from '../result.js';
import { extentOfSimulation, firingNotes } from '../simulation.js';
import { isForbidden } from '../story/call.js';
import { changeText } from '../story/changes.js';
import { storiesOf, type Story } from '../story/index.js';
import { twinsNote } from '../sweep.js';
import { duration, printable, readable } from '../text.js';
import { whyParagraph } from '../why.js';
import { casesOf, needsAttention, type Case, type CheckOrSweep } from './cases.js';

/** Mermaid refuses a large diagram, and nobody could read one. */
const STEPS_AT_EACH_END = 20;
const LONGEST_CONSTANT = 400;
const WORST_FIRST = ['wrong', 'error', 'unproven'] as const;
const MARKS = { 'as expected': '✅', 'known gap': '⚠️', unproven: '❓', wrong: '❌', error: '💥' };

export function renderMarkdown(outcome: CheckOrSweep): string {
  const cases = casesOf(outcome);
  const isSweep = 'results' in outcome;
  const failing = WORST_FIRST.flatMap((rating) => cases.filter((each) => each.rating === rating));
  const others = cases.filter((each) => !needsAttention(each));
  // A step summary is cut at its end, so all that is about a failure comes before anything else.
  const blocks = [
    `## rsm${isSweep && outcome.isReplay ? ' replay' : ''}: ${outcome.verdict}`,
    isSweep ? text([outcome.message, twinsNote(outcome) ?? []].flat().join('; ')) : [],
    table(failing),
    ...failing.flatMap(section),
    isSweep ? list(outcome.warnings.map((warning) => `Warning: ${warning}`)) : [],
    failing.length > 0 && others.length > 0 ? '### The other specs' : [],
    table(others),
    ...others.filter(({ result }) => !isSweep || result.trace !== null || result.warnings.length > 0).flatMap(section),
    isSweep ? list(outcome.skipped.map(({ path, reason }) => `Left out: ${path} (${reason})`)) : [],
  ];
  return `${blocks.flat().join('\n\n')}\n`;
}

function table(cases: Case[]): string[] {
  const headings = ['| | Spec | Verdict | Result | States | Time |', '|---|---|---|---|--:|--:|'];
  return cases.length > 0 ? [[...headings, ...cases.map(row)].join('\n')] : [];
}

function row(each: Case): string {
  const { verdict, message, cached, stats } = each.result;
  const note = each.mismatch ?? (verdict === 'PASS' || needsAttention(each) ? undefined : each.rating);
  const cells = [
    each.name,
    note ? `${verdict} (${note})` : verdict,
    readable(message) + secondOpinionClause(each.result) + standInClause(each.result),
  ].map(text);
  return `| ${[MARKS[each.rating], ...cells, stats.distinctStates ?? '', cached ? 'cached' : duration(stats.durationMs)].join(' | ')} |`;
}

function section({ name, result }: Case): string[] {
  const { verdict, advice, warnings, vacuity, engineOutput } = result;
  return [
    `### ${text(name)}`,
    `**${verdict}**: ${text(cause(result))}`,
    ...storiesOf(result, STEPS_AT_EACH_END).flatMap((story) => [
      `${text(story.title)}:`,
      ['```mermaid', ...diagram(story), '```'].join('\n'),
      ...list(formatState(story.constant).map((fact) => `Throughout: ${clipped(fact, LONGEST_CONSTANT)}`)),
    ]),
    ...preformatted(whyParagraph(result)),
    ...preformatted(markedLines(result)),
    ...preformatted(difference(result)),
    ...preformatted(engineOutput ? engineOutput.split('\n') : []),
    ...list([
      ...comparedNote(result),
      ...(result.simulation ? [`${extentOfSimulation(result.simulation)}, with the seed ${String(result.seed)}`] : []),
      ...firingNotes(result.simulation),
      ...(vacuity ? [deadActionsNote(vacuity)] : []),
      ...warnings.map((warning) => `Warning: ${warning}`),
      ...(advice?.split('\n').map((line) => `Next: ${line}`) ?? []),
    ]),
  ];
}

function diagram({ steps, loop, last, closing, breach }: Story): string[] {
  const lines = steps.flatMap(({ number, call, values, changes, skipped }, place) => {
    const from = steps[place - 1]?.number;
    const facts = changes ? changes.map(changeText) : formatState(values);
    const step = mermaidLabel([...(skipped ? [`${skipped}, then`] : []), `${number}. ${call}`]);
    return [
      from === undefined ? '[*] --> S0' : `S${from} --> S${number} : ${step}`,
      `S${number} : ${mermaidLabel(facts) || (from === undefined ? call : isForbidden(call) ? 'no such step' : 'no change')}`,
    ];
  });
  const unseen = loop === null || steps.some(({ number }) => number === loop) ? [] : [`S${loop} : state ${loop}`];
  const way = mermaidLabel([...(closing ? [closing.call] : []), 'and so on for ever']);
  const back = loop === null ? [] : [`S${last} --> S${loop} : ${way}`];
  const note = breach ? [`note right of S${last} : ${mermaidLabel([breach])}`] : [];
  return ['stateDiagram-v2', ...[...lines, ...unseen, ...back, ...note].map((line) => `    ${line}`)];
}

export function preformatted(lines: string[]): string[] {
  return lines.length > 0 ? [`<pre>${lines.map((line) => entities(readable(line))).join('\n')}</pre>`] : [];
}

export function list(items: string[]): string[] {
  return items.length > 0 ? [items.map((item) => `- ${text(item)}`).join('\n')] : [];
}

/** The zero-width space keeps a name from notifying a user. */
export function text(raw: string): string {
  const escaped = printable(raw).replace(
    /[\\`*[\]~$]|^[#+=-]|(?<=^\d+)[.)]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    '\\$&',
  );
  return entities(escaped.trim()).replace(/@(?=\w)/g, '@&#8203;');
}

function entities(raw: string): string {
  return raw.replace(/[<>&|]/g, (character) => `&#${character.charCodeAt(0)};`);
}
