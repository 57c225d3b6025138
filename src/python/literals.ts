/** The values of Python's number and string literals. */
import { Rejection } from './syntax.js';

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([0-7]{1,3})|([^]))/g;
const SIMPLE_ESCAPES = new Map(
  Object.entries({
    n: '\n',
    t: '\t',
    r: '\r',
    a: '\x07',
    b: '\b',
    f: '\f',
    v: '\v',
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
  }),
);

export function numberLiteral(source: string): bigint | number {
  const text = source.replaceAll('_', '').toLowerCase();
  if (text.endsWith('j')) throw new Rejection('a complex number is not supported');
  if (/^(0x[\da-f]+|0o[0-7]+|0b[01]+|0+|[1-9]\d*)$/.test(text)) return BigInt(text);
  if (/^\d+$/.test(text) || Number.isNaN(Number(text))) throw new Rejection(`invalid number ${source}`);
  return Number(text);
}

export function stringLiteral(source: string): string {
  const [, prefix = '', , body] = /^(\w*)("""|'''|"|')([^]*)\2$/.exec(source) ?? [];
  if (body === undefined) throw new Rejection('a string is never closed');
  if (/b/i.test(prefix)) throw new Rejection('a bytes literal is not supported');
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (whole, ...groups: (string | undefined)[]) => {
    const [byte, short, long, octal, letter] = groups;
    if (letter && !'xuUN'.includes(letter)) return SIMPLE_ESCAPES.get(letter) ?? whole;
    const code = octal ? parseInt(octal, 8) : parseInt(byte ?? short ?? long ?? '', 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    throw new Rejection(`the escape ${whole} is not supported`);
  });
}
