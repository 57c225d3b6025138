/** Which properties, fairness conditions and constants came, went or say something else. */
import type { Part } from '../../engines/anatomy.js';
import type { Changes, ChangesWithValues } from './types.js';

/** A result and a gate know a property by its name, so one that is renamed is removed and added. */
export function propertyChanges(old: Part[], next: Part[]): Changes {
  return changesOf(old, next, false);
}

/** One that came and one that went cancel out if they say the same: that is a new name, and no more. */
export function valueChanges(old: Part[], next: Part[]): ChangesWithValues {
  const changes = changesOf(old, next, true);
  const textsIn = (parts: Part[], names: string[]): Record<string, string> =>
    Object.fromEntries(
      [...names, ...changes.changed].map((name) => [
        name,
        [...new Set(parts.flatMap((part) => (part.name === name ? (part.text ?? []) : [])))].join(', '),
      ]),
    );
  return { ...changes, old: textsIn(old, changes.removed), new: textsIn(next, changes.added) };
}

function changesOf(old: Part[], next: Part[], followsRenaming: boolean): Changes {
  const has = (parts: Part[], name: string): boolean => parts.some((part) => part.name === name);
  const unmatched = (parts: Part[], others: Part[]): string[] => {
    const matches = ({ name, meanings }: Part, other: Part): boolean =>
      (other.name === name || (followsRenaming && !has(others, name) && !has(parts, other.name))) &&
      other.meanings.some((meaning) => meanings.includes(meaning));
    return [...new Set(parts.filter((part) => !others.some((other) => matches(part, other))).map(({ name }) => name))];
  };
  const [gone, come] = [unmatched(old, next), unmatched(next, old)];
  return {
    added: come.filter((name) => !has(old, name)),
    removed: gone.filter((name) => !has(next, name)),
    changed: [...new Set([...come, ...gone])].filter((name) => has(old, name) && has(next, name)),
  };
}
