/** Which properties a Quint run checks. Quint says `ok` just the same when there are none. */
import type { Property } from '../../evidence.js';
import { withFlag, withoutFlags, type Flag } from '../../kit/flags.js';
import { namesSomething, valuesOf, type Claims } from '../../languages/quint/claims.js';
import { declarationsNamed, declaredAs, type Report } from './report.js';

/** Undefined when it takes the result file to tell, and there is none. */
export function claimsOf(flags: Flag[], report: Report | undefined, specPath: string): Claims | undefined {
  const named = valuesOf(flags, '--invariant', '--invariants');
  const temporal = valuesOf(flags, '--temporal').filter(namesSomething);
  if (named.length > 0) return { invariants: named.filter(namesSomething), temporal };
  if (!report?.modules) return temporal.length > 0 ? { invariants: [], temporal } : undefined;
  return {
    invariants: report.invariants?.filter(namesSomething) ?? declaredAs('invariant', report, flags, specPath),
    temporal,
  };
}

export function propertiesOf({ invariants, temporal }: Claims, report: Report | undefined): Property[] {
  const skipped = { why: 'is an action, not a condition on states', advice: 'Name a val or an invariant.' };
  const isAction = (name: string): boolean => {
    const declarations = declarationsNamed(report, name);
    return (
      declarations.length > 0 && declarations.every(({ qualifier }) => qualifier === 'action' || qualifier === 'run')
    );
  };
  return [
    ...invariants.map((name) => (isAction(name) ? { name, skipped } : { name })),
    ...temporal.map((name) => ({ name })),
  ];
}

/** The flags for a run that checks just these. */
export function checkingOnly(flags: Flag[], names: string[], temporal: string[] = []): Flag[] {
  const invariants = names.filter((name) => !temporal.includes(name));
  const eventual = names.filter((name) => temporal.includes(name));
  const bare = withoutFlags(flags, '--invariant', '--invariants', '--temporal', '--inductive-invariant');
  // With no invariant named, Quint would fall back on the declared ones.
  const safety = withFlag(bare, '--invariants', ...(invariants.length > 0 ? invariants : ['true']));
  return eventual.length > 0 ? withFlag(safety, '--temporal', eventual.join(',')) : safety;
}
