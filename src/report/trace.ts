import { grouped } from '../../engines/kit/text.js';
import { formatState } from '../../engines/kit/values.js';
import type { Palette } from './palette.js';
import { isForbidden } from './story/call.js';
import type { Change } from './story/changes.js';
import type { Story } from './story/index.js';
import { readable } from './text.js';

const MOST_FACTS = 200;

/** The initial state in full, then each step with only what it changed. */
export function renderStory(story: Story, palette: Palette): string[] {
  const { title, steps, constant, last, loop, closing, isWhole } = story;
  const { bold, cyan, dim } = palette;
  const width = String(last).length;
  const indent = ' '.repeat(width + 6);
  const lines = steps.flatMap(({ number, call, values, changes, skipped }) => {
    const facts = fewFacts([
      ...(changes?.map((change) => changeLine(change, palette)) ?? formatState(values).map(readable)),
      ...(number === 0 ? formatState(constant) : []).map((fact) => `${readable(fact)}  ${dim('(throughout)')}`),
    ]);
    const heading = `  ${String(number).padStart(width)}  ${bold(readable(call))}`;
    const nothing = isForbidden(call) ? 'the model has no such step here' : 'no variable changed';
    return [
      ...(skipped ? [dim(`${indent}... ${skipped}${isWhole ? '; --json has every step' : ''}`)] : []),
      number === loop ? `${heading}  ${cyan('← the loop starts here')}` : heading,
      ...(facts.length > 0 ? facts : [dim(nothing)]).map((fact) => indent + fact),
    ];
  });
  if (loop === null) return [`${title}:`, ...lines];
  const ending = closing ? `${readable(closing.call)}, and round again for ever` : `stays in state ${loop} for ever`;
  return [`${title}:`, ...lines, cyan(`  ${'↺'.padStart(width)}  ${ending}`)];
}

function fewFacts(facts: string[]): string[] {
  const more = facts.length - MOST_FACTS;
  return more > 1 ? [...facts.slice(0, MOST_FACTS), `... and ${grouped(more)} more; --json has them all`] : facts;
}

function changeLine(change: Change, { dim, green, red }: Palette): string {
  const path = readable(change.variable + change.part);
  if ('sign' in change)
    return `${path}: ${(change.sign === '+' ? green : red)(change.sign)} ${readable(change.members)}`;
  const { before = '(none)', after = '(none)' } = change;
  return `${path}: ${dim(`${readable(before)} →`)} ${readable(after)}`;
}
