/** Which properties a run checks. Quint says `ok` just the same when there are none. */
import { DEADLOCK_FREE } from '../../kit/deadlock.js';
import type { Flag } from '../../kit/flags.js';
import type { ParsedSpec } from './parse.js';

export interface Claims {
  invariants: string[];
  temporal: string[];
}

export function valuesOf(flags: Flag[], ...names: string[]): string[] {
  const values = flags.filter(({ name }) => names.includes(name)).flatMap((flag) => flag.values);
  // `a,b` is a list; a comma in any other expression is not.
  return values.flatMap((value) => (/^[\w:,\s]+$/.test(value) ? value.split(',') : [value])).map((each) => each.trim());
}

/** An expression such as `true` or `1 == 1` says nothing about the model. */
export function namesSomething(expression: string): boolean {
  return /\b(?!(?:true|false|and|or|not|iff|implies)\b)[A-Za-z_]/.test(expression);
}

/** Those that the flags name, and the main module's `invariant` definitions, which Quint drops once a flag names any. */
export function settleClaims(spec: ParsedSpec, flags: Flag[], only?: string): Claims {
  const declared = spec
    .visible()
    .flatMap(([name, found]) => (found.kind === 'def' && found.qualifier === 'invariant' ? name : []))
    .filter((name) => !name.includes('::'));
  const invariants = valuesOf(flags, '--invariant', '--invariants').filter(namesSomething);
  const temporal = valuesOf(flags, '--temporal').filter(namesSomething);
  if (only === undefined) return { invariants: [...new Set([...invariants, ...declared])], temporal };
  // `assert` stands for the assertions in the actions, which no run can leave out.
  const named = only === 'assert' || only === DEADLOCK_FREE ? [] : [only];
  return temporal.includes(only) ? { invariants: [], temporal: named } : { invariants: named, temporal: [] };
}
