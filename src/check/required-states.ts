/** The states that a header or a project file requires. Without them, a model that does nothing passes its invariants. */
import { combine, Refusal, type Evidence } from '../../engines/evidence.js';
import { argvOf, parseFlags } from '../../engines/kit/flags.js';
import { reachProperty } from '../../engines/question.js';
import { builtinChecker, languageOf } from '../../engines/registry.js';
import type { Header } from '../spec/header.js';
import type { LoadedSpec } from '../spec/load.js';
import type { Opinion } from './cross-check.js';
import { timeoutOf, type Settings } from './options.js';
import type { SoundPlan } from './plan.js';

/** The conditions that some state must meet. A question has none, and a mutant that is tried on one property only that. */
export function requiredBy({ file, entry }: LoadedSpec, header: Header, settings: Settings): string[] {
  const directives = header.directives.filter(({ name }) => name === 'REACH');
  for (const { value, line, file: path = file.path } of directives) {
    const fault = builtinChecker(entry) ? !value && 'needs an expression' : 'is only for Quint, TLA+ and PlusCal';
    if (fault) throw new Refusal('bad-header', `REACH ${fault}`, { location: { file: path, line } });
  }
  const conditions = new Set([...directives.map(({ value }) => value), ...(settings.required ?? [])]);
  const only = settings.mutant?.only;
  return settings.question
    ? []
    : [...conditions].filter((each) => (only ?? reachProperty(each)) === reachProperty(each));
}

/** The settings of the search for them, which has the time that the check of the properties has left. */
export async function seeking({ settings, required, checker, task }: SoundPlan, spentMs: number): Promise<Settings> {
  const { grammar } = (await builtinChecker(languageOf(task.spec.path)!)!.load()).checker;
  const flags = parseFlags(settings.args ?? [], checker.grammar);
  return {
    ...settings,
    question: { kind: 'reach', conditions: required },
    timeoutMs: Math.max(1, timeoutOf(settings) - spentMs),
    // Those that the built-in checker refuses steer the other one, and say nothing of the model.
    args: argvOf(flags.filter(({ name, values }) => !grammar.rule(name, values)?.refused)),
    engine: undefined,
    findsProject: false,
  };
}

/** Whether the check of the properties has left the verdict open. */
export function leavesOpen({ result, evidence }: Opinion): boolean {
  return result.verdict === 'PASS' || result.verdict === 'UNPROVEN' || hasNoProperty({ result, evidence });
}

/** The search for the required states can only take a PASS away, unless they are all that the spec claims. */
export function withRequiredStates(checked: Opinion, sought: Evidence): Evidence {
  if (hasNoProperty(checked)) return sought;
  const { evidence, result } = checked;
  const { fault, failure, counterexample, gaps, properties } = sought;
  const settled = result.properties.map(({ name, status }) => ({ name, holds: status === 'holds' }));
  const joined = combine(evidence, { properties: settled }, { fault, failure, counterexample, gaps, properties });
  // What the other checker sampled has no bearing on a search of every state.
  return counterexample ? { ...joined, sampled: undefined, bounds: sought.bounds, finished: true } : joined;
}

function hasNoProperty({ result, evidence }: Opinion): boolean {
  return result.reason === 'no-property' && !evidence.properties?.length;
}
