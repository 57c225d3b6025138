/** Values as Python prints them. */
import { floatRepr } from '../../engines/kit/text.js';
import { PythonError } from './syntax.js';
import { Range, Table, Tuple, typeOf, weightOf, type Budget, type Value } from './values.js';

const MOST_DIGITS = 4300;
const NAMED_ESCAPES = new Map(Object.entries({ '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', ' ': ' ' }));

export function repr(value: Value, budget?: Budget): string {
  budget?.spend(1 + 16 * weightOf(value));
  const show = (item: Value): string => repr(item, budget);
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return floatRepr(value);
  if (typeof value === 'string') return stringRepr(value);
  if (typeof value === 'bigint') return budget ? withinDigitLimit(String(value)) : String(value);
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  if (value instanceof Tuple) return `(${value.items.map(show).join(', ')}${value.items.length === 1 ? ',' : ''})`;
  if (value instanceof Range)
    return `range(${[value.start, value.stop, ...(value.step === 1n ? [] : [value.step])].map(show).join(', ')})`;
  if (!(value instanceof Table)) return `<${typeOf(value)}>`;
  const entries = [...value.entries.values()].map(
    ([key, item]) => show(key) + (value.type === 'set' ? '' : `: ${show(item)}`),
  );
  return value.type === 'set' && entries.length === 0 ? 'set()' : `{${entries.join(', ')}}`;
}

export function withinDigitLimit(digits: string): string {
  if (digits.replace(/^[-+]/, '').length <= MOST_DIGITS) return digits;
  throw new PythonError('ValueError', `an integer may have ${MOST_DIGITS} digits as a string`);
}

function stringRepr(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[\\\p{C}\p{Z}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return NAMED_ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, '0')}`;
  });
  return quote + body.replaceAll(quote, `\\${quote}`) + quote;
}
