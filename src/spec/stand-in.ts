/** Where a language's default checker is not installed, the built-in one stands in for it. */
import type { Checker } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import type { Locator } from '../../engines/host.js';
import { hasFlag, type Flag } from '../../engines/kit/flags.js';
import { builtinChecker, type LanguageEntry } from '../../engines/registry.js';
import { locateTool } from '../run/tools.js';
import { settleArguments, type Request } from './arguments.js';
import type { Confinement } from './confinement.js';
import type { Choice } from './engine.js';

/** An agent's server that takes only data has the built-in checker for its default, whatever is installed. */
export function standInFor(
  language: LanguageEntry,
  { choice, checker, request }: { choice: Choice; checker: Checker; request: Request },
  confinement: Confinement | undefined,
): Choice | undefined {
  const entry = builtinChecker(language);
  const { name, samples, namedBy = [] } = choice.entry;
  if (!entry || !choice.isDefault || samples) return undefined;
  if (confinement?.dataOnly) return { ...choice, entry };
  if (!isAbsent(checker)) return undefined;
  const flags = flagsOf(request) ?? [];
  const isNamed = namedBy.some((each) => Boolean(process.env[each]) || hasFlag(flags, each));
  return isNamed ? undefined : { ...choice, entry, standsInFor: name };
}

/** Whether a program of the checker is missing. One that a variable names by a wrong path is a fault to report. */
function isAbsent(checker: Checker): boolean {
  if (process.env.RSM_STAND_IN === '0') return false;
  let variable: string | undefined;
  const locate: Locator['locate'] = (query, prefer) => {
    ({ variable } = query);
    return locateTool(query, prefer);
  };
  try {
    checker.programs({ locate });
    return false;
  } catch (error) {
    return error instanceof Refusal && error.problem.reason === 'engine-missing' && !process.env[variable ?? ''];
  }
}

/** Undefined if the checker refuses one of them. */
export function flagsOf(request: Request): Flag[] | undefined {
  try {
    return settleArguments(request, () => undefined);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
