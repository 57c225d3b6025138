/** Puts an explanation into sentences. */
import type { ItfValue, Why } from '../../engines/evidence.js';
import { clipped } from '../../engines/kit/text.js';
import { formatValue } from '../../engines/kit/values.js';
import type { Result } from '../verdict/result.js';
import { printable } from './text.js';

const LONGEST_EXPRESSION = 120;
const LONGEST_VALUE = 100;
const TITLES_OF_GUARDS: Partial<Record<Result['reason'], string>> = {
  deadlock: 'Why no step is possible:',
  'step-impossible': 'Why the step is not possible:',
};

/** As in `credit.get(u) >= 0 is false for u = "bob": -1 >= 0`. The values of a compound condition are its parts'. */
export function sentenceOf({ expression, is, bindings, values, operator, parts }: Why): string {
  const bound = Object.entries(bindings).map(([name, value]) => `${name} = ${shortValue(value)}`);
  const compared = parts ? '' : values.map(shortValue).join(operator ? ` ${operator} ` : ', ');
  return [
    `${onOneLine(expression)} is ${is}`,
    bound.length > 0 ? ` for ${bound.join(', ')}` : '',
    compared && (operator ? `: ${compared}` : `: it is given ${compared}`),
  ].join('');
}

/** The sentence and its place, and below it a line for each part. */
export function linesOf(why: Why): string[] {
  const place = why.location ? `  (${why.location.file}:${why.location.line})` : '';
  return [sentenceOf(why) + place, ...(why.parts ?? []).map((part) => `  ${sentenceOf(part)}`)];
}

/** What a result says of why, as a paragraph. It is empty if the result says nothing. */
export function whyParagraph({ why, blocked = [], reason, properties }: Result): string[] {
  const under = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
  const isOneOfSeveral = properties.filter(({ status }) => status === 'violated').length > 1;
  const [first, ...parts] = why ? linesOf(why) : [];
  return [
    ...(first
      ? [`Why${isOneOfSeveral && why?.property ? ` ${why.property} is violated` : ''}: ${first}`, ...parts]
      : []),
    ...under(
      TITLES_OF_GUARDS[reason] ?? 'Why an action never fires, with the values of one state:',
      blocked.flatMap((guard) => linesOf(guard).map((line, at) => (at === 0 ? `${guard.action}: ${line}` : line))),
    ),
  ].map(printable);
}

/** A comment would swallow the lines that are joined to it, so the text ends before the first. */
function onOneLine(expression: string): string {
  const comment = expression.includes('\n') ? expression.search(/(^|\s)(\/\/|\\\*)/) : -1;
  const text = comment < 0 ? expression : `${expression.slice(0, comment).trimEnd()} ...`;
  // On one line, the first bullet of a TLA+ list stands between nothing.
  return clipped(text.replace(/^(\\\/|\/\\)\s+/, '').replace(/\s*\n\s*/g, ' '), LONGEST_EXPRESSION);
}

function shortValue(value: ItfValue): string {
  return clipped(formatValue(value), LONGEST_VALUE);
}
