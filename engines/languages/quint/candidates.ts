/** What a spec that names no property could check, and whether its tests are all that it has to say. */
import { DEADLOCK_FLAG } from '../../kit/deadlock.js';
import { hasFlag, type Flag } from '../../kit/flags.js';
import { candidatesNote } from '../../kit/mistakes.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { settleClaims } from './claims.js';
import { headOf } from './expressions.js';
import type { QuintOpDef } from './library.js';
import type { ParsedSpec } from './parse.js';
import { adviceToName } from './property-advice.js';
import { bodiesIn, reachedFrom, reaching } from './reach.js';
import { testsOf } from './tests.js';

const ABOUT_A_MODEL = ['--init', '--step', '--inductive-invariant', '--witnesses', DEADLOCK_FLAG, PROFILE_FLAG];

export function propertyAdvice(spec: ParsedSpec): string {
  const candidates = candidatesIn(spec);
  const [name, definition] = candidates.find(([, { qualifier }]) => qualifier !== 'temporal') ?? candidates[0] ?? [];
  if (!name) return adviceToName();
  const advice = adviceToName(name, definition?.qualifier === 'temporal');
  return `${candidatesNote(candidates.map(([each]) => each))}\n${advice}`;
}

/**
 * A module with a step of its own and a condition that nothing checks is a model whose property was forgotten, and
 * its tests must not pass in the place of that.
 */
export function hasOnlyTests(spec: ParsedSpec, flags: Flag[]): boolean {
  const { invariants, temporal } = settleClaims(spec, flags);
  if (invariants.length + temporal.length > 0 || hasFlag(flags, ...ABOUT_A_MODEL)) return false;
  const tests = testsOf(spec);
  if (tests.length === 0) return false;
  const entries = definitionsIn(spec).filter(([name]) => name === 'init' || name === 'step');
  const reached = reachedFrom(
    entries.map(([, { expr }]) => expr),
    bodiesIn(spec.table),
  );
  if (entries.length === 2 && reached.some((node) => headOf(node) === 'assert')) return false;
  const ownsStep = spec.main.declarations.some((each) => each.kind === 'def' && each.name === 'step');
  return !ownsStep || candidatesIn(spec).length === 0;
}

/** The Boolean definitions that read the state and take no parameters. */
function candidatesIn(spec: ParsedSpec): [name: string, definition: QuintOpDef][] {
  const readsState = reaching(({ id }) => spec.table.get(id)?.kind === 'var', bodiesIn(spec.table));
  return definitionsIn(spec)
    .filter(
      ([name, { qualifier, expr }]) =>
        !name.startsWith('q::') && /^(val|def|temporal)$/.test(qualifier) && expr.kind !== 'lambda',
    )
    .filter(([, { id, expr }]) => spec.isBoolean(id) && readsState(expr))
    .sort(
      ([a, first], [b, second]) => Number(a.includes('::')) - Number(b.includes('::')) || Number(first.id - second.id),
    )
    .filter(([, { id }], at, all) => all.findIndex(([, other]) => other.id === id) === at);
}

function definitionsIn(spec: ParsedSpec): [name: string, definition: QuintOpDef][] {
  return spec
    .visible()
    .flatMap(([name, found]) => (found.kind === 'def' ? [[name, found] as [string, QuintOpDef]] : []));
}
