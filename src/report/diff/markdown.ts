/** A comparison as a comment on a pull request. */
import { clipped } from '../../../engines/kit/text.js';
import { formatState } from '../../../engines/kit/values.js';
import type { DiffResult, ModelDiff } from '../../diff/types.js';
import { list, text } from '../formats/markdown.js';
import { cause } from '../result.js';
import { changeText } from '../story/changes.js';
import type { Story } from '../story/index.js';
import { behavioursOf, changesOf, countOf, isWorthTelling, notesOn, titleOf } from './facts.js';

const STEPS_AT_EACH_END = 20;
const LONGEST_FACT = 400;
const HEADLINES = { PASS: 'nothing differs', VIOLATION: 'something differs', UNPROVEN: 'undecided', ERROR: 'error' };

export function renderDiffMarkdown(result: DiffResult): string {
  const isFolder = 'results' in result;
  const told = isFolder ? result.results.filter(isWorthTelling) : [result];
  const rows = told
    .filter(({ spec }) => spec !== null)
    .map((each) => [text(titleOf(each)), text(cause(each)), countOf(each, 'states'), countOf(each, 'edges')]);
  const summary = [
    result.base === null ? [] : `Compared with ${result.base}`,
    isFolder || rows.length === 0 ? cause(result) : [],
  ].flat();
  const blocks = [
    `## rsm diff: ${HEADLINES[result.verdict]}`,
    summary.length > 0 ? `${text(summary.join(result.base === null ? '' : ', '))}.` : [],
    table(['Model', 'Change', 'States', 'Edges'], '|---|---|--:|--:|', rows),
    ...told.map((each) => section(each, isFolder)),
  ];
  return `${blocks.flat().join('\n\n')}\n`;
}

function section(diff: ModelDiff, isTitled: boolean): string[] {
  const blocks = [
    ...list(changesOf(diff).map(({ kind, way, name, value }) => `${kind} ${way}: ${name}${value && ` (${value})`}`)),
    ...behavioursOf(diff, STEPS_AT_EACH_END).flatMap(({ story, moral }) => [
      `**${text(story.title)}.** ${moral}`,
      ...table(['Step', 'Action', 'Variables'], '|--:|---|---|', stepsOf(story)),
    ]),
    ...notesOn(diff).map(text),
  ];
  return isTitled && blocks.length > 0 ? [`### ${text(titleOf(diff))}`, ...blocks] : blocks;
}

function stepsOf({ steps }: Story): string[][] {
  return steps.flatMap(({ number, call, state, changes, skipped }) => {
    const facts = changes?.map(changeText) ?? formatState(state.values);
    const row = [
      String(number),
      text(clipped(call, LONGEST_FACT)),
      facts.map((fact) => text(clipped(fact, LONGEST_FACT))).join('<br>'),
    ];
    return skipped ? [['', skipped, ''], row] : [row];
  });
}

function table(headings: string[], rule: string, rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return rows.length > 0 ? [[line(headings), rule, ...rows.map(line)].join('\n')] : [];
}
