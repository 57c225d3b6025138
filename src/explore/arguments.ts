/** Reads the arguments of a step. They are values as rsm shows them, so that a page needs no parser of the language. */
import type { ItfValue } from '../../engines/evidence.js';
import { itfInteger } from '../../engines/kit/itf.js';
import { CommandError } from './types.js';

export interface Argument {
  name?: string;
  value: ItfValue;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d+\b|\w+(?:::\w+)*|<<|>>|\|->|->|\S/g;
const NAME = /^\w/;
const DEEPEST = 100;

/** As in `(user: "ann", 3)`, with or without the parentheses. In a language with no types, a bare word is a model value. */
export function readArguments(text: string, isUntyped: boolean): Argument[] {
  const tokens = (/^\((.*)\)$/s.exec(text)?.[1] ?? text).match(TOKEN) ?? [];
  let [at, depth] = [0, 0];
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;
  const stuck = (): never => {
    const where = at < tokens.length ? `at ${String(tokens[at])}` : 'at their end';
    throw new CommandError(`cannot read the arguments ${where}; write values as the list of steps does, as in (n: 3)`);
  };
  const until = <Item>(end: string | undefined, item: () => Item): Item[] => {
    const items: Item[] = [];
    if (++depth > DEEPEST) stuck();
    while (tokens[at] !== end) {
      if (items.length > 0 && !takes(',')) stuck();
      items.push(item());
    }
    [at, depth] = [at + 1, depth - 1];
    return items;
  };
  const isField = (): boolean => NAME.test(tokens[at] ?? '') && /^(:|=|\|->)$/.test(tokens[at + 1] ?? '');
  const field = (): [string, ItfValue] => {
    const name = isField() ? String(tokens[at]) : stuck();
    at += 2;
    return [name, value()];
  };
  const pair = (): ItfValue => [value(), takes('->') ? value() : stuck()];
  const parenthesised = (): ItfValue => {
    const items = until(')', value);
    return items.length === 1 ? (items[0] as ItfValue) : { '#tup': items };
  };

  function value(): ItfValue {
    if (takes('<<')) return until('>>', value);
    if (takes('[')) return isField() ? Object.fromEntries(until(']', field)) : until(']', value);
    if (takes('{')) return isField() ? Object.fromEntries(until('}', field)) : { '#set': until('}', value) };
    if (takes('(')) return parenthesised();
    const token = tokens[at] ?? '';
    if (!/^(-?\w|".)/.test(token)) stuck();
    const quoted = token.startsWith('"') ? unquoted(token) : undefined;
    at++;
    if (quoted !== undefined) return quoted;
    if (/^-?\d+$/.test(token)) return itfInteger(token);
    if (/^(true|false|TRUE|FALSE)$/.test(token)) return token.toLowerCase() === 'true';
    if (!takes('(')) return isUntyped ? token : { tag: token, value: { '#tup': [] } };
    if (token === 'Set') return { '#set': until(')', value) };
    if (token === 'List') return until(')', value);
    return token === 'Map' ? { '#map': until(')', pair) } : { tag: token, value: parenthesised() };
  }

  function unquoted(token: string): string {
    try {
      return JSON.parse(token) as string;
    } catch {
      return stuck();
    }
  }

  return until(undefined, (): Argument => {
    const [name, given] = isField() ? field() : [undefined, value()];
    return { name, value: given };
  });
}
