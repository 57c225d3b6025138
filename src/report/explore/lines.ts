/** A walk's answers in words, for the terminal and the page. */
import { clipped } from '../../../engines/kit/text.js';
import { formatState, formatValue } from '../../../engines/kit/values.js';
import type { CommandAnswer, Position, PossibleStep } from '../../explore/types.js';
import type { Palette } from '../palette.js';
import { callOf } from '../story/call.js';
import { changesBetween, changeText, type Dialect } from '../story/changes.js';
import { printable, readable } from '../text.js';
import { linesOf } from '../why.js';

const LONGEST_EFFECT = 200;
/** The effects line up, unless a call is longer than this. */
const WIDEST_CALL = 40;

export function headingOf({ depth, after }: Position): string {
  if (depth === null) return 'Choose an initial state';
  return after ? `State ${depth}, after ${callOf(after)}` : 'Initial state';
}

/** What a step would change or, for an initial state, what it holds. */
export function effectsOf({ changes }: PossibleStep, { depth, values }: Position, dialect: Dialect): string[] {
  if (depth === null) return formatState(changes);
  const effects = changesBetween(values, { ...values, ...changes }, dialect).map(changeText);
  return effects.length > 0 ? effects : ['changes nothing'];
}

/** What is wrong in a state. */
export function faultsOf({ violated, failures }: Position): string[] {
  return [
    ...violated.flatMap(({ name, why }) => [`✗ ${name} is violated`, ...indented(why ? linesOf(why) : [])]),
    ...failures.map(
      ({ name, message, location }) =>
        `! ${name} fails here: ${message}${location ? `  (${location.file}:${location.line})` : ''}`,
    ),
  ];
}

/** What the list of steps leaves unsaid. */
export function remarksOf({ steps, cut, outside, failures }: Position): string[] {
  const more = cut.map(({ action, rest, pickNames }) => {
    const named = `${action}(${pickNames.map((name) => `${name}: ...`).join(', ')})`;
    const advice = pickNames.length > 0 ? `type more, or ${named}` : 'type more';
    return rest === 'more'
      ? `${action} has more steps: ${advice}`
      : `${action} has too many choices to try them all: ${advice}`;
  });
  return [
    ...(steps.length + cut.length + failures.length === 0 ? ['No step is possible.'] : more),
    ...outside.map((name) => `This is outside the constraint ${name}, so a check goes no further.`),
  ];
}

/** All of an answer but its position and its trace. */
export function wordsOf({ error, message, value, blocked = [], why }: CommandAnswer): string[] {
  return [
    ...((error ?? message)?.split('\n') ?? []),
    ...(value === undefined ? [] : [formatValue(value)]),
    ...indented([...blocked, ...(why ? [why] : [])].flatMap(linesOf)),
  ];
}

export function renderPosition(position: Position, dialect: Dialect, { bold, dim, red, yellow }: Palette): string[] {
  const { values, after, steps, disabled, depth } = position;
  const facts = Object.entries(values).map(([name, value]) => {
    const fact = readable(`${name} = ${formatValue(value)}`);
    return after && Object.hasOwn(after.replaced, name) ? yellow(`* ${fact}`) : `  ${fact}`;
  });
  const calls = steps.map((step) => (depth === null ? '' : `${readable(callOf(step))}  `));
  const width = calls.reduce((widest, { length }) => (length > WIDEST_CALL ? widest : Math.max(widest, length)), 0);
  const listed = steps.map((step, at) => {
    const effects = readable(effectsOf(step, position, dialect).join('; '));
    const number = String(step.number).padStart(String(steps.length).length + 2);
    return `${bold(number)}  ${String(calls[at]).padEnd(width)}${depth === null ? effects : dim(clipped(effects, LONGEST_EFFECT))}`;
  });
  return [
    bold(`${readable(headingOf(position))}:`),
    ...facts,
    ...faultsOf(position).map((line) => red(printable(line))),
    ...(depth !== null && steps.length > 0 ? [bold('Steps:')] : []),
    ...listed,
    ...remarksOf(position).map(printable),
    ...(disabled.length > 0 ? [dim(printable(`Not possible: ${disabled.join(', ')}`))] : []),
  ];
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
