/** Splits the values that are too long for a line into their parts, and sets aside the parts that never vary. */
import type { ItfValue } from '../../../engines/evidence.js';
import { formatValue, isVariant, sorted, type Fields } from '../../../engines/kit/values.js';
import { entriesOf, isComposite } from '../story/changes.js';

/** What each state says of one variable, or of one part of it. A state that lacks the part says nothing. */
export type Column = Map<number, string>;

export interface Parts {
  columns: Column[];
  /** What every state says. */
  shared: string[];
}

type Values = Map<number, ItfValue>;

/** `firstIndex` is that of a list in the spec's language. */
export function partsOf(states: Fields[], width: number, firstIndex: number): Parts {
  const parts: Parts = { columns: [], shared: [] };
  const isShared = (column: Column): boolean =>
    states.length > 1 && column.size === states.length && new Set(column.values()).size === 1;
  const keep = (column: Column): void => {
    if (isShared(column)) parts.shared.push(column.get(0) ?? '');
    else if (column.size > 0) parts.columns.push(column);
  };
  const fits = (column: Column): boolean => [...column.values()].every(({ length }) => length <= width);

  const split = (path: string, values: Values): void => {
    const whole = mapped(values, (value) => `${path} = ${formatValue(value)}`);
    if (fits(whole) || isShared(whole)) {
      keep(whole);
      return;
    }
    const members = regrouped(mapped(values, membersOf));
    const inner = regrouped(mapped(values, (value) => childrenOf(value, firstIndex)));
    for (const holders of [...members.values(), ...inner.values()])
      for (const state of holders.keys()) whole.delete(state);
    keep(whole);
    for (const [key, children] of inner) split(path + key, children);
    splitSet(path, members);
  };

  /** Short members share a line, where `…` stands for those that every state has. */
  const splitSet = (path: string, members: Map<string, Values>): void => {
    const common = [...members.keys()].filter(
      (member) => states.length > 1 && members.get(member)?.size === states.length,
    );
    const own = new Map<number, string[]>(common.length > 0 ? states.map((_, state) => [state, []]) : []);
    if (common.length > 0) parts.shared.push(`${path} has ${sorted(common)}`);
    for (const member of common) members.delete(member);
    for (const [member, holders] of members) {
      for (const state of holders.keys()) {
        if (!own.has(state)) own.set(state, []);
        own.get(state)?.push(member);
      }
    }
    const together = mapped(
      own,
      (texts) => `${path} = {${[common.length > 0 && '…', sorted(texts)].filter(Boolean).join(', ')}}`,
    );
    if ([...together.values()].every(({ length }) => length <= 2 * width)) keep(together);
    else for (const [member, holders] of members) keep(mapped(holders, () => `${path} has ${member}`));
  };

  const variables = new Map(states.map((values, state) => [state, new Map(Object.entries(values))]));
  for (const [name, values] of regrouped(variables)) split(name, values);
  return parts;
}

function mapped<A, B>(byState: Map<number, A>, change: (item: A) => B): Map<number, B> {
  return new Map([...byState].map(([state, item]) => [state, change(item)]));
}

/** From each state's parts, to each part's states. */
function regrouped(byState: Map<number, Map<string, ItfValue> | undefined>): Map<string, Values> {
  const byKey = new Map<string, Values>();
  for (const [state, parts] of byState) {
    for (const [key, value] of parts ?? [])
      byKey.set(key, (byKey.get(key) ?? new Map<number, ItfValue>()).set(state, value));
  }
  return byKey;
}

function membersOf(value: ItfValue): Map<string, ItfValue> | undefined {
  const members = isComposite(value) && value['#set'];
  return Array.isArray(members) ? new Map(members.map((member) => [formatValue(member), member])) : undefined;
}

function childrenOf(value: ItfValue, firstIndex: number): Map<string, ItfValue> | undefined {
  if (Array.isArray(value)) return new Map(value.map((item, at) => [`[${at + firstIndex}]`, item]));
  if (!isComposite(value)) return undefined;
  if (!isVariant(value)) return entriesOf(value);
  const { tag, value: payload } = value;
  return (childrenOf(payload, firstIndex) ?? membersOf(payload))?.size ? new Map([[`.${tag}`, payload]]) : undefined;
}
