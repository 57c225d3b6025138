/** Puts an explanation into sentences. */
import type { ItfValue, Why } from '../../engines/evidence.js';
import { formatValue } from './values.js';

const LONGEST_EXPRESSION = 120;
const LONGEST_VALUE = 100;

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

/** A comment would swallow the lines that are joined to it, so the text ends before the first. */
function onOneLine(expression: string): string {
  const comment = expression.includes('\n') ? expression.search(/(^|\s)(\/\/|\\\*)/) : -1;
  const text = comment < 0 ? expression : `${expression.slice(0, comment).trimEnd()} ...`;
  return shortened(text.replace(/\s*\n\s*/g, ' '), LONGEST_EXPRESSION);
}

function shortValue(value: ItfValue): string {
  return shortened(formatValue(value), LONGEST_VALUE);
}

function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest).replace(/[\ud800-\udbff]$/, '')}...` : text;
}
