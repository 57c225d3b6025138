import type { DiffResult, ModelDiff } from '../../diff/types.js';
import { renderClosing } from '../closing.js';
import { inVerdictColour, type Palette } from '../palette.js';
import { cause, paragraphs } from '../result.js';
import { printable } from '../text.js';
import { renderStory } from '../trace.js';
import { behavioursOf, changesOf, countOf, isWorthTelling, notesOn, titleOf } from './facts.js';

const STEPS_AT_EACH_END = 50;

export function renderDiff(result: DiffResult, palette: Palette): string[] {
  const closing = renderClosing('DIFF', { ...result, message: cause(result) }, palette);
  if (!('results' in result)) return paragraphs([heading(result, palette), ...details(result, palette), closing]);
  const told = result.results
    .filter(isWorthTelling)
    .flatMap((each) => [
      [...heading(each, palette), inVerdictColour(palette, each.verdict, cause(each))],
      ...details(each, palette),
    ]);
  return paragraphs([...told, closing]);
}

function heading(diff: ModelDiff, { bold }: Palette): string[] {
  const [title, states] = [printable(titleOf(diff)), countOf(diff, 'states')];
  return title ? [bold(title) + (states && `: ${states} states, ${countOf(diff, 'edges')} edges`)] : [];
}

function details(diff: ModelDiff, palette: Palette): string[][] {
  const marks = { added: palette.green('+'), removed: palette.red('-'), changed: palette.yellow('~') };
  return [
    changesOf(diff).map(
      ({ kind, way, name, value }) =>
        `  ${marks[way]} ${kind.toLowerCase()} ${way}: ${printable(name + (value && ` (${value})`))}`,
    ),
    ...behavioursOf(diff, STEPS_AT_EACH_END).map(({ story, moral }) => [...renderStory(story, palette), moral]),
    notesOn(diff).map(printable),
  ];
}
