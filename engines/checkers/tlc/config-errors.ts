/** Explains a configuration that TLC refuses. Its own message says only which token it expected. */
import type { Problem } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import type { Binding } from '../../languages/tla/binding.js';
import type { Config } from '../../languages/tla/config.js';
import { tokenise } from '../../languages/tla/lexer.js';

type Explanation = Partial<Pick<Problem, 'message' | 'advice' | 'location'>>;

const LONGEST_LISTED_RANGE = 10;
/** With each name, number and string as `v`: one of them, or a set. */
const PLAIN_VALUE = /^(-?v|\{(-?v|[{},])*\})$/;

/** `complaint` is TLC's. */
export function explainConfigError(config: Config, complaint: string): Explanation {
  const line = /configuration file at line (\d+)/.exec(complaint)?.[1];
  const place = line ? { location: { file: config.file.path, line: Number(line) } } : {};
  if (/\bPOSTCONDITIONS?\b/.test(complaint) || (line && opensPostcondition(config, Number(line)))) {
    const advice = 'Run `rsm install tlc` for a newer TLC.';
    return { ...place, message: 'this TLC does not know POSTCONDITION', advice };
  }
  return expressionAsValue(config) ?? expressionAsName(config) ?? place;
}

/** TLC 1.7.4 takes the keyword for a name, or else stops at it. */
function opensPostcondition({ file, entries }: Config, line: number): boolean {
  const at = entries.findIndex(({ isKeyword, section }) => isKeyword && section === 'POSTCONDITION');
  const rest = entries.slice(at).filter(({ offset }) => locationOf(file, offset).line === line);
  return (
    at >= 0 && rest.length > 0 && rest.every(({ section, kind }) => section === 'POSTCONDITION' && kind === 'name')
  );
}

function expressionAsValue(config: Config): Explanation | undefined {
  const binding = config.constants.find((each) => !isPlain(each, config));
  if (!binding) return undefined;
  const { name, value } = binding;
  const written = config.file.text.slice(value.start, endOfValue(binding, config));
  const expression = written.replace(/\s+/g, ' ');
  const substitute = `MC${name.replace(/\W/g, '')}`;
  const listed = listedRange(expression);
  const define = `${substitute} == ${expression} in the module, and write ${name} <- ${substitute} here.`;
  return {
    message:
      binding.kind === 'substitution'
        ? `${name} <- takes the name of a definition, and ${expression} is an expression`
        : `a configuration takes only numbers, strings, model values and sets of them, and ${expression} is an expression`,
    advice: listed ? `Write ${name} = ${listed}. Or define ${define}` : `Define ${define}`,
    location: locationOf(config.file, value.start),
  };
}

function isPlain(binding: Binding, config: Config): boolean {
  const tokens = [...tokenise(config.file.text.slice(binding.value.start, endOfValue(binding, config)))];
  if (binding.kind === 'substitution') return /^\w*[A-Za-z][\w!]*$/.test(tokens.map(({ text }) => text).join(''));
  return PLAIN_VALUE.test(tokens.map(({ kind, text }) => (kind === 'symbol' ? text : 'v')).join(''));
}

/** An expression runs on from where the grammar ends the value, up to the next binding or keyword. */
function endOfValue({ value }: Binding, { entries, constants }: Config): number {
  const later = entries.filter(({ offset }) => offset >= value.end);
  const stop = later.findIndex(({ isKeyword, offset }) => isKeyword || constants.some(({ start }) => start === offset));
  const rest = stop < 0 ? later : later.slice(0, stop);
  // A lone name that follows is another fault, such as a constant with no value.
  const last = rest[0]?.kind === 'symbol' || /^\W$|^<</.test(value.text) ? rest.at(-1) : undefined;
  return last ? last.offset + last.text.length : value.end;
}

function listedRange(expression: string): string | undefined {
  const [, low = NaN, high = NaN] = /^\{? ?(\d+) ?\.\. ?(\d+) ?\}?$/.exec(expression)?.map(Number) ?? [];
  const length = high - low + 1;
  return length <= LONGEST_LISTED_RANGE ? `{${Array.from({ length }, (_, at) => low + at).join(', ')}}` : undefined;
}

function expressionAsName({ file, entries }: Config): Explanation | undefined {
  const stray = entries.find(({ kind, section }) => kind !== 'name' && section && section !== 'CONSTANT');
  if (!stray) return undefined;
  const section = String(stray.section);
  return {
    message:
      stray.text === ','
        ? `the names after ${section} are separated by spaces, not commas`
        : `${section} takes names of definitions, not an expression`,
    advice: stray.text === ',' ? 'Remove the comma.' : 'Define the expression in the module, and write its name here.',
    location: locationOf(file, stray.offset),
  };
}
