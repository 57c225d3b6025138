import { formatState } from '../../engines/kit/values.js';
import type { Palette } from './palette.js';
import { isForbidden } from './story/call.js';
import type { Change } from './story/changes.js';
import type { Story } from './story/index.js';
import { printable } from './text.js';

/** The initial state in full, then each step with only what it changed. */
export function renderStory(story: Story, palette: Palette): string[] {
  const { title, steps, constant, last, loop, closing, isWhole } = story;
  const { bold, cyan, dim } = palette;
  const width = String(last).length;
  const indent = ' '.repeat(width + 6);
  const lines = steps.flatMap(({ number, call, values, changes, skipped }) => {
    const facts = [
      ...(changes?.map((change) => changeLine(change, palette)) ?? formatState(values).map(printable)),
      ...(number === 0 ? formatState(constant) : []).map((fact) => `${printable(fact)}  ${dim('(throughout)')}`),
    ];
    const heading = `  ${String(number).padStart(width)}  ${bold(printable(call))}`;
    const nothing = isForbidden(call) ? 'the model has no such step here' : 'no variable changed';
    return [
      ...(skipped ? [dim(`${indent}... ${skipped}${isWhole ? '; --json has every step' : ''}`)] : []),
      number === loop ? `${heading}  ${cyan('← the loop starts here')}` : heading,
      ...(facts.length > 0 ? facts : [dim(nothing)]).map((fact) => indent + fact),
    ];
  });
  if (loop === null) return [`${title}:`, ...lines];
  const ending = closing ? `${printable(closing.call)}, and round again for ever` : `stays in state ${loop} for ever`;
  return [`${title}:`, ...lines, cyan(`  ${'↺'.padStart(width)}  ${ending}`)];
}

function changeLine(change: Change, { dim, green, red }: Palette): string {
  const path = printable(change.variable + change.part);
  if ('sign' in change)
    return `${path}: ${(change.sign === '+' ? green : red)(change.sign)} ${printable(change.members)}`;
  const { before = '(none)', after = '(none)' } = change;
  return `${path}: ${dim(`${printable(before)} →`)} ${printable(after)}`;
}
