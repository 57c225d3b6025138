/** A state graph for the terminal. */
import { formatState } from '../../../engines/kit/values.js';
import type { GraphResult } from '../../conform/types.js';
import type { Palette } from '../palette.js';
import { paragraphs } from '../result.js';
import { block, printable } from '../text.js';
import { mergeNotes, scopeOf, titleOf, UNEXPLORED } from './caveats.js';
import { drawingOf, fits, tooLarge, type Drawing, type Limits } from './drawing.js';

const MOST: Limits = { states: 200, arrows: 1000 };
/** A state with more to say takes a line for each variable. */
const LONGEST_LINE = 100;

export function renderSummary({ message, advice }: Pick<GraphResult, 'message' | 'advice'>): string[] {
  return [printable(message), ...(advice ? block('Next: ', advice) : [])];
}

export function renderGraph(graph: GraphResult, palette: Palette): string[] {
  const title = palette.bold(printable(titleOf(graph)));
  if (!fits(graph, MOST)) {
    const [what, how] = tooLarge(graph, 'to list; --json has all of it', MOST);
    return paragraphs([
      [title, `  Not listed: ${what}.`, `  ${printable(how)}`],
      mergeNotes(graph).map(printable),
      renderSummary(graph),
    ]);
  }
  const drawing = drawingOf(graph);
  const constant = formatState(drawing.constant).map(
    (fact) => `  ${printable(fact)}  ${palette.dim(`(${scopeOf(graph)})`)}`,
  );
  const notes = mergeNotes(graph).map((note) => palette.yellow(printable(note)));
  return paragraphs([[title, ...constant], listing(drawing, graph, palette), notes, renderSummary(graph)]);
}

/** Each state, and under it each step with the state that it leads to. */
function listing(
  { facts, initial, arrows }: Drawing,
  { complete, frontier }: GraphResult,
  { bold, cyan, dim }: Palette,
): string[] {
  const width = String(facts.length - 1).length;
  const indent = ' '.repeat(width + 4);
  return facts.flatMap((own, state) => {
    const [first = '', ...more] = (own.join(', ').length > LONGEST_LINE ? own : [own.join(', ')]).map(printable);
    const steps = arrows
      .filter(({ from }) => from === state)
      .flatMap(({ to, calls }) => calls.map((call) => `${cyan(printable(call))} ${dim('→')} ${bold(to)}`));
    if (steps.length === 0) steps.push(dim(noStep(complete)));
    else if (frontier.includes(state)) steps.push(dim(UNEXPLORED));
    return [
      `  ${bold(String(state).padStart(width))}  ${first}${initial.includes(state) ? `  ${dim('(initial)')}` : ''}`,
      ...more.map((fact) => indent + fact),
      ...steps.map((step) => `${indent}  ${step}`),
    ];
  });
}

function noStep(isComplete: boolean): string {
  return isComplete ? 'no step is possible' : 'no step is known';
}
