/** One variable's cells down a trace, with each change marked. */
import type { ItfValue } from '../../../engines/evidence.js';
import { changesBetween, formatValue, type Change } from '../values.js';
import { markup, type Content, type Markup } from './markup.js';

/** A longer value is folded, so that one variable cannot make every row tall. */
const LONGEST_UNFOLDED = 120;
const PREVIEW = /^.{0,60}/su;

/** Undefined where a state lacks the variable. */
type Value = ItfValue | undefined;

export function columnOf(values: Value[], idOf: (step: number) => string): Markup[] {
  let unchanged = markup``;
  return values.map((value, step) => {
    const previous = values[step - 1];
    const changes = step === 0 ? [] : changesIn(previous, value);
    if (step > 0 && changes.length === 0) return unchanged;

    const text = value === undefined ? '(none)' : formatValue(value);
    // Repeating a long value in every row would make a long trace's file huge.
    unchanged =
      text.length > LONGEST_UNFOLDED
        ? markup`<td><div>${preview(text)} <a href="#${idOf(step)}">as in ${step}</a></div></td>`
        : markup`<td><div>${text}</div></td>`;
    if (step === 0) return markup`<td><div>${foldable(text)}</div></td>`;
    const parts = changes.some(({ path }) => path !== '') ? changes.map(changeLine) : memberLines(previous, value);
    const content = parts ? [parts, markup`<div class="whole">${foldable(text)}</div>`] : changes.map(changeLine);
    return markup`<td class="changed">${content}</td>`;
  });
}

/** Under an empty name, each path is relative to the variable, and empty for the whole of it. */
function changesIn(before: Value, after: Value): Change[] {
  const alone = (value: Value): Record<string, ItfValue> => (value === undefined ? {} : { '': value });
  return changesBetween(alone(before), alone(after));
}

function changeLine({ path, before = '(none)', after = '(none)' }: Change): Markup {
  return markup`<div>${path && markup`<b>${path}</b>: `}<del>${foldable(before)}</del> → <ins>${foldable(after)}</ins></div>`;
}

/** What joined and what left a set. Undefined for any other kind of value. */
function memberLines(before: Value, after: Value): Content {
  const [old, now] = [membersOf(before), membersOf(after)];
  if (!old || !now) return undefined;
  const only = (these: Set<string>, those: Set<string>): string[] => [...these].filter((item) => !those.has(item));
  const [left, joined] = [only(old, now).join(', '), only(now, old).join(', ')];
  return [
    left && markup`<div>− <del>${foldable(left)}</del></div>`,
    joined && markup`<div>+ <ins>${foldable(joined)}</ins></div>`,
  ];
}

function membersOf(value: Value): Set<string> | undefined {
  const members = typeof value === 'object' && !Array.isArray(value) && value['#set'];
  return Array.isArray(members) ? new Set(members.map(formatValue)) : undefined;
}

function foldable(text: string): Content {
  if (text.length <= LONGEST_UNFOLDED) return text;
  return markup`<details><summary>${preview(text)}</summary>${text}</details>`;
}

function preview(text: string): string {
  return `${PREVIEW.exec(text)?.[0] ?? ''}…`;
}
