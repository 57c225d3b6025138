/** Joins the search for a spec's required states to the check of its properties. */
import assert from 'node:assert/strict';
import { combine, type Evidence } from '../../engines/evidence.js';
import { argvOf, parseFlags } from '../../engines/kit/flags.js';
import { builtinChecker, languageOf } from '../../engines/registry.js';
import type { Opinion } from './cross-check.js';
import { timeoutOf, type Settings } from './options.js';
import type { SoundPlan } from './plan.js';

/** The settings of that search, which has the time that the check of the properties has left. */
export async function seeking({ settings, required, checker, task }: SoundPlan, spentMs: number): Promise<Settings> {
  const language = languageOf(task.spec.path);
  const builtin = language && builtinChecker(language);
  assert(builtin, 'a plan requires states only in a language that the built-in checker reads');
  const { grammar } = (await builtin.load()).checker;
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
  if (hasNoProperty(checked)) return { ...sought, actions: checked.evidence.actions };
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
