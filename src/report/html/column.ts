/** One variable's cells down a trace, with each change marked. */
import { formatValue } from '../../../engines/kit/values.js';
import type { Change } from '../story/changes.js';
import type { StoryStep } from '../story/index.js';
import { abridged } from '../text.js';
import { markup, type Content, type Markup } from './markup.js';

/** A longer value is folded, so that one variable cannot make every row tall. */
const LONGEST_UNFOLDED = 120;
const LONGEST_FOLDED = 100_000;
const PREVIEW = /^.{0,60}/su;

export function columnOf(name: string, steps: StoryStep[], idOf: (step: number) => string): Markup[] {
  let unchanged = markup``;
  return steps.map(({ number, values, changes }) => {
    const own = changes?.filter(({ variable }) => variable === name);
    if (own?.length === 0) return unchanged;

    const text = Object.hasOwn(values, name) ? formatValue(values[name] ?? '') : '(none)';
    // Repeating a long value in every row would make a long trace's file huge.
    unchanged =
      text.length > LONGEST_UNFOLDED
        ? markup`<td><div>${preview(text)} <a href="#${idOf(number)}">as in ${number}</a></div></td>`
        : markup`<td><div>${text}</div></td>`;
    if (!own) return markup`<td><div>${foldable(text)}</div></td>`;
    const isPartial = own.some((change) => change.part !== '' || 'sign' in change);
    const whole = isPartial && markup`<div class="whole">${foldable(text)}</div>`;
    return markup`<td class="changed" data-variable="${name}">${own.map(changeLine)}${whole}</td>`;
  });
}

function changeLine(change: Change): Markup {
  const part = change.part && markup`<b>${change.part}</b>: `;
  if (!('sign' in change)) {
    const { before = '(none)', after = '(none)' } = change;
    return markup`<div>${part}<del>${foldable(before)}</del> → <ins>${foldable(after)}</ins></div>`;
  }
  return change.sign === '+'
    ? markup`<div>${part}+ <ins>${foldable(change.members)}</ins></div>`
    : markup`<div>${part}− <del>${foldable(change.members)}</del></div>`;
}

export function foldable(text: string): Content {
  if (text.length <= LONGEST_UNFOLDED) return text;
  return markup`<details><summary>${preview(text)}</summary>${abridged(text, LONGEST_FOLDED)}</details>`;
}

function preview(text: string): string {
  return `${PREVIEW.exec(text)?.[0] ?? ''}…`;
}
